package emit

import (
	"cmp"
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/regalloc"
	"github.com/hlslpipe/hlslpipe/internal/sm1/bind"
	"github.com/hlslpipe/hlslpipe/internal/sm1/operand"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/sm1info"
)

// literalReader is an instruction with literal operands, which must share a register.
type literalReader struct {
	in       *ir.Instr
	operands []literalOperand
	// plain forbids a swizzle and a negation.
	plain bool
}

type literalOperand struct {
	arg       int
	positions ir.Mask
}

// definition is the content of one def.
type definition struct {
	bits  [ir.MaxLanes]uint64
	taken ir.Mask
}

// literalPacker fits literals into as few defs as it can, by swizzles and negation.
type literalPacker struct {
	// swizzles is nil if any can be encoded.
	swizzles []ir.Swizzle
	defs     []definition
	// holding lists the defs that hold each magnitude, and open those with a free lane.
	holding map[uint64][]int
	open    []int
}

const signBit = 1 << 31

// packLiterals points the readers' literals at c registers, and returns the defs of those. The
// tables are defs that exist already; literals may fill their unused lanes.
func packLiterals(c *pass.Context, limits *target.Profile, f *ir.Func, tables []*ir.Instr, readers []literalReader) []*ir.Instr {
	p := literalPacker{swizzles: limits.Swizzles(), holding: map[uint64][]int{}}
	taken, defs := bind.TakenRegisters(c, sm1info.FloatSet), tables
	for in := range f.Body.All() {
		for _, o := range in.Args {
			if operand.InFile(o, ir.SM1Const) {
				taken.Add(regalloc.RangeOf(o.Path.Index[0].Offset, 1))
			}
		}
	}
	for _, table := range tables {
		taken.Add(regalloc.RangeOf(table.Args[0].Path.Index[0].Offset, 1))
		row := operand.Padded(table.Args[1])
		var def definition
		for lane := range ir.MaxLanes {
			if def.bits[lane] = row.Bits(lane); !row.IsUndef(lane) {
				def.taken |= 1 << lane
			}
		}
		p.defs, p.open = append(p.defs, definition{}), append(p.open, len(p.defs))
		p.commit(len(p.defs)-1, def)
	}
	slices.SortStableFunc(readers, func(a, b literalReader) int { return cmp.Compare(b.size(), a.size()) })
	needed, firstExcess := 0, ir.Pos{}
	for _, r := range readers {
		at, sources := p.place(r)
		if at == len(defs) {
			register := taken.Take(1)
			if needed = register + 1; register == limits.FloatConsts {
				firstExcess = r.in.Pos
			}
			dst := operand.Whole(ir.Register(ir.SM1Const, register))
			defs = append(defs, f.NewInstr(ir.SM1Def, ir.Pos{}, dst, ir.Operand{}))
		}
		for i, o := range r.operands {
			sources[i].Path = defs[at].Args[0].Path
			r.in.Args[o.arg] = sources[i]
		}
	}
	if needed > limits.FloatConsts {
		bind.TooManyConstants(c, limits, firstExcess, needed, "its literals")
	}
	for i, def := range defs {
		def.Args[1] = ir.Literal(ir.F32, p.defs[i].bits[:]...)
	}
	return defs
}

// size ranks readers by how hard they are to fit, so that the hardest go first.
func (r literalReader) size() int {
	if r.plain {
		return 2 * ir.MaxLanes
	}
	size := 0
	for _, o := range r.operands {
		var distinct []uint64
		for lane := range ir.MaxLanes {
			if bits := r.in.Args[o.arg].Bits(lane); o.positions.Has(lane) && !slices.Contains(distinct, bits) {
				distinct = append(distinct, bits)
			}
		}
		size += len(distinct)
	}
	return size
}

