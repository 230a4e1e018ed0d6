package intrinsic

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/front/types"
	"github.com/hlslpipe/hlslpipe/ir"
)

// Call is what picks an overload.
type Call struct {
	Target  ir.Target
	Options ir.Options
	Pos     diag.Pos
	// Args begin with a method's receiver.
	Args []*types.Type
}

// Resolve returns the overload that takes a call's arguments. What a profile lacks is left for
// [Signature.Emit] to refuse, as fxc accepts it in functions that the entry point does not reach.
func (f *Func) Resolve(call Call) (*Signature, *diag.Message) {
	for i := range f.overloads {
		o := &f.overloads[i]
		if o.on&f.receiver == 0 && f.receiver != 0 {
			continue
		}
		s := &Signature{Name: o.name, Result: types.VoidType, Stream: o.stream, overload: o, isCompatible: call.Options.Compatible}
		if o.resolve != nil && o.resolve(s, call.Args) || o.resolve == nil && s.match(o.params, call.Args) {
			return s, nil
		}
	}
	name, count, kind := f.overloads[0].name, len(call.Args), "function"
	if f.receiver != 0 {
		count, kind = count-1, "method"
	}
	return nil, diag.Errorf(diag.NoOverload, call.Pos, "'%s': no matching %d parameter intrinsic %s", name, count, kind)
}

// typer gives slots their types in one call.
type typer struct {
	common *types.Type
	dim    ir.Dim
	elem   *types.Type
}

// match fills in a signature from a list of slots, if the arguments fit them.
func (s *Signature) match(params []slot, args []*types.Type) bool {
	o, r := s.overload, typer{}
	optional := o.optional
	if o.attrs != nil {
		r.dim = o.attrs.Dim
	}
	if o.on != 0 {
		r.dim, r.elem = args[0].Object.Kind.Dim(), args[0].Elem
		params = append([]slot{receiver}, params...)
		if at := slices.Index(params, offset); at >= 0 && classOf(args[0])&cubes != 0 {
			params, optional = slices.Delete(params, at, at+1), optional-1
		}
	}
	if len(args) > len(params) || len(args) < len(params)-optional {
		return false
	}
	params = params[:len(args)]
	if r.common = commonType(o, params, args); r.common == nil {
		return false
	}
	s.Params = make([]Param, len(args))
	for i, p := range params {
		s.Params[i] = Param{Type: r.typeOf(p, args[i]), slot: p}
		if p.isNumeric() {
			s.Params[i].Mode = slots[p].mode
		}
		if !r.accepts(s.Params[i], args[i]) {
			return false
		}
	}
	s.Result = r.typeOf(o.result, nil)
	return true
}

// commonType combines the arguments whose slots leave their shape or components open. It is nil
// if they do not combine.
func commonType(o *overload, params []slot, args []*types.Type) *types.Type {
	shape := types.ScalarOf(ir.F32)
	var buffer [8]types.Number
	open := buffer[:0]
	for i, p := range params {
		if !p.isNumeric() {
			continue
		}
		if !args[i].IsNumeric() {
			return nil
		}
		if slots[p].scalar == ir.NoScalar {
			open = append(open, args[i].Number)
		}
		if slots[p].width == commonShape {
			if shape = commonShapeOf(shape, args[i]); shape == nil {
				return nil
			}
		}
	}
	number, ok := o.numbers.pick(open)
	if shape = o.shapes.pick(shape); !ok || shape == nil {
		return nil
	}
	return shape.With(number)
}

// commonShapeOf is stricter than the operators' rule: only a scalar spreads, and no vector meets a matrix.
func commonShapeOf(a, b *types.Type) *types.Type {
	switch {
	case a.Kind == types.Scalar:
		return b
	case b.Kind == types.Scalar:
		return a
	case a.Kind != b.Kind:
		return nil
	}
	return types.Numeric(a.Kind, a.Number, min(a.Rows, b.Rows), min(a.Cols, b.Cols))
}

