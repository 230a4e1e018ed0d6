// Package algebra holds the pass of that name: a table of rewrite rules, and the few
// simplifications that no pattern can spell.
package algebra

import (
	"math"
	"slices"
	"sync"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/scratch"
	"github.com/hlslpipe/hlslpipe/ir"
)

// Run simplifies arithmetic. Until the interface is frozen it does no more than fxc would, as what
// it drops is not bound; and it leaves alone what diagnose has yet to see.
//
//	before                          after
//	%0 = mul f32 %a, 2.0            %0 = mul f32 %a, 6.0
//	%1 = mul f32 %0, 3.0            %1 = sub f32 %b, %0
//	%2 = neg f32 %1
//	%3 = add f32 %2, %b
func Run(c *pass.Context, f *ir.Func) {
	Prepare()
	newSimplifier(c, f, table.rules).settleAll(f)
}

func (s *simplifier) settleAll(f *ir.Func) {
	for in := range f.Body.Walk() {
		s.settle(in)
	}
}

// Prepare builds the table of rules, once.
func Prepare() { table.once.Do(func() { table.rules = byRoot(allRules()) }) }

var table struct {
	once  sync.Once
	rules ruleIndex
}

// ruleIndex lists rules by the op at their root.
type ruleIndex [][]*rule

func allRules() []*rule {
	return slices.Concat(identityRules(), signRules(), constantRules(), powerRules(), clampRules(),
		roundingRules(), conversionRules(), comparisonRules(), logicRules(), selectRules(), integerRules(),
		guessRules())
}

func byRoot(rules []*rule) ruleIndex {
	index := make(ruleIndex, ir.FirstSM1Op)
	for _, r := range rules {
		index[r.from.op] = append(index[r.from.op], r)
	}
	return index
}

// readers sums up the operands that read a value.
type readers struct {
	count int32
	// group is the one that all their instructions have, or zero.
	group int32
}

func (r *readers) add(more readers) {
	if r.count == 0 {
		r.group = more.group
	} else if more.count > 0 && r.group != more.group {
		r.group = 0
	}
	r.count += more.count
}

type simplifier struct {
	c      *pass.Context
	rules  ruleIndex
	ranges *analysis.Ranges
	// unmet has the flags of the rules that do not suit the unit.
	unmet   flags
	readers []readers // by value
	// powerLanes holds the width that each pow had in the source.
	powerLanes map[*ir.Instr]int
	spread     []spreading // by instruction
	// sensitive is empty until the interface is frozen, as nothing is regrouped before.
	sensitive analysis.Sensitivity
	// tested holds the instructions whose results are tested for NaN or infinity.
	tested map[*ir.Instr]bool
	// fresh lists the instructions that the current rewrite has added, and work those still to visit.
	fresh, work []*ir.Instr
}

func newSimplifier(c *pass.Context, f *ir.Func, rules ruleIndex) *simplifier {
	s := &simplifier{c: c, rules: rules, ranges: analysis.NewRanges(c.Scratch, c.Unit, f), unmet: sm1 | guess}
	s.readers = scratch.Table[readers](c.Scratch, f.NumValues()*9/8)[:f.NumValues()] // with room for new values
	if t := c.Unit.Target; t.IsSM1() || t.Stage == ir.Expression {
		s.unmet = sm4 | guess
		if t.Stage != ir.Pixel && t.Major != 3 {
			s.unmet |= freeSat
		}
	}
	if t := c.Unit.Target; t.IsSM1() && t.Stage == ir.Vertex {
		s.unmet |= freeSelect
	} else {
		s.unmet |= noSelect
	}
	if c.Unit.Level != ir.Paths {
		s.unmet |= paths
	}
	if c.Unit.Frozen {
		s.sensitive = analysis.NewSensitivity(c.Scratch, f)
	}
	s.powerLanes, s.tested = map[*ir.Instr]int{}, map[*ir.Instr]bool{}
	products := scratch.List[*ir.Instr](c.Scratch, f.NumInstrs())
	for in := range f.Body.Walk() {
		s.countReads(in)
		if operand := testedBy(in); operand != nil {
			s.tested[operand] = true
		}
		switch {
		case in.Op == ir.Pow:
			s.powerLanes[in] = PowerLanes(in)
		case !c.Unit.Frozen:
		case in.Op == ir.Mul && in.Group != 0:
			products = append(products, in)
		}
	}
	s.spread = scratch.Table[spreading](c.Scratch, f.NumInstrs())
	for _, in := range products {
		s.spread[in.ID] = s.spreadingOf(in)
	}
	return s
}

