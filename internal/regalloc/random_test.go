package regalloc

import (
	"math/rand/v2"
	"slices"

	"github.com/hlslpipe/hlslpipe/ir"
)

// The random programs use neutral ops as stand-ins for a machine's, each with its own rule.
const (
	plainOp   = ir.Add    // any lanes
	apartOp   = ir.Sub    // not the register of an operand
	fixedOp   = ir.Mul    // its own lanes
	reduceOp  = ir.Dot    // one lane from several
	textureOp = ir.Sample // an unswizzled operand, and a whole register
	twoOp     = ir.Div    // two results
	foldedOp  = ir.Lt
)

func testRule(in *ir.Instr) Rule {
	switch in.Op {
	case apartOp:
		return Rule{Apart: 0b11, TempOnly: true}
	case fixedOp:
		return Rule{Fixed: true}
	case textureOp:
		return Rule{Writes: 0b1111, Plain: 0b1}
	case ir.Break:
		return Rule{Tied: in.Parent.Owner.Attr().Hint == ir.HintLoop}
	}
	return Rule{}
}

func testMachine(swizzles []ir.Swizzle) *Machine {
	return &Machine{
		Temps: ir.SM4Temp, Swizzles: swizzles, SplitPrecision: true, Rule: testRule,
		IsOutput: func(p *ir.Path) bool { return p.File == ir.SM4Output },
		Home: func(v *ir.Value) Home {
			if v.Def.Op == foldedOp {
				return Folded
			}
			return Allocated
		},
	}
}

func pixel20Swizzles() []ir.Swizzle {
	return []ir.Swizzle{ir.Identity(4), ir.Pick(1, 2, 0, 3), ir.Pick(2, 0, 1, 3), ir.Pick(3, 2, 1, 0)}
}

// programMaker builds random functions that are dense in copies and joins.
type programMaker struct {
	*rand.Rand
	fn      *ir.Func
	scalars []ir.Scalar
	visible []*ir.Value
	open    []*ir.Instr // the enclosing loops and switches
	budget  int
}

func randomProgram(seed uint64, size int, scalars ...ir.Scalar) *ir.Func {
	m := programMaker{Rand: rand.New(rand.NewPCG(seed, 1)), fn: ir.NewFunc("main", ir.Entry), scalars: scalars, budget: size}
	b := ir.AtEnd(m.fn.Body, ir.Pos{})
	for m.budget > 0 {
		m.statement(b, 0)
	}
	for range 3 {
		m.store(b)
	}
	b.Do(ir.Return)
	return m.fn
}

func (m *programMaker) anyType() ir.Vector {
	s := m.scalars[m.IntN(len(m.scalars))]
	return s.X(1 + m.IntN(ir.MaxLanes/widthOf(s)))
}

func (m *programMaker) swizzle(from, n int) ir.Swizzle {
	if n <= from && m.IntN(2) == 0 {
		return ir.Identity(n)
	}
	var s ir.Swizzle
	for range n {
		s = s.Append(m.IntN(from))
	}
	return s
}

func (m *programMaker) operand(t ir.Vector) ir.Operand {
	for try := 0; try < 6 && len(m.visible) > 0 && m.IntN(12) > 0; try++ {
		if v := m.visible[len(m.visible)-1-m.IntN(min(len(m.visible), 2+4*try))]; v.Type.Scalar == t.Scalar {
			return v.Use().Pick(m.swizzle(v.Type.Len(), t.Len()))
		}
	}
	if t.Scalar == ir.F64 {
		return ir.Literal(ir.F64, m.Uint64(), m.Uint64()).Pick(ir.Identity(t.Len()))
	}
	if m.IntN(3) > 0 {
		return ir.Register(ir.SM4Input, m.IntN(3)).Lanes(m.swizzle(ir.MaxLanes, t.Len()))
	}
	return ir.Literal(t.Scalar, uint64(m.Uint32()), 1, 2, 3).Pick(m.swizzle(ir.MaxLanes, t.Len()))
}

func (m *programMaker) operands(values []*ir.Value) []ir.Operand {
	var list []ir.Operand
	for _, v := range values {
		if list = append(list, m.operand(v.Type)); m.IntN(40) == 0 {
			list[len(list)-1] = ir.Undef(v.Type)
		}
	}
	return list
}

func (m *programMaker) define(b *ir.Builder, op ir.Op, t ir.Vector, args ...ir.Operand) {
	m.visible = append(m.visible, b.Emit(op, t, args...).Value)
}

func (m *programMaker) store(b *ir.Builder) {
	mask, file := ir.Mask(1+m.IntN(15)), ir.SM4Output
	if m.IntN(6) == 0 {
		file = ir.SM4IndexableTemp
	}
	b.Do(ir.Store, ir.Register(file, m.IntN(2)).Lanes(mask.Swizzle()), m.operand(ir.U32.X(mask.Len())))
}

