package opt

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// settleProducts gives each precise matrix product one form. The front end chooses between dots and
// mads by how a matrix is held, which a call or a local variable changes, and the two round
// differently. Here a product is mads if it runs across vectors of the interface, and dots otherwise.
//
//	before                                            after
//	%0 = mul[precise] f32x2 %v.xx, %a                 %x = vec f32x2 %a.x, %b.x
//	%1 = mad[precise product] f32x2 %v.yy, %b, %0     %0 = dot[precise] f32x2 %v, %x
//	                                                  ...
func settleProducts(c *pass.Context, f *ir.Func) {
	if !f.Has(ir.Mad, ir.Dot) {
		return
	}
	for in := range f.Body.Walk() {
		isStrict := in.Precise || c.Unit.Options.IEEEStrict
		switch {
		case in.Op == ir.Mad && in.Attr().Product:
			c.Did(in, "removed the mark of a product")
			in.Attrs = nil
			if isStrict {
				productAsDots(in)
			}
		case in.Op == ir.Dot && isStrict:
			dotAsMads(c, in)
		}
	}
}

// factorLanes holds the two vectors of one inner product, lane by lane.
type factorLanes [2][]ir.Operand

func (p *factorLanes) add(in *ir.Instr, lane int) {
	for side := range p {
		p[side] = append(p[side], analysis.Origin(in.Args[side].Lane(lane)))
	}
}

// crossesRegisters reports whether a factor is the same lane of several vectors of uniforms or inputs.
func (p *factorLanes) crossesRegisters() bool {
	return slices.ContainsFunc(p[:], func(lanes []ir.Operand) bool {
		first, isSpread := interfaceLane(lanes[0]), false
		for _, lane := range lanes {
			place := interfaceLane(lane)
			if place.Absent() || place.Swizzle != first.Swizzle {
				return false
			}
			isSpread = isSpread || !place.Path.Equal(first.Path)
		}
		return isSpread
	})
}

// interfaceLane returns the place of a lane of a uniform's or an input's vector, and is absent for any other.
func interfaceLane(lane ir.Operand) ir.Operand {
	load := analysis.DefBy(lane, ir.Load)
	if load == nil {
		return ir.Operand{}
	}
	place := load.Args[0]
	v := place.Path.Var
	if v == nil || (v.Storage != ir.Uniform && v.Storage != ir.Input) || place.Path.Type().Vector.Len() == 1 {
		return ir.Operand{}
	}
	return place.Pick(lane.Swizzle)
}

func productAsDots(last *ir.Instr) {
	chain := productChain(last.Result(), ir.MaxLanes)
	if chain == nil {
		return
	}
	products := make([]factorLanes, last.Type().Len())
	for lane := range products {
		for _, in := range slices.Backward(chain) {
			products[lane].add(in, lane)
		}
		if products[lane].crossesRegisters() {
			return
		}
	}
	b := ir.Before(last)
	var dots []ir.Operand
	for _, p := range products {
		dots = append(dots, b.Op(ir.Dot, b.Vec(p[0]...), b.Vec(p[1]...)))
	}
	last.Replace(b.Vec(dots...))
}

func dotAsMads(c *pass.Context, dot *ir.Instr) {
	var p factorLanes
	for lane := range dot.Args[0].Len() {
		p.add(dot, lane)
	}
	if !p.crossesRegisters() {
		return
	}
	c.Did(dot, "multiplied across a matrix")
	b := ir.Before(dot)
	sum := b.Op(ir.Mul, p[0][0], p[1][0])
	for i := 1; i < len(p[0]); i++ {
		sum = b.Op(ir.Mad, p[0][i], p[1][i], sum)
	}
	dot.Replace(sum)
}
