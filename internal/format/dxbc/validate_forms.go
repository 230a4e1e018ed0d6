package dxbc

import "github.com/hlslpipe/hlslpipe/ir"

// forbiddenForm says what the specification demands of an instruction that has a form which it forbids.
// The first release wrote each of these, and IR that it saved must still assemble, so they are only warned of.
func (c *contentChecker) forbiddenForm(in *ir.Instr) string {
	isModel4 := c.unit.Target.Major < 5
	switch {
	case in.Op == ir.SM4IShl, in.Op == ir.SM4IShr, in.Op == ir.SM4UShr:
		if isModel4 && in.Args[2].Len() > 1 {
			return "before shader model 5, the count must be one lane"
		}
	case in.Op == ir.SM4CheckAccessMapped:
		if in.Args[0].Len() > 1 {
			return "the result must be one lane"
		}
	case in.Op >= ir.SM4ImmAtomicAlloc && in.Op <= ir.SM4ImmAtomicUMin:
		if in.Args[0].Path.File == ir.SM4Null {
			return "the result must have a register"
		}
	case in.Op == ir.SM4StoreStructured && isModel4 && in.Args[0].Path.File == ir.SM4Shared:
		if element := in.Args[1].Path; element == nil || element.File != ir.SM4ThreadIndex || in.Args[2].Const == nil {
			return "before shader model 5, the element must be vThreadIDInGroupFlattened, and the offset a literal"
		}
	}
	for i, o := range in.Args {
		if o.Path == nil || fileFormOf(o.Path.File).access&declaredIn == 0 {
			continue
		}
		r := registerOf(o.Path)
		switch {
		case !isFixed(o.Path) && !c.ranged[r]:
			return "the literal part of an index must lie within a dcl_indexrange"
		case c.flat[r] && operandsOf(in.Op, c.unit.Target).at(i) == interpolant:
			return "the input must be interpolated"
		}
	}
	return ""
}

// recordInput notes what a declaration says of an input, besides its lanes.
func (c *contentChecker) recordInput(in *ir.Instr) {
	switch {
	case in.Op == ir.SM4DclIndexRange:
		r := registerOf(in.Args[0].Path)
		for i := range int(word(in.Args[1])) {
			c.ranged[register{r.file, r.index + i}] = true
		}
	case in.Op >= ir.SM4DclInputPS && in.Op <= ir.SM4DclInputPSSIV:
		c.flat[registerOf(in.Args[0].Path)] = in.Attr().Interpolate == ir.SM4Constant
	}
}