func (s shapes) pick(t *types.Type) *types.Type {
	switch {
	case s == anyShape:
		return t
	case s == vectors && t.Kind != types.Matrix:
		return types.Numeric(types.Vector, t.Number, 1, t.Cols)
	case s == vectors || t.Kind == types.Vector:
		return nil
	case s == squares:
		return types.Numeric(types.Matrix, t.Number, min(t.Rows, t.Cols), min(t.Rows, t.Cols))
	}
	return types.Numeric(types.Matrix, t.Number, t.Rows, t.Cols)
}

// promote differs from the operators' rule in that an integer does not widen a minimum-precision float.
func promote(a, b types.Number) types.Number {
	for _, pair := range [...][2]types.Number{{a, b}, {b, a}} {
		if s := pair[0].Scalar; (s == ir.Min16F || s == ir.Min10F) && pair[1].Scalar.In(ir.Ints) {
			return pair[0]
		}
	}
	return types.Promote(a, b)
}

// pick returns the components in which the family computes with some arguments.
func (f family) pick(args []types.Number) (types.Number, bool) {
	n := types.Number{Scalar: ir.F32}
	hasInts := false
	for i, a := range args {
		if i == 0 {
			n = a
		}
		n = promote(n, a)
		hasInts = hasInts || !a.Scalar.In(ir.Floats)
	}
	var kept ir.ScalarSet
	switch f {
	case words:
		return types.Number{Scalar: n.Scalar}, n.Scalar == ir.Half || n.Scalar >= ir.I32 && n.Scalar <= ir.F32
	case onlyWide:
		return types.Number{Scalar: ir.F64}, n.Scalar == ir.F64 || n.Literal
	case onlyUints:
		isOther := func(a types.Number) bool { return a.Scalar != ir.U32 && (a.Scalar != ir.I32 || !a.Literal) }
		return types.Number{Scalar: ir.U32}, !slices.ContainsFunc(args, isOther)
	case integers:
		if n.Scalar.In(ir.Unsigned) {
			return types.Number{Scalar: ir.U32}, true
		}
		return types.Number{Scalar: ir.I32}, true
	case sizeTypes:
		if hasInts {
			return types.Number{Scalar: ir.U32}, true
		}
		return types.Number{Scalar: ir.F32}, true
	case singles:
		kept = ir.Singles
	case reals:
		kept = ir.Floats
	case numbers:
		kept = ir.Numbers
	case anything:
		kept = ir.AnyScalar
	}
	if !n.Scalar.In(kept) {
		n.Scalar = ir.F32
	}
	return n, true
}

// typeOf returns the type of a slot. arg is nil for a result.
func (r typer) typeOf(s slot, arg *types.Type) *types.Type {
	switch s {
	case void:
		return types.VoidType
	case receiver, sampler, comparer:
		return arg
	case element:
		return r.elem
	case gathered:
		return types.VectorOf(firstLeaf(r.elem).Scalar, ir.MaxLanes)
	}
	info, n := slots[s], r.common.Number
	switch {
	case info.keepsPrecision && arg.Scalar.In(ir.Singles):
		n = types.Number{Scalar: arg.Scalar}
	case info.scalar != ir.NoScalar:
		n = types.Number{Scalar: info.scalar}
	case info.mode == Out:
		n.Literal = false
	}
	switch info.width {
	case commonShape:
		return r.common.With(n)
	case byCoords:
		info.width = r.dim.Coords()
	case byCoordsAndMip:
		info.width = r.dim.Coords() + 1
	case byAxes:
		info.width = r.dim.Axes()
	}
	if info.width == 1 && !info.isVector {
		return types.Numeric(types.Scalar, n, 1, 1)
	}
	return types.Numeric(types.Vector, n, 1, info.width)
}

func firstLeaf(t *types.Type) *types.Type {
	for leaf := range t.Leaves {
		return leaf
	}
	return types.ScalarOf(ir.F32)
}

