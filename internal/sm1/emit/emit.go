// Package emit gives selected Direct3D 9 code its registers, and writes it out as flat assembly.
package emit

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/format/d3dbc"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/regalloc"
	"github.com/hlslpipe/hlslpipe/internal/sm1/bind"
	"github.com/hlslpipe/hlslpipe/internal/sm1/isel"
	"github.com/hlslpipe/hlslpipe/internal/sm1/lower"
	"github.com/hlslpipe/hlslpipe/internal/sm1/operand"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/sm1info"
)

// Registers turns selected SSA into Direct3D 9 assembly: it assigns temporaries, writes
// control flow out flat, packs literals into defs, and checks the result against the profile.
//
//	before                                 after
//	%1 = sm1.setp[compare(lt)] %x, 0.5     sm1.def c0, (0.5, 0.0, 0.0, 0.0)
//	if %1 { break }                        sm1.breakc[compare(lt)] r0.x, c0.x
func Registers(c *pass.Context, u *ir.Unit) {
	f, limits := u.Entry(), &c.Profile
	if f == nil || len(u.Funcs) > 1 {
		c.Errorf(diag.NoCode, u.Pos, "registers are allocated for an entry function alone")
		return
	}
	e := &emitter{
		c: c, limits: limits, out: ir.NewFunc(f.Name, ir.Entry),
		loops: map[*ir.Instr]lower.Counter{}, counting: map[*ir.Instr]bool{}, inputsRead: map[input]ir.Mask{},
	}
	e.out.Pos = f.Pos
	removeUnread(c, f)
	if e.checkSelected(f); c.Failed() {
		return
	}
	c.Did(nil, "regalloc")
	if limits.Major == 1 {
		skipFloors(f)
	}
	if e.a = regalloc.Allocate(c, f, e.machine(f)); e.a == nil {
		return
	}
	e.addresses.countReads(f, e.a)
	e.block(f.Body)
	if c.Failed() {
		return
	}
	e.mergeMoves()
	e.finish()
	u.Level, u.Funcs, u.Vars = ir.Registers, []*ir.Func{e.out}, nil
	c.Weigh(e.cost())
	tooLarge := limits.CheckTemps(e.out)
	if tooLarge == nil && !u.Options.SkipValidation {
		tooLarge = limits.CheckCounts(e.out)
	}
	if tooLarge != nil && !c.Failed() {
		c.Add(tooLarge)
	}
}

// removeUnread removes the addresses and comparisons that legalize-operands has replaced.
func removeUnread(c *pass.Context, f *ir.Func) {
	uses := analysis.NewUses(c.Scratch, f)
	for in := range f.Body.Walk() {
		if (in.Op == ir.SM1MovA || in.Op == ir.SM1SetP) && len(in.Results) == 1 && len(uses.Of(in.Results[0])) == 0 {
			in.Remove()
		}
	}
}

type emitter struct {
	c      *pass.Context
	limits *target.Profile
	a      *regalloc.Allocation
	out    *ir.Func
	// loops holds each loop's counter, and counting the instructions that rep or loop stands for.
	loops    map[*ir.Instr]lower.Counter
	counting map[*ir.Instr]bool

	addresses    addressLanes
	declarations []*ir.Instr
	// literals lists the instructions that read some, and counts the defi of each kind of loop.
	literals []literalReader
	counts   []*ir.Instr
	// inputsRead holds the lanes that are read of each input register.
	inputsRead map[input]ir.Mask
	depth      int // of loops
}

