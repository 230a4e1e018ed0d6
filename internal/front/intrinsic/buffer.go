package intrinsic

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/cblayout"
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/front/emit"
	"github.com/hlslpipe/hlslpipe/internal/front/types"
	"github.com/hlslpipe/hlslpipe/ir"
)

func loadRaw(c *call) { c.returns(c.read(ir.LoadRaw, texelType(c.Result), c.operands()...)) }

func storeRaw(c *call) { c.Do(ir.StoreRaw, c.operands()...) }

// returnsElement makes the call's result a copy of what a path holds now.
func (c *call) returnsElement(p *ir.Path) {
	if c.Result.IsNumeric() {
		c.result.Value = c.Load(p, c.Result)
		return
	}
	c.result.Path = temporary(c.Builder, c.Result)
	c.Copy(c.result.Path, p)
}

func loadStructured(c *call) {
	p := c.args[0].Path.With(c.Index(c.args[1].Value))
	switch t := p.Type(); {
	case c.hasStatus() && t.IsValue():
		c.returns(c.read(ir.Load, t.Vector, p.Lanes(ir.Identity(t.Vector.Len()))))
		return
	case c.hasStatus() && t.Components() > 0:
		first := component(p, 0)
		c.read(ir.Load, first.Type(), first)
	}
	switch c.returnsElement(p); {
	case c.result.Path != nil:
		c.rereadMatrices(c.result.Path, c.Result)
	case c.result.Value.ByColumn:
		c.result.Value = c.inStorageOrder(c.result.Value)
	}
}

// inStorageOrder fills a matrix row by row from its stored columns. That is what fxc's Load does,
// unlike its operator [], and the buffers of programs that call it are laid out to suit.
func (c *call) inStorageOrder(m emit.Value) emit.Value {
	return c.Gather(m.Type, m.Transposed().Component)
}

// rereadMatrices applies inStorageOrder to each column-major matrix within a variable.
func (c *call) rereadMatrices(p *ir.Path, t *types.Type) {
	switch {
	case !hasColumns(t):
	case t.Kind == types.Matrix:
		c.Store(p, c.inStorageOrder(c.Load(p, t)))
	case t.Kind == types.Array:
		for i := range t.Len {
			c.rereadMatrices(p.At(i), t.Elem)
		}
	default:
		for i, f := range t.Fields {
			c.rereadMatrices(t.FieldAt(p, i), f.Type)
		}
	}
}

func hasColumns(t *types.Type) bool {
	if t = t.Innermost(); t.Kind == types.Struct {
		return slices.ContainsFunc(t.Fields, func(f types.Field) bool { return hasColumns(f.Type) })
	}
	return t.Kind == types.Matrix && !t.RowMajor
}

// counted returns the element of the receiver that its counter picks.
func (c *call) counted(op ir.Op) *ir.Path {
	buffer := c.args[0].Path
	return buffer.With(ir.Index{Dynamic: c.Builder.Emit(op, ir.U32.X(1), buffer.Whole())})
}

func appendElement(c *call) {
	if p, value := c.counted(ir.CounterInc), c.args[1]; c.Params[1].Type.IsNumeric() {
		c.Store(p, value.Value)
	} else {
		c.Copy(p, value.Path)
	}
}

func consume(c *call) { c.returnsElement(c.counted(ir.CounterDec)) }

func bufferSize(c *call) {
	c.assigns(1, c.Builder.Emit(ir.BufferSize, ir.U32.X(1), c.args[0].Path.Whole()))
	if len(c.args) > 2 {
		size := cblayout.Tight().Of(c.Params[0].Type.Elem.IR()).Size
		c.assigns(2, ir.Literal(ir.U32, uint64(size)))
	}
}

