package interp

import (
	"cmp"
	"math"
	"slices"

	"github.com/hlslpipe/hlslpipe/ir"
)

// Palette says which edge values the seeds from 1000 on may give. Programs see the same
// inputs only if they run with the same palette.
type Palette struct {
	// Literals are the numbers that the shader mentions, in ascending order. Thresholds are those of
	// them that it compares something with.
	Literals, Thresholds []float64
	// WideIntegers allows all 32 bits, which the floats that stand for integers in Direct3D 9 do not have.
	WideIntegers bool
	// SpecialFloats allows NaN, infinities, -0 and denormals.
	SpecialFloats bool
	// AliasedUAVs lets UAVs of one type be views of one buffer.
	AliasedUAVs bool
}

// Palette returns the edge values for which the program's results are defined.
func (p *Program) Palette() *Palette {
	u := p.unit
	palette := &Palette{WideIntegers: !p.runsOnD3D9(), AliasedUAVs: u.Options.ResourcesMayAlias}
	// Only the source tells a copy from arithmetic. A choice that is made by blending spreads a NaN
	// from the arm that was not chosen.
	palette.SpecialFloats = u.Level == ir.Paths
	for in := range p.instructions() {
		palette.Literals = appendLiterals(palette.Literals, in)
		if in.Op == ir.Switch || in.Op == ir.SM4Case || chooses(cmp.Or(in.Op.Info().Like, in.Op)) {
			palette.Thresholds = appendLiterals(palette.Thresholds, in)
		}
		branches := in.Op == ir.Select || len(in.Blocks) > 0
		if (p.blendsToSelect() && branches) || (p.runsOnD3D9() && hasDynamicIndex(in)) {
			palette.SpecialFloats = false
		}
	}
	slices.Sort(palette.Literals)
	slices.Sort(palette.Thresholds)
	palette.Literals, palette.Thresholds = slices.Compact(palette.Literals), slices.Compact(palette.Thresholds)
	return palette
}

// runsOnD3D9 reports whether the program is, or has a half that is, Direct3D 9 code.
func (p *Program) runsOnD3D9() bool { return p.unit.Target.IsSM1() || p.unit.Target.IsLevel9() }

func hasDynamicIndex(in *ir.Instr) bool {
	return slices.ContainsFunc(in.Args, func(o ir.Operand) bool { return o.Path != nil && !o.Path.IsConst() })
}

// appendLiterals leaves out numbers so large or small that products of a few overflow in one order
// and not in another.
func appendLiterals(literals []float64, in *ir.Instr) []float64 {
	const smallest, largest = 0x1p-24, 0x1p32
	for _, b := range in.Blocks {
		for _, label := range b.Cases {
			literals = append(literals, float64(int32(label)))
		}
	}
	for _, o := range in.Args {
		for lane := 0; o.Const != nil && lane < o.Len(); lane++ {
			x := o.Float(lane)
			if !o.IsUndef(lane) && math.Abs(x) >= smallest && math.Abs(x) <= largest {
				literals = append(literals, x)
			}
		}
	}
	return literals
}

// edgeKind is a family of values at which programs go wrong.
type edgeKind uint8

const (
	noEdges    edgeKind = iota
	ties                // so few values that operands are often equal
	negatives           // small numbers of either sign, odd ones among them
	bounds              // the ends of common ranges, and loop counts around 255
	literals            // the shader's own numbers and their neighbours
	thresholds          // likewise, of the numbers that it compares with
	labels              // those numbers alone, for a path that needs several at once
	sweeps              // one value everywhere
	repeats             // two values from the other families, over and over
	extremes            // integers that use all their bits
	scales              // floats of many sizes that use all their bits
	specials            // NaN, infinities, -0 and denormals
)

// firstEdgeSeed is the first seed that gives edge values. Those below it give small values alone.
const firstEdgeSeed = 1000

// edgeCycle gives the later seeds their kinds in turn.
var edgeCycle = [...]edgeKind{
	thresholds, negatives, ties, extremes, specials, scales, literals, bounds, repeats, noEdges, noEdges,
}

// sweep is a seed that gives every integer one value, or every float, or both. That takes the luck out
// of the most important edges.
type sweep struct {
	// scalars has the types that it applies to.
	scalars        ir.ScalarSet
	integer, float float64
}

// allSweeps take turns with the first seeds of the cycle.
var allSweeps = [...]sweep{
	{ir.Ints, -3, 0},
	{ir.Numbers, 0, 0},
	{ir.Numbers, 1, 1},
	{ir.Floats, 0, math.NaN()},
	{ir.Numbers, math.MinInt32, negativeZero},
	{ir.Ints, 255, 0},
	{ir.Ints, 256, 0},
	{ir.Floats, 0, denormal},
}

const denormal = 1234 * 0x1p-149

// edges is how one seed departs from its style.
type edges struct {
	*Palette
	kind  edgeKind
	sweep sweep
	// share is how many values in sixteen are edge values.
	share int
	// flat gives a texture one colour, so that filtering does not blur its edge values.
	flat    bool
	aliased bool
}