func (r typer) accepts(p Param, arg *types.Type) bool {
	class := arg.Object.Kind
	switch p.slot {
	case receiver:
		return true
	case sampler:
		return class == ir.Sampler || r.elem == nil && class.IsSampler() && class.Dim() == r.dim
	case comparer:
		return class == ir.ComparisonSampler
	case element:
		return types.Converts(arg, p.Type)
	}
	switch info := slots[p.slot]; {
	case info.isExact:
		return arg.Kind == types.Scalar && (arg.Scalar == info.scalar || (arg.Literal && arg.Scalar.In(ir.Ints)))
	case info.isStrict && arg.Kind != types.Scalar, info.width != commonShape && arg.Kind == types.Matrix:
		return false
	case p.Mode == In && arg.Kind == types.Vector && arg.Cols < p.Type.Cols:
		return false
	case p.Mode == Out:
		return types.Converts(p.Type, arg)
	}
	return types.Converts(arg, p.Type)
}

func inParams(list ...*types.Type) []Param {
	params := make([]Param, len(list))
	for i, t := range list {
		params[i].Type = t
	}
	return params
}

func resolveMul(s *Signature, args []*types.Type) bool {
	if len(args) != 2 || !args[0].IsNumeric() || !args[1].IsNumeric() {
		return false
	}
	x, y := args[0], args[1]
	n, _ := numbers.pick([]types.Number{x.Number, y.Number})
	if x.Kind == types.Scalar || y.Kind == types.Scalar {
		s.Result = commonShapeOf(x, y).With(n)
		s.Params = []Param{{Type: s.Result, slot: same}, {Type: s.Result, slot: same}}
		return true
	}
	inner := min(x.Cols, y.Cols)
	if y.Kind == types.Matrix {
		inner = min(x.Cols, y.Rows)
	}
	x = types.Numeric(x.Kind, n, x.Rows, inner)
	switch {
	case y.Kind == types.Matrix:
		y, s.Result = types.Numeric(types.Matrix, n, inner, y.Cols), types.Numeric(x.Kind, n, x.Rows, y.Cols)
	case x.Kind == types.Matrix:
		y, s.Result = types.Numeric(types.Vector, n, 1, inner), types.Numeric(types.Vector, n, 1, x.Rows)
	default:
		y, s.Result = x, types.Numeric(types.Scalar, n, 1, 1)
	}
	s.Params = inParams(x, y)
	return true
}

func resolveTranspose(s *Signature, args []*types.Type) bool {
	if !s.match(s.overload.params, args) {
		return false
	}
	s.Result = types.Numeric(types.Matrix, s.Result.Number, s.Result.Cols, s.Result.Rows)
	return true
}

// resolveRefract lets the index of refraction be any number, which still counts for the precision.
func resolveRefract(s *Signature, args []*types.Type) bool {
	if len(args) != 3 || args[2].Kind > types.Vector {
		return false
	}
	return s.match(s.overload.params, []*types.Type{args[0], args[1], types.Numeric(types.Scalar, args[2].Number, 1, 1)})
}

// resolveMessage takes a format and the numbers that it shows.
func resolveMessage(s *Signature, args []*types.Type) bool {
	if len(args) == 0 || args[0].Object.Kind != ir.String {
		return false
	}
	s.Params = inParams(args...)
	s.Params[0].Mode = Text
	return !slices.ContainsFunc(args[1:], func(t *types.Type) bool { return !t.IsNumeric() })
}

// resolveDimensions finds the form of a texture's GetDimensions: with or without a mip level.
func resolveDimensions(s *Signature, args []*types.Type) bool {
	class := classOf(args[0])
	sizes := sizeCount(args[0].Object.Kind.Dim())
	params := slices.Repeat([]slot{sizeOut}, sizes+2)
	switch {
	case class&multisample != 0:
		params = params[:sizes+1]
	case class&mipmapped != 0 && len(args) > 1+sizes:
		params[0] = mip
	default:
		params = params[:sizes]
	}
	return s.match(params, args)
}

// sizeCount counts a texture's extents, the number of layers included.
func sizeCount(dim ir.Dim) int {
	if dim == ir.DimCube || dim == ir.DimCubeArray {
		return dim.Coords() - 1
	}
	return dim.Coords()
}