// place finds the def in which a reader takes the fewest new lanes, or else starts one.
func (p *literalPacker) place(r literalReader) (at int, sources []ir.Operand) {
	const mostTried = 32 // of each kind, which bounds the search in huge shaders
	recent := func(list []int) []int { return list[max(len(list)-mostTried, 0):] }
	first := r.in.Args[r.operands[0].arg].Bits(r.operands[0].positions.Swizzle().At(0))
	at, fewest, best := -1, ir.MaxLanes+1, definition{}
	for _, candidate := range slices.Concat(recent(p.holding[first&^signBit]), recent(p.open)) {
		def, found := p.fit(p.defs[candidate], r, r.operands)
		if added := def.taken.Len() - p.defs[candidate].taken.Len(); found != nil && added < fewest {
			at, fewest, best, sources = candidate, added, def, found
		}
	}
	if at < 0 {
		at = len(p.defs)
		p.defs, p.open = append(p.defs, definition{}), append(p.open, at)
		best, sources = p.fit(definition{}, r, r.operands) // legalize-operands saw to it that they fit
	}
	p.commit(at, best)
	return at, sources
}

func (p *literalPacker) commit(at int, def definition) {
	for lane, bits := range def.bits {
		if list := p.holding[bits&^signBit]; (def.taken &^ p.defs[at].taken).Has(lane) && (len(list) == 0 || list[len(list)-1] != at) {
			p.holding[bits&^signBit] = append(list, at)
		}
	}
	if p.defs[at].taken != operand.AllLanes && def.taken == operand.AllLanes {
		p.open = slices.DeleteFunc(p.open, func(i int) bool { return i == at })
	}
	p.defs[at] = def
}

// fit returns def with the operands in it, taking as few lanes as it can, and the swizzles and
// modifiers that read them. Those are nil if they do not fit.
func (p *literalPacker) fit(def definition, r literalReader, operands []literalOperand) (best definition, sources []ir.Operand) {
	if len(operands) == 0 {
		return def, []ir.Operand{}
	}
	swizzles, mods := p.swizzles, []ir.Modifier{0, ir.NegMod}
	if r.plain || target.KindOf(r.in.Op) == target.TextureOp {
		mods = mods[:1]
	}
	switch {
	case r.plain:
		swizzles = []ir.Swizzle{ir.Identity(ir.MaxLanes)}
	case swizzles == nil || operands[0].positions.Len() == 1: // some instructions insist that one lane is replicated
		swizzles = []ir.Swizzle{0}
	}
	for _, mod := range mods {
		for _, swizzle := range swizzles {
			grown, read, ok := def.with(r.in.Args[operands[0].arg], operands[0].positions, swizzle, mod)
			if !ok || sources != nil && grown.taken.Len() >= best.taken.Len() {
				continue
			}
			if grown, rest := p.fit(grown, r, operands[1:]); rest != nil && (sources == nil || grown.taken.Len() < best.taken.Len()) {
				best, sources = grown, append([]ir.Operand{{Selection: ir.Selection{Swizzle: read, Mod: mod}}}, rest...)
			}
		}
	}
	return best, sources
}

// with returns d holding a literal's lanes where the swizzle reads them, or anywhere if it is empty.
func (d definition) with(literal ir.Operand, positions ir.Mask, swizzle ir.Swizzle, mod ir.Modifier) (definition, ir.Swizzle, bool) {
	var picks [ir.MaxLanes]int
	for at := range ir.MaxLanes {
		if !positions.Has(at) {
			continue
		}
		bits := mod.Apply(ir.F32, ir.Encode(ir.F32, operand.LiteralLane(literal, at)))
		if bits == signBit { // the sign of zero is lost on Direct3D 9 anyway
			bits = 0
		}
		lane := swizzle.At(at)
		if swizzle == 0 {
			lane = d.laneFor(bits)
		}
		if lane < 0 || d.taken.Has(lane) && d.bits[lane] != bits {
			return d, 0, false
		}
		d.bits[lane], d.taken, picks[at] = bits, d.taken|1<<lane, lane
	}
	for at := 0; swizzle.Len() < ir.MaxLanes; at++ {
		if !positions.Has(at) {
			picks[at] = picks[positions.Swizzle().At(0)]
		}
		swizzle = swizzle.Append(picks[at])
	}
	return d, swizzle, true
}

// laneFor returns the lane that holds a number, or else a free one, or -1.
func (d definition) laneFor(bits uint64) int {
	free := -1
	for lane := ir.MaxLanes - 1; lane >= 0; lane-- {
		if !d.taken.Has(lane) {
			free = lane
		} else if d.bits[lane] == bits {
			return lane
		}
	}
	return free
}
