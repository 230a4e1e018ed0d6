package rules

import (
	"iter"
	"math"

	"github.com/hlslpipe/hlslpipe/ir"
)

// Simplify applies the first rule that matches root, and returns what is to replace it. That is absent
// if no rule does. The rules must build neutral ops.
func (m *Matcher) Simplify(root *ir.Instr) ir.Operand {
	x := match{Matcher: m, root: root}
	for r := range x.rules {
		if !root.Saturate && m.Context.Allow(root, r.Name) {
			return x.build(r.To, root.Type().Scalar)
		}
	}
	return ir.Operand{}
}

// Peephole is an op and operands that compute what an instruction does, before it saturates.
type Peephole struct {
	Name string
	Op   ir.Op
	Args []ir.Operand
	// Absorbed lists the instructions that the rule has matched and that have one reader.
	Absorbed []*ir.Instr
}

// Peepholes yields each way in which a rule can change root in place, for a back end to take one that
// it can encode. The right side of each rule must be one op, of any set, on variables and literals.
func (m *Matcher) Peepholes(root *ir.Instr) iter.Seq[Peephole] {
	return func(yield func(Peephole) bool) {
		x := match{Matcher: m, root: root}
		for r := range x.rules {
			p, ok := x.peephole(r)
			if ok && !yield(p) {
				return
			}
		}
	}
}

func (m *match) peephole(r *Rule) (p Peephole, ok bool) {
	to := r.To.(*Node)
	p = Peephole{Name: r.Name, Op: to.Op, Args: make([]ir.Operand, len(to.Args))}
	for i, arg := range to.Args {
		p.Args[i] = m.source(arg, to.Op)
		if p.Args[i].Absent() {
			return p, false
		}
	}
	for _, in := range m.inner {
		if m.Uses.Of(in.Results[0]) == 1 {
			p.Absorbed = append(p.Absorbed, in)
		}
	}
	return p, m.root.Precise || !m.precise
}

// source returns a pattern as an operand of the op reader. It is absent if that takes an instruction.
func (m *match) source(x Pattern, reader ir.Op) ir.Operand {
	switch x := x.(type) {
	case Variable:
		return m.bound[x]
	case *Node:
		if IsModifier(x, reader) {
			return Negate(m.source(x.Args[0], reader))
		}
	}
	literal, ok := m.fold(x, m.firstScalar([]Pattern{x}, reader.Info().On))
	if !ok {
		return ir.Operand{}
	}
	return literal
}

// Emit adds an instruction before root.
func (m *Matcher) Emit(root *ir.Instr, op ir.Op, t ir.Vector, args ...ir.Operand) ir.Operand {
	return m.Adopt(ir.Before(root).Emit(op, t, args...))
}

// Adopt takes note of the new instruction that computes o.
func (m *Matcher) Adopt(o ir.Operand) ir.Operand {
	m.Uses.Add(o.Def())
	m.Added = append(m.Added, o.Def())
	return o
}

// Replace lets the readers of in read o, and removes the arithmetic that this leaves dead.
func (m *Matcher) Replace(in *ir.Instr, o ir.Operand) {
	m.Uses.Move(in.Results[0], o)
	in.Results[0].ReplaceUses(o)
	var buffer [8]*ir.Instr
	for dead := append(buffer[:0], in); len(dead) > 0; {
		in, dead = dead[len(dead)-1], dead[:len(dead)-1]
		if in.Parent == nil { // one instruction has read it twice
			continue
		}
		in.Resolve()
		in.Remove()
		m.Uses.Drop(in)
		for read := range in.Reads() {
			def := read.Def()
			if m.Uses.Of(read.Value) == 0 && def != nil && def.Op.Is(ir.Pure) && len(def.Results) == 1 {
				dead = append(dead, def)
			}
		}
	}
}

// build emits a pattern of scalar s before the root.
func (m *match) build(x Pattern, s ir.Scalar) ir.Operand {
	if v, ok := x.(Variable); ok {
		return m.bound[v]
	}
	if o, _ := m.fold(x, s); !o.Absent() {
		return o
	}
	nd := x.(*Node)
	var args [3]ir.Operand
	for i, arg := range nd.Args {
		args[i] = m.build(arg, m.operandScalar(nd, i, s))
	}
	if nd.Op.Info().Form == ir.Converts && args[0].Type().Scalar == s {
		return args[0]
	}
	o := m.Emit(m.root, nd.Op, s.X(m.root.Type().Len()), args[:len(nd.Args)]...)
	o.Def().Precise = m.root.Precise || m.precise
	return o
}

