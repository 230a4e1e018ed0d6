package isel

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/sm1/lower"
	"github.com/hlslpipe/hlslpipe/internal/sm1/operand"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

// LegalizeOperands meets the rules that the register allocator does not know. An instruction
// reads one register of each read-only file, so the others go through copies, which nearby
// instructions share. a0 is loaded just before its readers, with as many indices as it holds. A
// loop's first exit passes only parameters, as nothing can run there.
//
//	before                          after
//	%1 = sm1.dp4 f32 c4, c8         %0 = sm1.mov f32x4 c4
//	%2 = sm1.dp4 f32 c4, c9         %1 = sm1.dp4 f32 %0, c8
//	                                %2 = sm1.dp4 f32 %0, c9
func LegalizeOperands(c *pass.Context, f *ir.Func) {
	limits := &c.Profile
	p := &portLegalizer{c: c, limits: limits, conflicts: map[port]int{}}
	var all []*ir.Instr
	for in := range f.Body.Walk() {
		if in.Op == ir.If {
			repeatTest(c, in)
		}
		if in.Op == ir.Loop {
			lower.CoalesceResults(c, in)
		}
		readFaceBySign(c, in)
		copyGradientOperand(c, in)
	}
	f.Renumber()
	for in := range f.Body.Walk() {
		all = append(all, in)
		p.countConflicts(in, 1)
	}
	p.users = analysis.NewUses(c.Scratch, f)
	const mostCopies = 6
	p.room = min(max(limits.Temps-peakRegisters(all, f.NumValues())-1, 1), mostCopies)
	if c.Dare(nil, "keep-more-copies") {
		p.room = mostCopies
	} else if c.Dare(nil, "keep-one-copy") {
		p.room = 1
	}
	p.block(f.Body, nil)
	if limits.Registers(ir.SM1Address) > 0 {
		f.Renumber()
		placeAddresses(c, limits, f.Body)
	}
}

// repeatTest puts an if's comparison of one lane right before it, as the two become one instruction.
func repeatTest(c *pass.Context, in *ir.Instr) {
	cond := analysis.Origin(in.Args[0])
	if test := cond.Def(); operand.DefOp(cond) == ir.SM1SetP && (test != in.Prev() || test.Type().Len() > 1) {
		c.Did(in, "repeat-test")
		in.Args[0] = ir.Before(in).Emit(ir.SM1SetP, ir.Bool.X(1), operand.Through(cond, 0), operand.Through(cond, 1))
		in.Args[0].Def().Attrs = test.Attrs
	}
}

// readFaceBySign replaces vFace with 1 or -1 wherever it is not compared.
func readFaceBySign(c *pass.Context, in *ir.Instr) {
	for i, a := range in.Args {
		if operand.InFile(a, ir.SM1Face) && in.Op != ir.SM1Dcl && in.Op != ir.SM1SetP && (in.Op != ir.SM1Cmp || i > 0) {
			c.Did(in, "read-face")
			face, one := a.Path.Lanes(ir.Pick(0)), operand.Floats(1)
			in.Args[i] = ir.Before(in).Emit(ir.SM1Cmp, ir.F32.X(1), face, one, negate(one)).Splat(a.Len())
			in.Args[i].Mod = a.Mod
		}
	}
}

// copyGradientOperand applies the modifier of a dsx or dsy in a mov, as they take none.
func copyGradientOperand(c *pass.Context, in *ir.Instr) {
	if (in.Op == ir.SM1Dsx || in.Op == ir.SM1Dsy) && in.Args[0].Mod != 0 {
		c.Did(in, "copy-gradient-operand")
		in.Args[0] = ir.Before(in).Emit(ir.SM1Mov, in.Type(), in.Args[0])
	}
}

// port identifies what takes a file's read port: a register, or some literal lane.
type port struct {
	file   ir.RegisterFile
	number uint32
}

func portOf(o ir.Operand) port {
	if o.Const != nil {
		return port{number: uint32(o.Bits(0))}
	}
	return port{o.Path.File, uint32(o.Path.Index[0].Offset)}
}

// portedFiles have one read port each. Literals share that of c#, and t# that of v#.
var portedFiles = [...]ir.RegisterFile{ir.SM1Const, ir.SM1Input}

func readsFile(o ir.Operand, file ir.RegisterFile) bool {
	shares := (file == ir.SM1Const && o.Const != nil) || (file == ir.SM1Input && operand.InFile(o, ir.SM1Texture))
	return shares || operand.InFile(o, file)
}

// FitsPorts reports whether one instruction can read all of args.
func FitsPorts(limits *target.Profile, args []ir.Operand) bool {
	for _, file := range portedFiles {
		if !fitsPort(limits, file, args) {
			return false
		}
	}
	return true
}