func (m *programMaker) statement(b *ir.Builder, depth int) {
	m.budget--
	t, words := m.anyType(), ir.U32.X(1+m.IntN(ir.MaxLanes))
	switch n := m.IntN(24); {
	case n < 6:
		m.define(b, [...]ir.Op{plainOp, plainOp, plainOp, apartOp, fixedOp}[m.IntN(5)], t, m.operand(t), m.operand(t))
	case n == 6 && t.Scalar == ir.F64:
		m.define(b, ir.MakeDouble, t, m.operand(ir.U32.X(t.Len())), m.operand(ir.U32.X(t.Len())))
	case n == 7 && t.Scalar == ir.F64:
		m.define(b, [...]ir.Op{ir.DoubleLow, ir.DoubleHigh}[m.IntN(2)], ir.U32.X(t.Len()), m.operand(t))
	case n < 12:
		var parts []ir.Operand
		for left := t.Len(); left > 0; left -= parts[len(parts)-1].Len() {
			parts = append(parts, m.operand(t.Scalar.X(1+m.IntN(left))))
		}
		m.define(b, ir.Vec, t, parts...)
	case n == 12:
		m.define(b, reduceOp, ir.U32.X(1), m.operand(t), m.operand(t))
	case n == 13:
		m.define(b, textureOp, ir.U32.X(4), m.operand(words))
	case n == 14:
		m.define(b, twoOp, words, m.operand(words), m.operand(words))
		m.visible = append(m.visible, m.fn.AddResult(b.Block.Last(), words))
	case n == 15:
		path := ir.Register(ir.SM4Input, 1)
		if index := m.operand(ir.U32.X(1)); index.Value != nil && m.IntN(2) == 0 {
			path = ir.Register(ir.SM4Input).With(ir.Index{Dynamic: index})
		}
		m.define(b, ir.Load, words, path.Lanes(m.swizzle(ir.MaxLanes, words.Len())))
	case n < 18:
		m.store(b)
	case n == 18 && m.IntN(4) == 0:
		b.Do(ir.Emit)
	case n > 18 && depth < 4:
		m.construct(b, [...]ir.Op{ir.If, ir.If, ir.If, ir.Loop, ir.Switch}[n-19], depth+1)
	}
}

func (m *programMaker) construct(b *ir.Builder, op ir.Op, depth int) {
	var in *ir.Instr
	word := ir.U32.X(1)
	switch op {
	case ir.If:
		in = b.If(b.Emit(foldedOp, word, m.operand(word), m.operand(word)))
	case ir.Switch:
		in = b.Do(ir.Switch, m.operand(word))
		for range 3 {
			m.fn.AddBlock(in)
		}
	default:
		in = b.Do(ir.Loop)
		body := m.fn.AddBlock(in)
		for range m.IntN(5) {
			body.Params = append(body.Params, m.fn.NewValue(m.anyType(), in))
			m.fn.AddResult(in, body.Params[len(body.Params)-1].Type)
		}
		in.Args = m.operands(body.Params)
	}
	for n := m.IntN(4); op != ir.Loop && n > 0; n-- {
		m.fn.AddResult(in, m.anyType())
	}
	outer := m.open
	if op != ir.If {
		m.open = append(slices.Clip(outer), in)
	}
	for _, inner := range in.Blocks {
		m.fill(inner, depth)
	}
	m.open, m.visible = outer, append(m.visible, in.Results...)
}

func (m *programMaker) fill(block *ir.Block, depth int) {
	b, owner, scope := ir.AtEnd(block, ir.Pos{}), block.Owner, len(m.visible)
	m.visible = append(m.visible, block.Params...)
	if owner.Op == ir.Loop {
		m.loopExit(b)
	}
	for range m.IntN(3) * m.IntN(4) {
		m.statement(b, depth)
	}
	loop := slices.IndexFunc(m.open, func(in *ir.Instr) bool { return in.Op == ir.Loop })
	op := map[ir.Op]ir.Op{ir.If: ir.Yield, ir.Switch: ir.Break, ir.Loop: ir.Continue}[owner.Op]
	switch n := m.IntN(30); {
	case n == 0 && m.budget < 50:
		op = ir.Return
	case n < 4 && len(m.open) > 0:
		op = ir.Break
	case n < 7 && loop >= 0:
		op = ir.Continue
	}
	jump := b.Do(op)
	jump.Args = m.operands(joinedValues(jump))
	m.visible = m.visible[:scope]
}

// loopExit starts a loop with a test. One on the literal true stands for the end of a counted
// loop, which the simulators take on the third trip.
func (m *programMaker) loopExit(b *ir.Builder) {
	test := b.If(ir.Literal(ir.Bool, ir.True))
	ir.AtEnd(test.Blocks[1], ir.Pos{}).Do(ir.Yield)
	jump := ir.AtEnd(test.Blocks[0], ir.Pos{}).Do(ir.Break)
	if jump.Args = m.operands(joinedValues(jump)); m.IntN(2) == 0 {
		test.Attrs = &ir.Attrs{Hint: ir.HintLoop}
		for i, p := range b.Block.Params {
			jump.Args[i] = p.Use()
		}
	}
}
