// Package algebra holds the pass of that name: a table of rewrite rules, and the few
// simplifications that no pattern can spell.
package algebra

import (
	"math"
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/rules"
	"github.com/hlslpipe/hlslpipe/ir"
)

// Run simplifies arithmetic by all the rewrites that there are.
//
//	before                          after
//	%0 = mul f32 %a, 2.0            %0 = mul f32 %a, 6.0
//	%1 = mul f32 %0, 3.0            %1 = sub f32 %b, %0
//	%2 = neg f32 %1
//	%3 = add f32 %2, %b
func Run(c *pass.Context, f *ir.Func) {
	s := NewSimplifier(c, f, Set{&table, specials[:]})
	s.Sensitive = analysis.NewSensitivity(c.Scratch, f)
	s.findSpreads(f)
	s.Run(f)
}

var table = rules.Table{List: Rules}

// Rules lists the rules in the order in which they are tried.
func Rules() []*rules.Rule {
	return slices.Concat(identityRules(), signRules(), constantRules(), powerRules(), clampRules(),
		roundingRules(), conversionRules(), comparisonRules(), logicRules(), selectRules(), integerRules())
}

// special is a simplification that no pattern can spell. Its result is absent where it does not apply.
type special struct {
	name  string
	op    ir.Op // or NoOp for all that work lane by lane
	apply func(*Simplifier, *ir.Instr) ir.Operand
}

// specials are tried in order. The one without a name applies the rules, and is in every set.
var specials = [...]special{
	{"literal-second", ir.NoOp, (*Simplifier).literalSecond},
	{"literal-second", ir.Dot, (*Simplifier).literalSecond},
	{"known-result", ir.NoOp, (*Simplifier).knownResult},
	{"", ir.NoOp, (*Simplifier).Simplify},
	{"fold-into-select", ir.NoOp, (*Simplifier).foldIntoSelect},
	{"flat-gradient", ir.NoOp, (*Simplifier).flatGradient},
	{"dot-zero-lane", ir.Dot, (*Simplifier).narrowDot},
	{"dot-neg", ir.Dot, (*Simplifier).negationOutOfDot},
	{"scalar-out-of-dot", ir.Dot, (*Simplifier).scalarOutOfDot},
	{"normalized-twice", ir.Rsq, (*Simplifier).lengthOfUnit},
	{"pow-product", ir.Pow, (*Simplifier).expandPower},
	{"split-pow", ir.Pow, (*Simplifier).splitPower},
	{"scalars-first", ir.Mul, (*Simplifier).scalarsFirst},
}

// Set is the rewrites that a [Simplifier] applies.
type Set struct {
	table    *rules.Table
	specials []special
}

// NewSet picks rules and special rewrites by their names, and adds rules of the caller's after them.
func NewSet(names []string, more ...*rules.Rule) Set {
	missing := map[string]bool{}
	for _, name := range names {
		missing[name] = true
	}
	isLeftOut := func(name string) bool {
		isNamed := missing[name]
		delete(missing, name)
		return !isNamed && name != ""
	}
	picked := slices.DeleteFunc(slices.Clone(table.All()), func(r *rule) bool { return isLeftOut(r.Name) })
	set := Set{table: &rules.Table{List: func() []*rule { return append(picked, more...) }}}
	set.specials = slices.DeleteFunc(slices.Clone(specials[:]), func(x special) bool { return isLeftOut(x.name) })
	for name := range missing {
		panic("algebra has no rewrite named " + name)
	}
	return set
}

// Simplifier applies a set of rewrites to one function. Its exported fields may change before [Simplifier.Run].
type Simplifier struct {
	rules.Matcher
	// Spares, if set, picks instructions that are neither rewritten nor looked into.
	Spares   func(*ir.Instr) bool
	specials []special
	// powerLanes holds the width that each pow had in the source.
	powerLanes map[*ir.Instr]int
	spread     []spreading // by instruction
	// tested holds the instructions whose results are tested for NaN or infinity.
	tested map[*ir.Instr]bool
}

// NewSimplifier prepares to simplify a function. It regroups no floats until it is told which are sensitive.
func NewSimplifier(c *pass.Context, f *ir.Func, set Set) *Simplifier {
	s := &Simplifier{Matcher: rules.NewMatcher(c, f, set.table), specials: set.specials}
	s.Unmet = unmetNeeds(&c.Profile, c.Unit.Level)
	s.Admits = func(_, in *ir.Instr) bool { return s.isSimple(in) }
	isStrict := s.IsStrict
	s.IsStrict = func(in *ir.Instr) bool { return isStrict(in) || testsFinite(in) || (len(s.tested) > 0 && s.tested[in]) }
	s.powerLanes, s.tested = map[*ir.Instr]int{}, map[*ir.Instr]bool{}
	for in := range f.Body.Walk() {
		if operand := TestedBy(in); operand != nil {
			s.tested[operand] = true
		}
		if in.Op == ir.Pow {
			s.powerLanes[in] = PowerLanes(in)
		}
	}
	return s
}