func (s *simplifier) countReads(in *ir.Instr) {
	for o := range in.Reads() {
		s.readers[o.Value.ID].add(readers{1, in.Group})
	}
}

// isShared reports whether o has no more readers than a sharing allows, beside one in or under root.
func (s *simplifier) isShared(o ir.Operand, allowed sharing, root *ir.Instr) bool {
	r := s.readers[o.Value.ID]
	return allowed == anyone || r.count == 1 || allowed == siblings && r.group != 0 && r.group == root.Group && r.count <= ir.MaxLanes
}

// settle simplifies an instruction, and then those that replace it.
func (s *simplifier) settle(in *ir.Instr) {
	const mostVisits = 256 // no chain of rules is nearly as long
	s.work = append(s.work[:0], in)
	for visits := 0; len(s.work) > 0 && visits < mostVisits; visits++ {
		in, s.work = s.work[len(s.work)-1], s.work[:len(s.work)-1]
		if in.Resolve(); in.Parent == nil || !s.isSimple(in) {
			continue
		}
		s.fresh = s.fresh[:0]
		if o := s.simplified(in); !o.Absent() {
			s.inheritSensitivity(in)
			s.replace(in, o)
			slices.Reverse(s.fresh)
			s.work = append(s.work, s.fresh...)
		}
	}
}

// inheritSensitivity extends the table to the values that a rewrite of root has added.
func (s *simplifier) inheritSensitivity(root *ir.Instr) {
	// What replaces a comparison, a conversion or a quotient may hold the operand that it amplifies.
	isSensitive := s.sensitive.Has(root) || !root.Type().Scalar.In(ir.Floats) || root.Op == ir.Div
	for s.sensitive != nil && len(s.sensitive) < len(s.readers) {
		s.sensitive = append(s.sensitive, isSensitive)
	}
}

// isSimple reports whether in is neutral arithmetic on values and defined literals.
func (s *simplifier) isSimple(in *ir.Instr) bool {
	if !in.Op.IsNeutral() || !in.Op.Is(ir.PerLane) && in.Op != ir.Dot || len(in.Results) != 1 || in.Saturate {
		return false
	}
	for _, o := range in.Args {
		if o.Mod != 0 || o.Value == nil && !isLiteral(o) || o.Len() != in.Args[0].Len() {
			return false
		}
	}
	if (in.Op == ir.Div || in.Op == ir.Rem) && !s.c.Unit.Frozen && (in.Type().Scalar.In(ir.Signed) || hasZero(in.Args[1])) {
		return false
	}
	return in.Op == ir.Dot || in.Args[0].Len() == in.Type().Len()
}

func isLiteral(o ir.Operand) bool { return o.Const != nil && o.Swizzle.Mask()&o.Const.Undef == 0 }

func hasZero(o ir.Operand) bool {
	for lane := range o.Len() {
		if o.Lane(lane).Is(0) {
			return true
		}
	}
	return false
}

// isStrict reports whether in computes on floats that take exact rewrites only, as all doubles do.
func (s *simplifier) isStrict(in *ir.Instr) bool {
	kept := ir.Doubles
	switch {
	case in.Precise, s.c.Unit.Options.IEEEStrict:
		kept = ir.Floats
	case s.unmet&guess == 0:
		return false
	case testsFinite(in), len(s.tested) > 0 && s.tested[in]:
		return true
	}
	return in.Type().Scalar.In(kept) || in.Args[0].Type().Scalar.In(kept)
}

// special is a simplification that no pattern can spell. Its result is absent where it does not apply.
type special struct {
	op    ir.Op // or NoOp for all that work lane by lane
	apply func(*simplifier, *ir.Instr) ir.Operand
	flags flags
}

var specials = [...]special{
	{ir.NoOp, (*simplifier).knownResult, early},
	{ir.NoOp, (*simplifier).byRule, early},
	{ir.NoOp, (*simplifier).foldIntoSelect, 0},
	{ir.NoOp, (*simplifier).flatGradient, early},
	{ir.Dot, (*simplifier).narrowDot, early},
	{ir.Dot, (*simplifier).scalarOutOfDot, regroups},
	{ir.Pow, (*simplifier).expandPower, early},
	{ir.Pow, (*simplifier).splitPower, 0},
	{ir.Mul, (*simplifier).collectFactors, regroups},
	{ir.Add, (*simplifier).collectTerms, 0},
	{ir.Sub, (*simplifier).collectTerms, 0},
	{ir.Mul, (*simplifier).absorbFactor, regroups},
	{ir.Mul, (*simplifier).scalarsFirst, regroups},
}

