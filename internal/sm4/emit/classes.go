package emit

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/sm4info"
)

// linker turns the cases of calls through interfaces into function bodies, which share the caller's registers.
type linker struct {
	c *pass.Context
	// slots are by the number of their first register.
	slots  map[int]*interfaceSlot
	bodies []functionBody
}

// functionBody is a case, with the emitter of the phase that it is in.
type functionBody struct {
	*emitter
	code *ir.Block
}

type interfaceSlot struct {
	sm4info.InterfaceSlot
	// tables gives, for each class, the body that each call site runs.
	tables    [][]ir.Operand
	sites     int
	isIndexed bool
}

func newLinker(c *pass.Context) *linker {
	l, first := &linker{c: c, slots: map[int]*interfaceSlot{}}, 0
	if classes := sm4info.Of(c.Unit).Classes; classes != nil {
		for _, s := range classes.Slots {
			l.slots[first] = &interfaceSlot{InterfaceSlot: s, tables: make([][]ir.Operand, len(s.Tables))}
			first += int(s.Count)
		}
	}
	return l
}

func isDispatch(in *ir.Instr) bool { return in.Op == ir.Switch && in.Attr().Hint == ir.HintDispatch }

// dispatch emits a call through an interface.
func (e *emitter) dispatch(in *ir.Instr) {
	target := e.source(in.Args[0]).Path
	if target == nil || target.File != ir.SM4Interface || len(target.Index) != 2 || e.slots[target.Index[0].Offset] == nil {
		e.c.Errorf(diag.NoCode, in.Pos, "a dispatch must switch on an interface that the classes record lists")
		return
	}
	s := e.slots[target.Index[0].Offset]
	for class := range s.tables {
		i := slices.IndexFunc(in.Blocks, func(b *ir.Block) bool { return slices.Contains(b.Cases, uint32(class)) })
		if i < 0 {
			i = slices.IndexFunc(in.Blocks, func(b *ir.Block) bool { return b.IsDefault })
		}
		s.tables[class] = append(s.tables[class], ir.Register(ir.SM4FunctionBody, len(e.bodies)).Whole())
		e.bodies = append(e.bodies, functionBody{e, in.Blocks[i]})
	}
	e.b.Do(ir.SM4FCall, target.Whole(), ir.Literal(ir.U32, uint64(s.sites)))
	s.sites++
	s.isIndexed = s.isIndexed || !target.IsConst()
}

// jumpOp returns a terminator's op, except that a break out of a function body is a return.
func jumpOp(jump *ir.Instr) ir.Op {
	if jump.Op == ir.Break && isDispatch(jump.Destination()) {
		return ir.Return
	}
	return jump.Op
}

// functionBodies emits those that the phases call, and those that they call.
func (l *linker) functionBodies() {
	for i := 0; i < len(l.bodies); i++ {
		e := l.bodies[i]
		e.b.Pos = e.code.Owner.Pos
		e.b.Do(ir.SM4Label, ir.Register(ir.SM4FunctionBody, i).Whole())
		e.block(e.code, ir.Break)
		e.b.Do(ir.SM4Ret)
	}
}

// declare lists the bodies, tables and interfaces.
func (l *linker) declare(b *ir.Builder) {
	for i := range l.bodies {
		b.Do(ir.SM4DclFunctionBody, ir.Register(ir.SM4FunctionBody, i).Whole())
	}
	var interfaces []*ir.Instr
	for first := 0; l.slots[first] != nil && l.slots[first].Count > 0; first += int(l.slots[first].Count) {
		s := l.slots[first]
		args := []ir.Operand{ir.Register(ir.SM4Interface, first, int(s.Count), s.sites).Whole()}
		for class, bodies := range s.tables {
			table := ir.Register(ir.SM4FunctionTable, int(s.Tables[class])).Whole()
			b.Do(ir.SM4DclFunctionTable, append([]ir.Operand{table}, bodies...)...)
			args = append(args, table)
		}
		in := b.Block.Func.NewInstr(ir.SM4DclInterface, b.Pos, args...)
		if s.isIndexed {
			in.Attrs = &ir.Attrs{SM4Attrs: ir.SM4Attrs{DynamicIndexed: true}}
		}
		interfaces = append(interfaces, in)
	}
	for _, in := range interfaces {
		b.Block.Insert(in, b.Next)
	}
}
