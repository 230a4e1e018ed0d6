package irgen

import (
	"github.com/hlslpipe/hlslpipe/internal/front/emit"
	"github.com/hlslpipe/hlslpipe/internal/front/sema"
	"github.com/hlslpipe/hlslpipe/internal/front/syntax"
	"github.com/hlslpipe/hlslpipe/internal/front/types"
	"github.com/hlslpipe/hlslpipe/ir"
)

func setHint(in *ir.Instr, hint ir.FlowHint) {
	if hint != ir.NoHint {
		in.Attrs = &ir.Attrs{Hint: hint}
	}
}

// statements generates a list as far as it can be reached, and reports whether its end can.
func (f *function) statements(list []sema.Stmt) bool {
	for _, s := range list {
		if !f.statement(s) {
			return false
		}
	}
	return true
}

// statement reports whether the flow may go on after s, which may be nil.
func (f *function) statement(s sema.Stmt) bool {
	if s == nil {
		return true
	}
	f.b.Pos = s.Position()
	f.enter(f.b.Pos)
	defer f.exit()
	switch s := s.(type) {
	case *sema.Block:
		return f.statements(s.List)
	case *sema.Declare:
		f.declareLocal(s.Var)
	case *sema.Evaluate:
		f.value(s.X)
	case *sema.If:
		return f.ifStatement(s)
	case *sema.Loop:
		f.loopStatement(s)
	case *sema.Switch:
		f.switchStatement(s)
	case *sema.Jump:
		f.jump(s)
		return s.Kind == syntax.Discard
	}
	return true
}

func (f *function) declareLocal(v *sema.Var) {
	if isTable(v) {
		return
	}
	if isStream(v) && v.Init != nil {
		f.vars[v] = f.value(v.Init).path
		return
	}
	p := f.local(v)
	switch {
	case v.Init != nil && v.Type.Kind == types.Matrix:
		f.keepMatrix(p, f.number(v.Init))
	case v.Init != nil:
		f.initialize(p, v.Init)
	default:
		if v.Type.Kind == types.Matrix { // it is usually filled row by row
			p.Var.Type = f.privateType(v.Type.WithOrder(true, true))
		}
		if f.loop != nil {
			f.forget(p, p.Var.Type)
		}
	}
}

// keepMatrix sets a new private variable, whose storage order no one can see, and so stores the vectors
// that the value is held in. A product then works on those vectors, and not on gathered lanes.
func (f *function) keepMatrix(p *ir.Path, m emit.Value) {
	if !m.IsConst() {
		p.Var.Type = f.privateType(m.Type.WithOrder(!m.ByColumn, true))
	}
	f.b.Store(p, m)
}

// forget ends the life of what a variable held in the last iteration. Arrays are spared the cost.
func (f *function) forget(p *ir.Path, t *ir.Type) {
	switch {
	case t.IsValue():
		f.b.Builder.Store(p, ir.Undef(t.Vector))
	case t.Slots() > 0 && t.Slots() <= maxUnrolledComponents && (t.Kind == ir.MatrixKind || t.Kind == ir.StructKind):
		for i := range max(t.Len, len(t.Fields)) {
			inner, _ := t.Step(i)
			f.forget(p.At(i), inner)
		}
	}
}

func (f *function) ifStatement(s *sema.If) bool {
	cond := f.number(s.Cond)
	f.b.Pos = s.Pos
	var thenGoesOn, elseGoesOn bool
	br := f.branch(cond.Vecs[0], func() { thenGoesOn = f.statement(s.Then) }, func() { elseGoesOn = f.statement(s.Else) })
	setHint(br, s.Hint)
	if test := cond.Vecs[0].Def(); f.b.Target.IsSM1() && test != nil && (test.Op == ir.Eq || test.Op == ir.Ne) {
		br.Attrs = &ir.Attrs{Hint: br.Attr().Hint, SM1Attrs: ir.SM1Attrs{NoBoolRegister: true}}
	}
	return thenGoesOn || elseGoesOn
}