// simplified returns what is to replace in, which is absent if nothing is.
func (s *simplifier) simplified(in *ir.Instr) (o ir.Operand) {
	frozen := s.c.Unit.Frozen
	if frozen && in.Op.Is(ir.Commutes) && in.Args[0].Const != nil && in.Args[1].Const == nil && s.c.Allow(in, "literal-second") {
		in.Args[0], in.Args[1] = in.Args[1], in.Args[0]
		if int(in.ID) < len(s.spread) {
			s.spread[in.ID].scalar ^= 1
		}
	}
	for i := range specials {
		x := &specials[i]
		switch {
		case x.op != in.Op && (x.op != ir.NoOp || in.Op == ir.Dot):
		case !frozen && x.flags&early == 0:
		case x.flags&regroups != 0 && s.sensitive.Has(in):
		default:
			o = x.apply(s, in)
		}
		if !o.Absent() {
			break
		}
	}
	return o
}

func (s *simplifier) byRule(in *ir.Instr) ir.Operand {
	m := match{simplifier: s, root: in}
	for r := range m.matchingRules {
		if s.c.Allow(in, r.name) {
			return m.build(r.to, in.Type().Scalar)
		}
	}
	return ir.Operand{}
}

// knownResult returns a literal if the range of each lane is one number.
func (s *simplifier) knownResult(in *ir.Instr) ir.Operand {
	if o := s.onlyValue(in); !o.Absent() && s.c.Allow(in, "known-result") {
		return o
	}
	return ir.Operand{}
}

func (s *simplifier) onlyValue(in *ir.Instr) ir.Operand {
	t := in.Type()
	if in.Precise || s.c.Unit.Options.IEEEStrict { // the range of an integer, too, may stem from a float's
		return ir.Operand{}
	}
	readsValue := slices.ContainsFunc(in.Args, func(o ir.Operand) bool { return o.Value != nil })
	if t.Scalar.In(ir.Floats) && (s.isStrict(in) || (readsValue && !narrows(in.Op))) { // spare the analysis
		return ir.Operand{}
	}
	var bits ir.Lanes
	for lane := range t.Len() {
		r := s.ranges.Of(in.Result(), lane)
		if !r.IsConst() || math.IsInf(r.Lo, 0) {
			return ir.Operand{}
		}
		if r.Lo != 0 { // a zero stays positive
			bits[lane] = ir.Encode(t.Scalar, r.Lo)
		}
	}
	return ir.Literal(t.Scalar, bits[:t.Len()]...)
}

// narrows reports whether an op may give one float for a range of them.
func narrows(code ir.Op) bool {
	return code == ir.Sat || code == ir.Min || code == ir.Max || code >= ir.Floor && code <= ir.Round
}

// emit adds an instruction before root.
func (s *simplifier) emit(root *ir.Instr, code ir.Op, t ir.Vector, args ...ir.Operand) ir.Operand {
	return s.adopt(ir.Before(root).Emit(code, t, args...))
}

// adopt takes note of o's instruction if that is new.
func (s *simplifier) adopt(o ir.Operand) ir.Operand {
	if o.Value != nil && int(o.Value.ID) == len(s.readers) {
		s.readers = append(s.readers, readers{})
		s.countReads(o.Def())
		s.fresh = append(s.fresh, o.Def())
	}
	return o
}

// replace lets the readers of in read o, and removes the arithmetic that this leaves dead.
func (s *simplifier) replace(in *ir.Instr, o ir.Operand) {
	if o.Value != nil {
		s.readers[o.Value.ID].add(s.readers[in.Results[0].ID])
	}
	in.Results[0].ReplaceUses(o)
	var buffer [8]*ir.Instr
	for dead := append(buffer[:0], in); len(dead) > 0; {
		in, dead = dead[len(dead)-1], dead[:len(dead)-1]
		in.Resolve()
		in.Remove()
		for read := range in.Reads() {
			r, def := &s.readers[read.Value.ID], read.Def()
			if r.count--; r.count == 0 && def != nil && def.Op.Is(ir.Pure) && len(def.Results) == 1 {
				dead = append(dead, def)
			}
		}
	}
}