// checkSelected reports anything that select and legalize-operands would have replaced.
func (e *emitter) checkSelected(f *ir.Func) {
	for in := range f.Body.Walk() {
		ok := false
		switch in.Op {
		case ir.Loop:
			n, counted := lower.CounterOf(in)
			if ok = counted && lower.PassesParams(n.Exit.Blocks[0].First()); ok {
				e.loops[in], e.counting[n.Exit], e.counting[n.Compare], e.counting[n.Update] = n, true, true, true
			}
		case ir.If:
			cond := in.Args[0]
			ok = e.counting[in] || operand.InFile(cond, ir.SM1BoolConst) || operand.DefOp(cond) == ir.SM1SetP
		case ir.Continue, ir.Return:
			ok = in.Parent.Owner == nil || in.Parent.Owner.Op == ir.Loop && in.Op == ir.Continue
		case ir.Vec, ir.Mov, ir.Yield, ir.Break:
			ok = true
		case ir.Load, ir.Store:
			ok = in.Args[0].Path.Var == nil
		default:
			declares := in.Op.Is(ir.Declaration) && len(in.Args) > 0 && in.Args[0].Path != nil
			computes := !in.Op.IsNeutral() && (len(in.Results) == 1 || in.Op == ir.SM1TexKill)
			ok = e.counting[in] || declares || (computes && isel.FitsPorts(e.limits, in.Args))
		}
		if !ok {
			e.c.Lacks(missingFor(in), in)
			return
		}
	}
}

func (e *emitter) machine(f *ir.Func) *regalloc.Machine {
	storedWhole := map[*ir.Instr]bool{}
	for in := range f.Body.All() {
		if in.Op == ir.Store && in.Args[1].Len() == ir.MaxLanes && operand.IsPlain(in.Args[1]) {
			storedWhole[in.Args[1].Def()] = true
		}
	}
	// With few swizzles, lanes that move to suit one reader may cost moves for the next.
	pinned := map[*ir.Instr]bool{}
	if !e.limits.FreeSwizzles && e.c.Searches() {
		for in := range f.Body.Walk() {
			pinned[in] = !in.Op.IsNeutral() && in.Op.Is(ir.PerLane) && in.Type().Lanes > 1 && e.c.Dare(in, "keep-lanes-in-order")
		}
	}
	rule := func(in *ir.Instr) regalloc.Rule {
		r := e.rule(in, storedWhole[in])
		r.Fixed = r.Fixed || pinned[in]
		return r
	}
	return &regalloc.Machine{
		Temps: ir.SM1Temp, Swizzles: e.limits.Swizzles(), DefineUndef: true, TypedLiterals: true,
		Rule:     rule,
		Home:     homeOf,
		IsOutput: func(*ir.Path) bool { return e.limits.DirectOutputs },
	}
}

func homeOf(v *ir.Value) regalloc.Home {
	switch {
	case v.Def != nil && v.Def.Op == ir.SM1SetP:
		return regalloc.Folded
	case v.Type.Scalar != ir.F32:
		return regalloc.Reserved
	}
	return regalloc.Allocated
}

func (e *emitter) rule(in *ir.Instr, storedWhole bool) regalloc.Rule {
	const first, second, third, fourth regalloc.Operands = 1, 2, 4, 8
	model3 := e.limits.Major == 3
	switch in.Op {
	case ir.Break:
		return regalloc.Rule{Tied: e.counting[in.Parent.Owner]}
	case ir.Store:
		if operand.InFile(in.Args[0], ir.SM1OutColor) {
			return regalloc.Rule{Plain: second}
		}
	case ir.SM1TexKill:
		return regalloc.Rule{Plain: first, Batched: e.limits.DependentReads > 0}
	case ir.SM1TexLd, ir.SM1TexLdL, ir.SM1TexLdD:
		switch {
		case !model3:
			return regalloc.Rule{Writes: operand.AllLanes, Plain: first | third | fourth, Batched: e.limits.DependentReads > 0}
		case storedWhole:
			return regalloc.Rule{Fixed: true}
		}
		return regalloc.Rule{Writes: operand.AllLanes}
	case ir.SM1SinCos:
		if model3 {
			return regalloc.Rule{Fixed: true, TempOnly: true, Apart: first}
		}
		return regalloc.Rule{Writes: ir.FirstLanes(3), Apart: first}
	case ir.SM1Lit:
		return regalloc.Rule{Fixed: true}
	case ir.SM1Nrm:
		return regalloc.Rule{Writes: ir.FirstLanes(3), Apart: first}
	case ir.SM1Pow:
		return regalloc.Rule{TempOnly: true, Apart: second}
	case ir.SM1Lrp:
		return regalloc.Rule{TempOnly: true, Apart: first | third}
	case ir.SM1Frc:
		if e.limits.Major == 1 {
			return regalloc.Rule{Writes: ir.FirstLanes(2)}
		}
	}
	return regalloc.Rule{Fixed: !e.limits.FreeSwizzles && isel.ReadsLiteralPairs(in.Args)}
}

