package interp

import (
	"math"
	"slices"

	"github.com/hlslpipe/hlslpipe/ir"
)

// dispute is a lane on which the two programs disagree.
type dispute struct {
	output    Output // the reference's
	got       []Number
	lane      int
	low, high float64 // of the reference, under noise
}

// valuesIn returns what a run has for another run's output.
func valuesIn(outputs map[string]Output, o Output) []Number {
	if found, ok := outputs[o.Name]; ok {
		return found.Values
	}
	return o.absent
}

func (r *Result) byName() map[string]Output {
	outputs := make(map[string]Output, len(r.Outputs))
	for _, o := range r.Outputs {
		outputs[o.Name] = o
	}
	return outputs
}

func (c *Comparison) disputes(expected, actual *Result) (disputes []dispute, agreed int) {
	judge := func(o Output, got []Number) {
		for lane, n := range o.Values {
			switch {
			case n.IsUndefined():
			case lane < len(got) && (n == got[lane] || c.agree(n, got[lane])):
				agreed++
			default:
				disputes = append(disputes, dispute{o, got, lane, n.Float(), n.Float()})
			}
		}
	}
	if slices.EqualFunc(expected.Outputs, actual.Outputs, func(a, b Output) bool { return a.Name == b.Name }) {
		for i, o := range expected.Outputs {
			judge(o, actual.Outputs[i].Values)
		}
		return disputes, agreed
	}
	wanted, expectedByName, actualByName := slices.Clip(expected.Outputs), expected.byName(), actual.byName()
	for _, o := range actual.Outputs {
		if _, ok := expectedByName[o.Name]; !ok && o.absent != nil {
			wanted = append(wanted, Output{Name: o.Name, Values: o.absent, absent: o.absent})
		}
	}
	for _, o := range wanted {
		judge(o, valuesIn(actualByName, o))
	}
	return disputes, agreed
}

func (c *Comparison) agree(a, b Number) bool {
	if b.Scalar == ir.NoScalar && a.Scalar == ir.F32 { // bits of unknown type mean what they are compared with
		b.Scalar = ir.F32
	}
	switch {
	case b.IsUndefined():
		return false
	case a.Scalar == ir.Bool || b.Scalar == ir.Bool:
		return (a.Float() != 0) == (b.Float() != 0)
	case a.Scalar.In(ir.Singles) && isDenormal(a.Bits): // arithmetic would have flushed it, so it is a copy
		return a.Bits == b.Bits
	case a.Scalar == ir.F64 && b.Scalar == ir.F64: // which get exact rewrites alone
		return a.Float() == b.Float() || (math.IsNaN(a.Float()) && math.IsNaN(b.Float()))
	case a.Scalar.In(ir.Floats) || b.Scalar.In(ir.Floats):
		return c.near(a.Float(), b.Float())
	case a.Scalar == ir.NoScalar && looksLikeFloat(a.Bits) && looksLikeFloat(b.Bits):
		return c.near(ir.Decode(ir.F32, a.Bits), ir.Decode(ir.F32, b.Bits))
	}
	return a.Bits == b.Bits
}

// looksLikeFloat reports whether a word of raw memory is a float of an everyday size.
func looksLikeFloat(bits uint64) bool {
	x := math.Abs(ir.Decode(ir.F32, bits))
	return x == 0 || x > 0x1p-40 && x < 0x1p40
}

func (c *Comparison) near(a, b float64) bool {
	const floor = 0.1 // below which the tolerance is absolute, as inputs are near 1
	if math.IsInf(a, 0) || math.IsInf(b, 0) || math.IsNaN(a) || math.IsNaN(b) {
		return a == b || math.IsNaN(a) && math.IsNaN(b)
	}
	return math.Abs(a-b) <= c.Tolerance*max(math.Abs(a), math.Abs(b), floor)
}

// excuse runs the reference under noise, and returns the disputes that this does not explain.
// It is not settled if the noise leads the reference to do something undefined.
func (r *Reference) excuse(s *sample, disputes []dispute) (left []dispute, settled bool) {
	// A tie falls the other way in about every second trial, and several may have to. Only a large
	// thread group runs out of steps.
	const fewestTrials, mostTrials, allSteps = 32, 256, 32_000_000
	trials := min(max(allSteps/max(s.steps, 1), fewestTrials), mostTrials)
	for trial := 0; trial < trials && len(disputes) > 0; trial++ {
		if trial == len(s.noisy) {
			s.noisy = append(s.noisy, r.runReference(s, newNoise(trial)))
		}
		result := s.noisy[trial]
		if result == nil {
			return nil, false
		}
		outputs, kept := result.byName(), disputes[:0]
		for _, d := range disputes {
			if !d.explainedBy(valuesIn(outputs, d.output)) {
				kept = append(kept, d)
			}
		}
		disputes = kept
	}
	return disputes, true
}

// explainedBy takes in the reference's values under noise.
func (d *dispute) explainedBy(noisy []Number) bool {
	const (
		chaotic = 0.01 // a lane that moves by this fraction has crossed a step, and could be anything
		margin  = 4
	)
	if d.lane >= len(noisy) {
		return true
	}
	want, x := d.output.Values[d.lane], noisy[d.lane].Float()
	if !want.Scalar.In(ir.Floats) {
		return x != want.Float()
	}
	if x == want.Float() || (math.IsNaN(x) && math.IsNaN(want.Float())) {
		return false
	}
	d.low, d.high = min(d.low, x), max(d.high, x)
	spread := d.high - d.low
	if math.IsNaN(spread) || math.IsInf(spread, 0) || spread > chaotic*max(math.Abs(d.low), math.Abs(d.high), chaotic) {
		return true
	}
	return d.lane < len(d.got) && math.Abs(d.got[d.lane].Float()-want.Float()) <= margin*spread
}
