package dxbc

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/ir"
)

// Upgrade rewrites the forbidden forms that the first release wrote, so that IR which it saved at level
// registers is valid. Code without them stays as it is, and so does a unit that cannot be encoded.
//
//	before                               after
//	sm4.ishl r0.xy, r0.yxyy, r1.xyxx     sm4.ishl r2.x, r0.y, r1.x
//	                                     sm4.ishl r2.y, r0.x, r1.y
//	                                     sm4.mov r0.xy, r2.xyzw
func Upgrade(u *ir.Unit) {
	if u.Level != ir.Registers || !isProfile(u.Target) || encodingFault(u) != nil {
		return
	}
	up := upgrader{target: u.Target, inputForms: newInputForms()}
	for in := range u.Entry().Body.All() {
		switch {
		case isPhase(in.Op):
			up = upgrader{target: u.Target, inputForms: newInputForms()}
		case in.Op == ir.SM4DclTemps:
			up.temps, up.firstSpare = in, int(word(in.Args[0]))
		case in.Op.Is(ir.Declaration):
			up.recordInput(in)
		default:
			up.instruction(in)
		}
	}
}

func encodingFault(u *ir.Unit) (err error) {
	defer diag.Catch(&err)
	checkEncodable(u)
	return nil
}

// upgrader rewrites one phase.
type upgrader struct {
	inputForms
	target           ir.Target
	temps, firstCode *ir.Instr
	// The temporaries from firstSpare on hold values only within one rewritten instruction.
	firstSpare, nextSpare int
}

func (up *upgrader) instruction(in *ir.Instr) {
	if up.firstCode == nil {
		up.firstCode = in
	}
	up.nextSpare = up.firstSpare
	for i, o := range in.Args {
		if up.startsOutsideRange(o) {
			in.Args[i].Path = up.intoRange(in, o.Path)
		}
	}
	switch {
	case up.evaluatesFlatInput(in):
		in.Op, in.Args = ir.SM4Mov, in.Args[:2]
	case dropsAtomicResult(in):
		in.Args[0] = up.spare().Lanes(ir.Pick(0))
	case hasVectorCount(in, up.target) && isOneValue(in.Args[2], in.Args[0].Swizzle):
		in.Args[2] = in.Args[2].Lane(in.Args[0].Swizzle.At(0))
	case hasVectorCount(in, up.target), testsSeveralStatuses(in):
		up.splitLanes(in)
	}
}

// isOneValue reports whether a source is the same at all the positions of a mask.
func isOneValue(o ir.Operand, mask ir.Swizzle) bool {
	for i := range mask.Len() {
		if !o.Lane(mask.At(i)).Equal(o.Lane(mask.At(0))) {
			return false
		}
	}
	return true
}

// spare declares another temporary.
func (up *upgrader) spare() *ir.Path {
	if up.temps == nil {
		up.temps = ir.Before(up.firstCode).Do(ir.SM4DclTemps, numberOperand(0))
	}
	up.nextSpare++
	up.temps.Args[0] = numberOperand(max(word(up.temps.Args[0]), uint32(up.nextSpare)))
	return ir.Register(ir.SM4Temp, up.nextSpare-1)
}

// intoRange moves the literal part of an index back to the nearest register that is in a range, if there is one.
func (up *upgrader) intoRange(in *ir.Instr, p *ir.Path) *ir.Path {
	r, last := registerOf(p), -1
	for other := range up.ranged {
		if other.file == r.file && other.index < r.index {
			last = max(last, other.index)
		}
	}
	if last < 0 {
		return p
	}
	sum, moved := up.spare().Lanes(ir.Pick(0)), *p
	ir.Before(in).Do(ir.SM4IAdd, sum, p.Index[position(p)].Dynamic, numberOperand(uint32(r.index-last)))
	moved.Index = slices.Clone(p.Index)
	moved.Index[position(p)] = ir.Index{Offset: last, Dynamic: sum}
	return &moved
}

// splitLanes computes each lane apart, in a spare register, as the destination may be a source too.
func (up *upgrader) splitLanes(in *ir.Instr) {
	dst, result := in.Args[0], up.spare()
	result.Notes = dst.Path.Notes
	for i := range dst.Len() {
		lane := dst.Swizzle.At(i)
		args := []ir.Operand{result.Lanes(ir.Pick(lane))}
		for _, o := range in.Args[1:] {
			if o.Len() > 1 {
				o = o.Lane(lane)
			}
			args = append(args, o)
		}
		ir.Before(in).Do(in.Op, args...)
	}
	in.Op, in.Args = ir.SM4Mov, []ir.Operand{dst, result.Lanes(ir.Identity(ir.MaxLanes))}
}