func (e *emitter) block(b *ir.Block) {
	for in := range b.All() {
		e.moves(in)
		switch {
		case e.counting[in] || !e.a.Emits(in):
		case in.Op.Is(ir.Declaration):
			e.declarations = append(e.declarations, e.newInstr(in, in.Op, in.Args...))
		case in.Op == ir.If:
			e.branch(in)
		case in.Op == ir.Loop:
			e.loop(in)
		case in.Op == ir.Break:
			e.flow(in, ir.SM1Break)
		case in.Op.Is(ir.Terminator):
		case in.Op == ir.Store:
			dst := in.Args[0]
			e.compute(e.newInstr(in, ir.SM1Mov, dst, e.a.Operand(in, 1)), 1, dst.Swizzle.Mask())
		case in.Op == ir.SM1MovA:
			e.loadAddress(in)
		case in.Op == ir.SM1TexKill:
			e.compute(e.newInstr(in, in.Op, e.a.Operand(in, 0)), 0, operand.AllLanes)
		default:
			e.instr(in)
		}
	}
}

func (e *emitter) newInstr(from *ir.Instr, op ir.Op, args ...ir.Operand) *ir.Instr {
	in := e.out.NewInstr(op, from.Pos, args...)
	if op == from.Op {
		in.Attrs, in.Saturate = from.Attrs, from.Saturate
	}
	return in
}

func (e *emitter) moves(in *ir.Instr) {
	for _, m := range e.a.Moves(in) {
		mov := e.out.NewInstr(ir.SM1Mov, in.Pos, m.Dst, m.Src)
		e.compute(mov, 1, m.Dst.Swizzle.Mask())
	}
}

// compute appends an instruction whose sources start at first. positions says, for each of them,
// which positions of its swizzle count; the last one given serves the rest.
func (e *emitter) compute(in *ir.Instr, first int, positions ...ir.Mask) {
	e.noteLiterals(in, first, positions...)
	scalarOutputs := []ir.RegisterFile{ir.SM1OutDepth, ir.SM1OutFog, ir.SM1OutPointSize}
	if dst := &in.Args[0]; dst.Path != nil && slices.Contains(scalarOutputs, dst.Path.File) {
		dst.Swizzle = ir.Identity(ir.MaxLanes) // these take no mask
	}
	for i := first; i < len(in.Args); i++ {
		o, read := &in.Args[i], positions[min(i-first, len(positions)-1)]
		switch {
		case operand.IsRelative(*o):
			e.noteIndexedInputs(*o, read)
			o.Path = o.Path.MapIndices(e.addresses.register)
		case operand.InFile(*o, ir.SM1Face):
			o.Swizzle = ir.Identity(ir.MaxLanes) // a scalar, which takes no swizzle
		case operand.InFile(*o, ir.SM1Input) || operand.InFile(*o, ir.SM1Texture) || operand.InFile(*o, ir.SM1Position):
			e.inputsRead[inputOf(o.Path)] |= o.Swizzle.Then(read.Swizzle()).Mask()
		}
	}
	e.out.Body.Insert(in, nil)
}

// noteLiterals lists an instruction among the readers of literals, if it is one. Its parameters are those of compute.
func (e *emitter) noteLiterals(in *ir.Instr, first int, positions ...ir.Mask) {
	reader := literalReader{in: in, plain: e.limits.Major < 3 && operand.InFile(in.Args[0], ir.SM1OutColor)}
	for i := first; i < len(in.Args); i++ {
		if in.Args[i].Const != nil {
			reader.operands = append(reader.operands, literalOperand{i, positions[min(i-first, len(positions)-1)]})
		}
	}
	if reader.operands != nil {
		e.literals = append(e.literals, reader)
	}
}