func (f *function) loopStatement(s *sema.Loop) {
	f.statement(s.Init)
	f.b.Pos = s.Pos
	f.checkCounter(s)
	loop := f.b.Loop()
	if s.Hint != ir.NoHint {
		loop.Attrs = &ir.Attrs{Hint: s.Hint, MaxTrips: s.UnrollCount}
	}
	outer, outerSwitch := f.loop, f.inSwitch
	f.loop, f.inSwitch = s, nil
	f.fill(loop.Blocks[0], ir.Continue, func() {
		if !s.TestsLast {
			f.breakUnless(s.Cond)
		}
		if f.statement(s.Body) {
			f.nextIteration()
		}
	})
	f.loop, f.inSwitch = outer, outerSwitch
	if f.Target.IsSM1() && (s.TestsLast || firstExitAssigns(loop)) {
		attrs := *loop.Attr()
		attrs.TestsLast = true
		loop.Attrs = &attrs
	}
}

// firstExitAssigns reports whether a loop does something on its way out of its first exit, as in
// while (true) { if (found) { hit = t; break; } ... }. That exit is then no stand-in for a condition.
func firstExitAssigns(loop *ir.Instr) bool {
	for in := range loop.Blocks[0].Walk() {
		if in.Op == ir.Break && in.Destination() == loop {
			return in.Prev() != nil
		}
	}
	return false
}

func (f *function) breakUnless(e sema.Expr) {
	if e == nil {
		return
	}
	if cond := f.number(e).Vecs[0]; !cond.Is(1) {
		f.b.Pos = e.Position()
		f.branch(cond, nil, func() { f.b.Do(ir.Break) })
	}
}

// nextIteration repeats the loop's step or last test, since the IR has no block for them.
func (f *function) nextIteration() {
	if f.loop.Step != nil {
		f.value(f.loop.Step)
	}
	if f.loop.TestsLast {
		f.breakUnless(f.loop.Cond)
	}
	f.b.Do(ir.Continue)
}

// openSwitch is a switch that is being generated. Drivers have never met a continue in one, as fxc
// refuses that, so it sets a flag and breaks.
type openSwitch struct {
	*ir.Instr
	continues *ir.Path
}

func (f *function) continueLoop() {
	s := f.inSwitch
	if s == nil {
		f.nextIteration()
		return
	}
	if s.continues == nil {
		s.continues = f.temporary(types.ScalarOf(ir.Bool))
		ir.Before(s.Instr).Store(s.continues, ir.Literal(ir.Bool, 0))
	}
	f.b.Builder.Store(s.continues, ir.Literal(ir.Bool, ir.True))
	f.b.Do(ir.Break)
}

func (f *function) switchStatement(s *sema.Switch) {
	selector := f.number(s.Selector)
	f.b.Pos = s.Pos
	f.checkSelector(s.Selector)
	in := f.b.Do(ir.Switch, f.b.Integer(selector))
	setHint(in, s.Hint)
	outer, open, hasDefault := f.inSwitch, &openSwitch{Instr: in}, false
	f.inSwitch = open
	for _, c := range s.Cases {
		block := f.fn().AddBlock(in)
		block.IsDefault, hasDefault = c.IsDefault, hasDefault || c.IsDefault
		for _, label := range c.Values {
			block.Cases = append(block.Cases, uint32(label))
		}
		f.fill(block, ir.Break, func() { f.statements(c.Body) })
	}
	if !hasDefault {
		block := f.fn().AddBlock(in)
		block.IsDefault = true
		f.fill(block, ir.Break, func() {})
	}
	if f.inSwitch = outer; open.continues != nil {
		f.branch(f.b.Builder.Load(open.continues), f.continueLoop, nil)
	}
}

func (f *function) jump(s *sema.Jump) {
	switch s.Kind {
	case syntax.Break:
		f.b.Do(ir.Break)
	case syntax.Continue:
		f.continueLoop()
	case syntax.Discard:
		f.b.Do(ir.Discard, ir.Literal(ir.Bool, ir.True))
	case syntax.Return:
		var result value
		if s.Value != nil {
			result = f.value(s.Value)
		}
		f.b.Pos = s.Pos
		f.leave(result)
	}
}
