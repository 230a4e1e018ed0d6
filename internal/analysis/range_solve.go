package analysis

import (
	"math"

	"github.com/hlslpipe/hlslpipe/internal/scratch"
	"github.com/hlslpipe/hlslpipe/ir"
)

// Device corrects x, the range that the IR gives a lane of an instruction, for what a target computes.
type Device func(r *Ranges, in *ir.Instr, lane int, x Range) Range

// SolveRanges analyses a whole function at once for a back end, which may then take the function apart.
// It follows every value around its loops: it assumes that a parameter keeps its first range, and widens
// that to a fixed point. An undefined lane counts as zero.
func SolveRanges(space *scratch.Space, u *ir.Unit, f *ir.Func, device Device) *Ranges {
	s := solver{Ranges: NewRanges(space, u, f), changed: true}
	s.device = device
	for ; s.changed; s.round++ {
		s.changed = false
		s.block(f.Body)
	}
	return s.Ranges
}

type solver struct {
	*Ranges
	round   int
	changed bool
}

func (s *solver) block(b *ir.Block) {
	for in := range b.All() {
		switch in.Op {
		case ir.Loop:
			s.pass(in, in.Blocks[0].Params)
		case ir.Continue:
			s.pass(in, in.Destination().Blocks[0].Params)
		}
		for _, inner := range in.Blocks {
			s.block(inner)
		}
		if len(in.Results) > 0 {
			s.analyse(in.Results[0])
		}
	}
}

// pass makes the parameters of a loop allow the operands of the loop itself, or of a continue.
func (s *solver) pass(sender *ir.Instr, params []*ir.Value) {
	const mostRounds = 8 // a change may need a round to get from each parameter to the next
	for i, p := range params {
		for lane := range p.Type.Len() {
			x, before := s.Of(sender.Args[i], lane), s.lanesOf(p)[lane]
			switch {
			case s.round >= mostRounds:
				x = rough(p.Type.Scalar)
				x.Singular = x.NaN
			case sender.Op == ir.Continue:
				x = fit(widened(before, x), p.Type.Scalar)
				s.changed = s.changed || x != before
			case s.round > 0:
				x = x.Union(before)
			}
			s.lanesOf(p)[lane] = x
		}
	}
}

// widened returns a union in which a bound that moves goes to zero or all the way, so that few rounds settle it.
func widened(before, x Range) Range {
	x = x.Union(before)
	x.Clear = 0
	if x.Lo < before.Lo && x.Lo >= 0 {
		x.Lo = 0
	} else if x.Lo < before.Lo {
		x.Lo = math.Inf(-1)
	}
	if x.Hi > before.Hi {
		x.Hi = math.Inf(1)
	}
	return x
}