// noteIndexedInputs records the lanes of each input that an operand reads through aL.
func (e *emitter) noteIndexedInputs(o ir.Operand, positions ir.Mask) {
	if index := o.Path.Index[0]; o.Path.File == ir.SM1Input {
		n := e.loops[index.Dynamic.Def()]
		count, _ := n.Count()
		for i := range count {
			e.inputsRead[input{ir.SM1Input, index.Offset + n.Start + i*n.Step}] |= o.Swizzle.Then(positions.Swizzle()).Mask()
		}
	}
}

// input names an input register.
type input struct {
	file  ir.RegisterFile
	index int
}

func inputOf(p *ir.Path) input {
	if len(p.Index) == 0 {
		return input{file: p.File}
	}
	return input{p.File, p.Index[0].Offset}
}

func (e *emitter) instr(from *ir.Instr) {
	op := from.Op
	if op.IsNeutral() { // a load with a dynamic index
		op = ir.SM1Mov
	}
	dst, _ := e.a.Dest(from.Results[0])
	written := dst.Swizzle.Mask()
	if fixed := e.rule(from, false).Writes; fixed != 0 && op != ir.SM1SinCos {
		dst.Swizzle = fixed.Swizzle()
	}
	args, positions := append(make([]ir.Operand, 0, 1+ir.MaxLanes), dst), make([]ir.Mask, len(from.Args))
	for i, a := range from.Args {
		args, positions[i] = append(args, e.a.Operand(from, i)), ir.FirstLanes(a.Len())
		if op.Is(ir.PerLane) {
			positions[i] = written
		}
	}
	in := e.newInstr(from, op, args...)
	if target.KindOf(op) == target.TextureOp {
		attrs := *in.Attr()
		attrs.Dim, in.Attrs = ir.NoDim, &attrs
	}
	e.compute(in, 1, positions...)
	if op == ir.SM1SinCos && e.limits.Major < 3 {
		for _, k := range d3dbc.SinCosConstants {
			reads := []literalOperand{{len(in.Args), operand.AllLanes}}
			in.Args = append(in.Args, operand.Floats(float64(k[0]), float64(k[1]), float64(k[2]), float64(k[3])))
			e.literals = append(e.literals, literalReader{in, reads, true})
		}
	}
}

func (e *emitter) flow(from *ir.Instr, op ir.Op, args ...ir.Operand) {
	e.out.Body.Insert(e.newInstr(from, op, args...), nil)
}

func (e *emitter) branch(in *ir.Instr) {
	yes, no, holds := in.Blocks[0], in.Blocks[1], true
	isBare := func(b *ir.Block, end ir.Op) bool { return b.Last().Op == end && e.a.IsEmpty(b) }
	if isBare(yes, ir.Yield) || isBare(no, ir.Break) && !isBare(yes, ir.Break) {
		yes, no, holds = no, yes, false
	}
	test := in.Args[0].Def()
	switch {
	case isBare(yes, ir.Yield):
		return
	case test != nil && isBare(yes, ir.Break):
		e.compare(in, ir.SM1BreakC, holds)
		e.block(no)
		return
	case test != nil:
		e.compare(in, ir.SM1IfC, holds)
	case holds:
		e.flow(in, ir.SM1If, in.Args[0].Path.Whole())
	case e.limits.Major == 3:
		e.flow(in, ir.SM1If, ir.Operand{Path: in.Args[0].Path, Selection: ir.Selection{Mod: ir.NotMod}})
	default:
		e.flow(in, ir.SM1If, in.Args[0].Path.Whole())
		yes, no = no, yes
	}
	e.block(yes)
	if yes.Last().Op == ir.Break { // the other arm needs no else
		e.flow(in, ir.SM1EndIf)
		e.block(no)
		return
	}
	if !isBare(no, ir.Yield) {
		e.flow(in, ir.SM1Else)
		e.block(no)
	}
	e.flow(in, ir.SM1EndIf)
}