func edgesOf(seed uint64, palette *Palette) edges {
	if seed < firstEdgeSeed {
		return edges{}
	}
	n, k := seed-firstEdgeSeed, key(seed).named("edges")
	if n < 2*uint64(len(allSweeps)) && n%2 == 0 {
		return edges{Palette: palette, kind: sweeps, sweep: allSweeps[n/2], share: 16}
	}
	n = max(n/2, n-min(n, uint64(len(allSweeps))))
	round := n / uint64(len(edgeCycle))
	e := edges{Palette: palette, kind: edgeCycle[n%uint64(len(edgeCycle))], share: [...]int{10, 16, 3}[round%3]}
	e.flat = k.with(0).below(3) == 0
	e.aliased = palette.AliasedUAVs && k.with(1).below(2) == 0
	switch {
	case (e.kind == thresholds || e.kind == literals) && round%2 == 1 && round > 1:
		e.kind, e.share = labels, 16
	case e.kind == specials && !palette.SpecialFloats:
		e.kind = ties
	case e.kind == specials:
		e.share /= 2
	case e.kind == extremes && !palette.WideIntegers:
		e.kind = negatives
	}
	return e
}

// ownNumber returns one of the shader's literals, or thresholds, or failing those a bound.
func (p *Palette) ownNumber(kind edgeKind, k key) float64 {
	switch {
	case kind != literals && len(p.Thresholds) > 0:
		return k.among(p.Thresholds)
	case len(p.Literals) > 0:
		return k.among(p.Literals)
	}
	return k.among(boundFloats)
}

var (
	tiedFloats      = []float64{-1, 0, 0, 0.5, 1, 1, 2}
	tiedIntegers    = []float64{-1, 0, 0, 1, 1, 2}
	boundFloats     = []float64{0, 1, -1, 0.5, -0.5, 1.5, 2.5, -2.5, 1.0 / 256, 255.0 / 256, 16, 255, 256, -256}
	boundIntegers   = []float64{0, 1, -1, 0, 1, 2, 15, 16, 31, 32, 33, 254, 255, 255, 256, 256}
	extremeIntegers = []float64{
		math.MinInt32, math.MinInt32, math.MinInt32 + 1, math.MaxInt32, -1, 0, 1 << 16, 1<<16 - 1, 1<<24 + 1, 1 << 30,
	}
	specialFloats = []float64{math.NaN(), math.NaN(), math.Inf(1), math.Inf(-1), negativeZero, negativeZero, denormal, -0x1p-127}
	negativeZero  = math.Copysign(0, -1)
)

func (k key) among(values []float64) float64 { return values[k.below(len(values))] }

// fraction returns a number from 0 up to 1 that uses all the bits of a double.
func (k key) fraction() float64 { return float64(k>>11) * 0x1p-53 }

func (k key) sign() float64 { return float64(2*k.below(2) - 1) }

// repeated returns the kind and key of one of the two values that a seed repeats.
func (s *seeds) repeated(k key) (edgeKind, key) {
	k = s.root.with(k.below(2))
	return [...]edgeKind{negatives, bounds, literals, thresholds}[k.below(4)], k.with(0)
}

// edgeFloat returns a float of a kind, or false if the kind has none.
func (s *seeds) edgeFloat(kind edgeKind, k key) (float64, bool) {
	switch kind {
	case ties:
		return k.among(tiedFloats), true
	case negatives:
		return float64(k.below(49)-32) / 4, true
	case bounds:
		return k.among(boundFloats), true
	case literals, thresholds:
		return floatNear(s.ownNumber(kind, k), k.with(0)), true
	case labels:
		return s.ownNumber(kind, k), true
	case repeats:
		return s.edgeFloat(s.repeated(k))
	case sweeps:
		x := s.sweep.float
		isOrdinary := x == 1 || math.Float64bits(x) == 0
		return x, ir.F32.In(s.sweep.scalars) && (isOrdinary || s.SpecialFloats)
	case scales:
		return k.with(0).sign() * math.Ldexp(1+k.fraction(), k.with(1).below(14)-7), true
	case specials:
		return k.among(specialFloats), true
	}
	return 0, false
}

func floatNear(x float64, k key) float64 {
	return [...]float64{x, x, x, -x, x + 1, x - 1, x * (1 + 1.0/64), x * (1 - 1.0/64), 2 * x, x / 2}[k.below(10)]
}

// edgeInteger returns a signed integer of a kind, or false if the kind has none.
func (s *seeds) edgeInteger(kind edgeKind, k key) (float64, bool) {
	const exactInFloats = 1 << 24
	switch kind {
	case ties:
		return k.among(tiedIntegers), true
	case negatives:
		return float64(k.below(25) - 17), true
	case bounds:
		return k.among(boundIntegers), true
	case literals, thresholds, labels:
		x := math.Round(s.ownNumber(kind, k))
		if kind != labels {
			x = [...]float64{x, x, x + 1, x - 1, -x}[k.with(0).below(5)]
		}
		return float64(int32(int64(x))), s.WideIntegers || math.Abs(x) < exactInFloats
	case repeats:
		return s.edgeInteger(s.repeated(k))
	case sweeps:
		x := s.sweep.integer
		return x, ir.I32.In(s.sweep.scalars) && (s.WideIntegers || math.Abs(x) < exactInFloats)
	case extremes:
		if k.with(0).below(2) == 0 {
			return float64(int32(k)), true
		}
		return k.among(extremeIntegers), true
	}
	return 0, false
}

// edge returns the edge value for a key, or false if the key has a plain one.
func (s *seeds) edge(k key, scalar ir.Scalar) (float64, bool) {
	if s.kind == noEdges || scalar == ir.Bool || int(k&15) >= s.share {
		return 0, false
	}
	k = k.with(0)
	if scalar.In(ir.Floats) {
		x, ok := s.edgeFloat(s.kind, k)
		if scalar != ir.F64 {
			x = float64(float32(x))
		}
		return x, ok
	}
	x, ok := s.edgeInteger(s.kind, k)
	switch {
	case scalar.In(ir.Signed):
		return x, ok
	case s.kind == extremes:
		return float64(uint32(int32(x))), ok
	}
	return math.Abs(x), ok
}