// fold computes a pattern of scalar s; the result is absent if it is no constant. ok is false if the
// pattern cannot be built: it has an op that its type lacks, or a constant that a float cannot hold.
func (m *match) fold(x Pattern, s ir.Scalar) (o ir.Operand, ok bool) {
	t := s.X(m.root.Type().Len())
	switch x := x.(type) {
	case Variable:
		if IsLiteral(m.bound[x]) {
			o = m.bound[x]
		}
		return o, m.bound[x].Type() == t
	case Number:
		return ir.Number(t, x.In(s)), true
	}
	nd, isConst := x.(*Node), true
	var args [3]ir.Operand
	for i, arg := range nd.Args {
		args[i], ok = m.fold(arg, m.operandScalar(nd, i, s))
		if !ok {
			return o, false
		}
		isConst = isConst && !args[i].Absent()
	}
	if nd.fn != nil {
		var bits ir.Lanes
		for lane := range t.Len() {
			bits[lane] = ir.Encode(s, nd.fn(args[0].Float(lane)))
		}
		return ir.Literal(s, bits[:t.Len()]...), true
	}
	info := nd.Op.Info()
	if !m.operandScalar(nd, len(nd.Args)-1, s).In(info.Types) || (info.Yields != 0 && !s.In(info.Yields)) {
		return o, false
	}
	if !isConst {
		return o, true
	}
	return Evaluate(nd.Op, t, args[:len(nd.Args)])
}

// Evaluate computes an op on literals. ok is false if a float overflows or underflows.
func Evaluate(op ir.Op, t ir.Vector, literals []ir.Operand) (o ir.Operand, ok bool) {
	const smallestNormal = 0x1p-126
	var args [4]ir.Lanes
	for i, x := range literals {
		for lane := range x.Len() {
			args[i][lane] = x.Bits(lane)
		}
	}
	bits := op.Eval(literals[0].Const.Scalar, t.Scalar, t.Len(), args[:len(literals)])
	o = ir.Literal(t.Scalar, bits[:t.Len()]...)
	for lane := 0; lane < t.Len() && t.Scalar.In(ir.Floats); lane++ {
		size := math.Abs(o.Float(lane))
		vanished := (op == ir.Mul || op == ir.Div) && literals[0].Float(lane) != 0 && literals[1].Float(lane) != 0
		if !(size <= math.MaxFloat32) || (size < smallestNormal && (size != 0 || vanished)) {
			return o, false
		}
	}
	return o, true
}

// scalarOf returns the scalar that a pattern has of itself, if it has one.
func (m *match) scalarOf(x Pattern) ir.Scalar {
	switch x := x.(type) {
	case Variable:
		return m.bound[x].Type().Scalar
	case scalar:
		return ir.Scalar(x)
	case *Node:
		typed := x.Args
		switch x.Op.Info().Form {
		case ir.Compares:
			return ir.Bool
		case ir.Converts:
			return m.scalarOf(x.as)
		case ir.Selects:
			typed = typed[1:]
		case ir.Shifts:
			typed = typed[:1]
		}
		return m.firstScalar(typed, ir.NoScalar)
	}
	return ir.NoScalar
}

func (m *match) firstScalar(list []Pattern, otherwise ir.Scalar) ir.Scalar {
	for _, x := range list {
		if s := m.scalarOf(x); s != ir.NoScalar {
			return s
		}
	}
	return otherwise
}

// operandScalar returns the scalar of operand i of a node whose result is of scalar s.
func (m *match) operandScalar(x *Node, i int, s ir.Scalar) ir.Scalar {
	switch form := x.Op.Info().Form; {
	case form == ir.Compares, form == ir.Converts, x.test != nil:
		return m.firstScalar(x.Args, m.root.Type().Scalar)
	case form == ir.Selects && i == 0:
		return ir.Bool
	case form == ir.Shifts && i == 1, x.fn != nil:
		return m.firstScalar(x.Args[i:], ir.U32)
	}
	return s
}