func fitsPort(limits *target.Profile, file ir.RegisterFile, args []ir.Operand) bool {
	var first ir.Operand
	var values literalSet
	reads, vectors := 0, 0
	for _, a := range args {
		if !readsFile(a, file) {
			continue
		}
		if reads++; reads == 1 {
			first = a
		}
		if a.Const == nil {
			if !a.Path.Equal(first.Path) || file == ir.SM1Const && a.Mod&ir.AbsMod != first.Mod&ir.AbsMod {
				return false
			}
			continue
		}
		if first.Const == nil || !values.add(a) {
			return false
		}
		if !isReplicated(a) {
			vectors++
		}
	}
	if first.Const != nil && !limits.FreeSwizzles && vectors > 0 && reads > 1 && !ReadsLiteralPairs(args) { // a vector takes a lane for each of its own
		vector := args[slices.IndexFunc(args, func(a ir.Operand) bool { return a.Const != nil && !isReplicated(a) })]
		var own literalSet
		own.add(vector)
		if vectors > 1 || vector.Len()+values.count-own.count > ir.MaxLanes {
			return false
		}
	}
	return file != ir.SM1Const || reads <= limits.ConstReads
}

// ReadsLiteralPairs reports whether the literals among args are two vectors of two lanes. With limited swizzles
// they share a register as .xy and .wz, provided that the instruction writes x and y.
func ReadsLiteralPairs(args []ir.Operand) bool {
	literals, pairs := 0, 0
	for _, a := range args {
		if a.Const != nil {
			literals++
		}
		if a.Const != nil && a.Len() == 2 && !isReplicated(a) {
			pairs++
		}
	}
	return literals == 2 && pairs == 2
}

// literalSet holds the distinct numbers of one register.
type literalSet struct {
	bits  [ir.MaxLanes]uint64
	count int
}

func (s *literalSet) find(bits uint64) int { return slices.Index(s.bits[:s.count], bits) }

// add adds the lanes of a literal, unless they do not all fit.
func (s *literalSet) add(o ir.Operand) bool {
	grown := *s
	for i := range o.Len() {
		if bits := o.Mod.Apply(ir.F32, o.Bits(i)); grown.find(bits) < 0 {
			if grown.count == ir.MaxLanes {
				return false
			}
			grown.bits[grown.count] = bits
			grown.count++
		}
	}
	*s = grown
	return true
}

type portLegalizer struct {
	c      *pass.Context
	limits *target.Profile
	// conflicts counts the instructions still to come in which a port has a rival.
	conflicts map[port]int
	users     analysis.Uses
	// room is how many copies may be kept for later readers.
	room int
}

func needsPorts(in *ir.Instr) bool { return !in.Op.IsNeutral() && !in.Op.Is(ir.Declaration) }

func (p *portLegalizer) countConflicts(in *ir.Instr, by int) {
	for _, file := range portedFiles {
		if !needsPorts(in) || fitsPort(p.limits, file, in.Args) {
			continue
		}
		for _, a := range in.Args {
			if readsFile(a, file) && !operand.IsRelative(a) {
				p.conflicts[portOf(a)] += by
			}
		}
	}
}

// block legalizes b. copies lists the moves that it may read, the most recently read last.
func (p *portLegalizer) block(b *ir.Block, copies []*ir.Instr) {
	for in := range b.All() {
		for _, inner := range in.Blocks {
			p.block(inner, slices.Clone(copies))
		}
		if !needsPorts(in) || FitsPorts(p.limits, in.Args) {
			continue
		}
		p.c.Did(in, "read-port")
		p.countConflicts(in, -1)
		for _, file := range portedFiles {
			for !fitsPort(p.limits, file, in.Args) {
				copies = p.copyOperand(in, p.cheapest(in, file, copies), copies)
			}
		}
		copies = slices.DeleteFunc(copies, func(mov *ir.Instr) bool {
			return mov.Args[0].Const == nil && p.conflicts[portOf(mov.Args[0])] == 0
		})
		copies = copies[max(len(copies)-p.room, 0):]
	}
}

// cheapest returns the operand that is best read from a copy: one that has a copy
// already, or else settles the conflict by itself, and is wanted most often afterwards.
func (p *portLegalizer) cheapest(in *ir.Instr, file ir.RegisterFile, copies []*ir.Instr) int {
	best, bestScore, other := 0, -1, -1
	for i, a := range in.Args {
		if !readsFile(a, file) {
			continue
		}
		const hasCopy, settles, joinsCopy, laterUse = 1 << 30, 1 << 29, 1 << 28, 8
		score := ir.MaxLanes - a.Len()
		if !operand.IsRelative(a) {
			score += laterUse * min(p.conflicts[portOf(a)], 1<<20)
		}
		if findCopy(a, copies) >= 0 {
			score += hasCopy
		} else if findRoom(in, a, copies) >= 0 || p.partBeside(in, a) != nil {
			score += joinsCopy
		}
		if rest := slices.DeleteFunc(slices.Clone(in.Args), func(b ir.Operand) bool { return sharesCopy(a, b) }); fitsPort(p.limits, file, rest) {
			score += settles
		}
		if score > bestScore {
			best, bestScore, i = i, score, best
		}
		if readsFile(in.Args[i], file) && i != best {
			other = i
		}
	}
	if other >= 0 && p.c.Dare(in, "copy-other-operand") {
		return other
	}
	return best
}