// Run simplifies each instruction, and then those that replace it.
func (s *Simplifier) Run(f *ir.Func) {
	const mostVisits = 256 // no chain of rules is nearly as long
	var work []*ir.Instr
	for first := range f.Body.Walk() {
		work = append(work[:0], first)
		for visits := 0; len(work) > 0 && visits < mostVisits; visits++ {
			in := work[len(work)-1]
			work = work[:len(work)-1]
			s.Added = s.Added[:0]
			if o := s.simplified(in); !o.Absent() {
				s.inheritSensitivity(in)
				s.Replace(in, o)
				slices.Reverse(s.Added)
				work = append(work, s.Added...)
			}
		}
	}
}

// simplified returns what is to replace in, which is absent if nothing is.
func (s *Simplifier) simplified(in *ir.Instr) ir.Operand {
	in.Resolve()
	if in.Parent == nil || !s.isSimple(in) {
		return ir.Operand{}
	}
	for i := range s.specials {
		x := &s.specials[i]
		if x.op == in.Op || (x.op == ir.NoOp && in.Op != ir.Dot) {
			if o := x.apply(s, in); !o.Absent() {
				return o
			}
		}
	}
	return ir.Operand{}
}

// CanFold reports whether a rule applies at in, or the ranges decide its result. It changes nothing.
func (s *Simplifier) CanFold(in *ir.Instr) bool {
	return s.isSimple(in) && (!s.onlyValue(in).Absent() || s.Matches(in))
}

// inheritSensitivity extends the table to the values that a rewrite of root has added.
func (s *Simplifier) inheritSensitivity(root *ir.Instr) {
	// What replaces a comparison, a conversion or a quotient may hold the operand that it amplifies.
	isSensitive := s.Sensitive.Has(root) || !root.Type().Scalar.In(ir.Floats) || root.Op == ir.Div
	for s.Sensitive != nil && len(s.Sensitive) < root.Parent.Func.NumValues() {
		s.Sensitive = append(s.Sensitive, isSensitive)
	}
}

// isSimple reports whether in is neutral arithmetic on values and defined literals.
func (s *Simplifier) isSimple(in *ir.Instr) bool {
	if !in.Op.IsNeutral() || (!in.Op.Is(ir.PerLane) && in.Op != ir.Dot) || len(in.Results) != 1 || in.Saturate {
		return false
	}
	for _, o := range in.Args {
		if o.Mod != 0 || (o.Value == nil && !rules.IsLiteral(o)) || o.Len() != in.Args[0].Len() {
			return false
		}
	}
	if s.Spares != nil && s.Spares(in) {
		return false
	}
	return in.Op == ir.Dot || in.Args[0].Len() == in.Type().Len()
}

// literalSecond swaps the operands of a commuting op in place, so its result is always absent.
func (s *Simplifier) literalSecond(in *ir.Instr) ir.Operand {
	isBackwards := in.Op.Is(ir.Commutes) && in.Args[0].Const != nil && in.Args[1].Const == nil
	if isBackwards && s.Context.Allow(in, "literal-second") {
		in.Args[0], in.Args[1] = in.Args[1], in.Args[0]
		if int(in.ID) < len(s.spread) {
			s.spread[in.ID].scalar ^= 1
		}
	}
	return ir.Operand{}
}

// knownResult returns a literal if the range of each lane is one number.
func (s *Simplifier) knownResult(in *ir.Instr) ir.Operand {
	if o := s.onlyValue(in); !o.Absent() && s.Context.Allow(in, "known-result") {
		return o
	}
	return ir.Operand{}
}

func (s *Simplifier) onlyValue(in *ir.Instr) ir.Operand {
	t := in.Type()
	isStrict := t.Scalar.In(ir.Floats) && s.IsStrict(in)
	readsValue := slices.ContainsFunc(in.Args, func(o ir.Operand) bool { return o.Value != nil })
	if t.Scalar.In(ir.Floats) && (isStrict || readsValue) && !Narrows(in.Op) { // spare the analysis
		return ir.Operand{}
	}
	var bits ir.Lanes
	for lane := range t.Len() {
		r := s.Ranges.Of(in.Result(), lane)
		if !r.IsConst() || math.IsInf(r.Lo, 0) || (isStrict && r.Lo == 0 && !clampsAtZero(in, lane)) {
			return ir.Operand{}
		}
		if r.Lo != 0 { // a zero stays positive
			bits[lane] = ir.Encode(t.Scalar, r.Lo)
		}
	}
	return ir.Literal(t.Scalar, bits[:t.Len()]...)
}

// clampsAtZero reports whether a lane of in has +0 as a bound. A range does not tell the sign of any other zero.
func clampsAtZero(in *ir.Instr, lane int) bool {
	isBound := func(o ir.Operand) bool { return o.Const != nil && o.Float(lane) == 0 && !math.Signbit(o.Float(lane)) }
	return in.Op == ir.Sat || ((in.Op == ir.Min || in.Op == ir.Max) && slices.ContainsFunc(in.Args, isBound))
}

// Narrows reports whether an op may give one float for a range of them.
func Narrows(code ir.Op) bool {
	return slices.Contains([]ir.Op{ir.Sat, ir.Min, ir.Max, ir.Floor, ir.Ceil, ir.Trunc, ir.Round}, code)
}