// resolveAtomic takes a destination and then the overload's parameters.
func resolveAtomic(s *Signature, args []*types.Type) bool {
	o := s.overload
	if n := len(args) - 1; n > len(o.params) || n < len(o.params)-o.optional {
		return false
	}
	for _, t := range args {
		if t.Kind != types.Scalar {
			return false
		}
	}
	s.Params = append(make([]Param, 0, len(args)), Param{Type: args[0], Mode: Place})
	for i, t := range args[1:] {
		p := Param{Type: types.ScalarOf(ir.U32), Mode: slots[o.params[i]].mode}
		switch {
		case o.op == ir.AtomicExchange:
			p.Type = exchangedAs(t)
		case (p.Mode == Out || isOrdering(o.op)) && !t.Scalar.In(ir.Unsigned):
			p.Type = types.ScalarOf(ir.I32)
		}
		s.Params = append(s.Params, p)
	}
	return true
}

// exchangedAs returns the type whose bits an exchange moves for an argument, whatever the destination holds.
func exchangedAs(t *types.Type) *types.Type {
	if t.Scalar == ir.I32 || t.Scalar == ir.U32 {
		return types.ScalarOf(t.Scalar)
	}
	return types.ScalarOf(ir.F32)
}

// isOrdering reports the atomics that care for signs. They compare as unsigned if either side is.
func isOrdering(op ir.Op) bool { return op == ir.AtomicMin || op == ir.AtomicMax }

func atomic(c *call) {
	place := c.args[0]
	target, address := place.Path.Lanes(place.Lanes), ir.Operand{}
	switch {
	case !isAtomicTarget(place.Path):
		c.Errorf(diag.BadAtomicTarget, "interlocked targets must be groupshared or UAV elements")
		return
	case !c.canChange(place):
		c.Errorf(diag.NotAtomic, "%v only supports interlocked operations on scalar int or uint data", c.Target)
		return
	case place.Texel.Type != nil:
		target, address = place.Path.Whole(), c.Integer(place.Texel)
	case place.Lanes.Len() == 0:
		target.Swizzle = ir.Identity(1)
	}
	on := c.Params[0].Type.Scalar
	if isOrdering(c.overload.op) && on != c.Params[1].Type.Scalar {
		on = ir.U32
		c.Warnf(diag.SignMismatch, "signed/unsigned mismatch between destination and value, unsigned assumed")
	}
	c.change(on, 1, target, address)
}

// canChange reports whether the destination has a type that the atomic works on.
func (c *call) canChange(place Arg) bool {
	if place.Texel.Type != nil && place.Path.Type().Elem.Components() > 1 {
		return false
	}
	s := c.Params[0].Type.Scalar
	return s == ir.I32 || s == ir.U32 || c.overload.op == ir.AtomicExchange && (s == ir.F32 || s == ir.Half)
}

func isAtomicTarget(p *ir.Path) bool {
	_, object := p.Object()
	return p.Var.Storage == ir.Shared || object != nil && object.Object.Kind.IsUAV()
}

// resolveRawExchange lets the value and the original each have a type of its own, as both are only bits.
func resolveRawExchange(s *Signature, args []*types.Type) bool {
	if !s.match(s.overload.params, args) {
		return false
	}
	for i := 2; i < len(args); i++ {
		s.Params[i].Type = exchangedAs(args[i])
	}
	return true
}

func rawAtomic(c *call) { c.change(c.Params[2].Type.Scalar, 2, c.args[0].Path.Whole(), c.vector(1)) }

// change emits an atomic whose values are the arguments from first on. A float is exchanged as its bits.
func (c *call) change(on ir.Scalar, first int, args ...ir.Operand) {
	if !on.In(ir.Ints) {
		on = ir.U32
	}
	last := len(c.args) - 1
	for i := first; i <= last && c.Params[i].Mode == In; i++ {
		args = append(args, c.bitcast(on, c.vector(i)))
	}
	if in := c.Do(c.overload.op, args...); c.Params[last].Mode == Out {
		c.assigns(last, c.bitcast(c.Params[last].Type.Scalar.Full(), c.Block.Func.AddResult(in, on.X(1)).Use()))
	}
}