func (e *emitter) compare(branch *ir.Instr, op ir.Op, holds bool) {
	cond := branch.Args[0]
	a, b := e.a.Source(operand.Through(cond, 0)), e.a.Source(operand.Through(cond, 1))
	in := e.newInstr(branch, op, a.Splat(ir.MaxLanes), b.Splat(ir.MaxLanes))
	if in.Attrs = cond.Def().Attrs; !holds {
		in.Attrs = &ir.Attrs{SM1Attrs: ir.SM1Attrs{Compare: isel.Opposite(in.Attr().Compare)}}
	}
	e.compute(in, 0, ir.FirstLanes(1))
}

func (e *emitter) loop(in *ir.Instr) {
	if e.depth++; e.depth == e.limits.LoopDepth+1 {
		e.c.Errorf(diag.CannotUnroll, in.Pos, "this loop is nested %d deep, but %v allows %d", e.depth, e.c.Unit.Target, e.limits.LoopDepth)
	}
	n, indexes := e.loops[in], e.addresses.counters[e.loops[in].Param]
	register := n.Compare.Args[1].Path
	if count, literal := n.Count(); literal && indexes {
		register = e.defineCount(in, count, n.Start, n.Step)
	} else if literal {
		register = e.defineCount(in, count, 0, 0)
	}
	end := ir.SM1EndRep
	if indexes {
		e.flow(in, ir.SM1Loop, ir.Register(ir.SM1LoopCounter).Whole(), register.Whole())
		end = ir.SM1EndLoop
	} else {
		e.flow(in, ir.SM1Rep, register.Whole())
	}
	e.block(in.Blocks[0])
	e.flow(in, end)
	e.depth--
}

// defineCount returns an i register with a loop's count, start and step.
func (e *emitter) defineCount(loop *ir.Instr, count, start, step int) *ir.Path {
	value := ir.Literal(ir.I32, uint64(count), uint64(start), uint64(uint32(int32(step))), 0)
	if at := slices.IndexFunc(e.counts, func(def *ir.Instr) bool { return def.Args[1].Equal(value) }); at >= 0 {
		return e.counts[at].Args[0].Path
	}
	taken := bind.TakenRegisters(e.c, sm1info.IntSet)
	for _, def := range e.counts {
		taken.Add(regalloc.RangeOf(def.Args[0].Path.Index[0].Offset, 1))
	}
	register := ir.Register(ir.SM1IntConst, taken.Take(1))
	if register.Index[0].Offset >= e.limits.FlowConsts {
		e.c.Errorf(diag.TooManyConstants, loop.Pos, "%v has %d i registers, which leaves none for this loop's count", e.c.Unit.Target, e.limits.FlowConsts)
	}
	e.counts = append(e.counts, e.newInstr(loop, ir.SM1DefI, operand.Whole(register), value))
	return register
}

// finish puts the definitions and declarations first. An input of a pixel shader is declared with
// the lanes that are read, which before ps_3_0 start at x.
func (e *emitter) finish() {
	var tables, declarations []*ir.Instr
	for _, in := range e.declarations {
		declared := &in.Args[0]
		switch file := declared.Path.File; {
		case in.Op == ir.SM1Def:
			tables = append(tables, in)
			continue
		case e.limits.Stage == ir.Vertex:
		case file == ir.SM1Face:
			declared.Swizzle = ir.Identity(ir.MaxLanes)
		case file == ir.SM1Input || file == ir.SM1Texture || file == ir.SM1Position:
			read := e.inputsRead[inputOf(declared.Path)]
			if read == 0 {
				continue
			}
			if declared.Swizzle = read.Swizzle(); e.limits.Major < 3 {
				declared.Swizzle = ir.Identity(declared.Swizzle.At(read.Len()-1) + 1)
			}
		}
		declarations = append(declarations, in)
	}
	first := e.out.Body.First()
	for _, in := range slices.Concat(packLiterals(e.c, e.limits, e.out, tables, e.literals), e.counts, declarations) {
		e.out.Body.Insert(in, first)
	}
}

// missingFor names the step that an instruction which cannot be emitted has missed.
func missingFor(in *ir.Instr) pass.Properties {
	if in.Op.IsNeutral() && len(in.Blocks) == 0 {
		return pass.Selected
	}
	return pass.LegalOperands
}