func sharesCopy(a, b ir.Operand) bool {
	return a.Const != nil && b.Const != nil || a.Path != nil && a.Path.Equal(b.Path)
}

// copySource returns what a copy of o holds, and the selection that reads o from it: a whole register,
// the one number of a literal, or its lanes in order.
func copySource(o ir.Operand) (ir.Operand, ir.Selection) {
	if o.Const == nil {
		return operand.Whole(o.Path), o.Selection
	}
	literal := mapLiteral(o, func(_ int, x float64) float64 { return x })
	if isReplicated(o) {
		return literal.Lane(0), literal.Lane(0).Splat(o.Len()).Selection
	}
	return literal, literal.Selection
}

// laneHolding returns the lane of a move that holds a literal of one number, or -1.
func laneHolding(mov *ir.Instr, number ir.Operand) int {
	for lane := 0; mov.Args[0].Const != nil && operand.IsNumber(number) && lane < mov.Args[0].Len(); lane++ {
		if mov.Args[0].Lane(lane).Equal(number) {
			return lane
		}
	}
	return -1
}

// findCopy returns the index of the move that copies o, or -1.
func findCopy(o ir.Operand, copies []*ir.Instr) int {
	source, _ := copySource(o)
	return slices.IndexFunc(copies, func(mov *ir.Instr) bool { return mov.Args[0].Equal(source) || laneHolding(mov, source) >= 0 })
}

// findRoom returns the index of a move of literals in in's block that has a lane left for the one number of o, or -1.
func findRoom(in *ir.Instr, o ir.Operand, copies []*ir.Instr) int {
	source, _ := copySource(o)
	return slices.IndexFunc(copies, func(mov *ir.Instr) bool {
		return operand.IsNumber(source) && mov.Args[0].Const != nil && mov.Args[0].Len() < ir.MaxLanes && mov.Parent == in.Parent
	})
}

// partBeside returns the part of a vec that sets o's register beside in's result, or nil. A copy of that
// register serves both, as in float4(v0.xyz + v1.xyz, v0.w).
func (p *portLegalizer) partBeside(in *ir.Instr, o ir.Operand) *ir.Operand {
	if o.Path == nil || operand.IsRelative(o) || len(in.Results) != 1 {
		return nil
	}
	users := p.users.Of(in.Results[0])
	if len(users) != 1 || users[0].Op != ir.Vec || users[0].Parent != in.Parent {
		return nil
	}
	if at := slices.IndexFunc(users[0].Args, func(part ir.Operand) bool { return o.Path.Equal(part.Path) }); at >= 0 {
		return &users[0].Args[at]
	}
	return nil
}

// copyOperand makes an instruction read operand i from a move, which it puts last in copies. The
// allocator leaves out the lanes of that move which nothing reads.
func (p *portLegalizer) copyOperand(in *ir.Instr, i int, copies []*ir.Instr) []*ir.Instr {
	o := in.Args[i]
	source, selection := copySource(o)
	at := findCopy(o, copies)
	if room := findRoom(in, o, copies); at < 0 && room >= 0 && p.c.Allow(in, "share-literal-copy") {
		at = room
		mov := copies[at]
		mov.Args[0], _ = ir.Join(mov.Args[0], source)
		mov.Results[0].Type.Lanes++
	}
	var mov *ir.Instr
	if at >= 0 {
		mov = copies[at]
		copies = slices.Delete(copies, at, at+1)
	} else {
		mov = ir.Before(in).Emit(ir.SM1Mov, ir.F32.X(source.Len()), source).Def()
	}
	if part := p.partBeside(in, o); part != nil {
		*part = mov.Result().Pick(part.Swizzle)
	}
	in.Args[i] = ir.Operand{Value: mov.Results[0], Selection: selection}
	if lane := laneHolding(mov, source); lane >= 0 {
		in.Args[i] = mov.Result().Lane(lane).Splat(o.Len())
	}
	return append(copies, mov)
}

// peakRegisters estimates the temporaries that instructions need in the given order.
func peakRegisters(order []*ir.Instr, numValues int) int {
	lastUse := make([]int32, numValues)
	for at, in := range order {
		for o := range in.Reads() {
			lastUse[o.Value.ID] = int32(at)
		}
	}
	freed := make([]int32, len(order)) // lanes, by position
	var live, peak int32
	for at, in := range order {
		live -= freed[at]
		for _, v := range in.Results {
			lanes := [...]int32{1: 1, 2: 3, 3: 4, 4: 4}[v.Type.Len()] // wider values pack badly
			if int(lastUse[v.ID]) > at {
				live += lanes
				freed[lastUse[v.ID]] += lanes
			}
		}
		peak = max(peak, live)
	}
	return int(peak+ir.MaxLanes-1) / ir.MaxLanes
}
