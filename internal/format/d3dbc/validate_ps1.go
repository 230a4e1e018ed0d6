package d3dbc

import (
	"math/bits"
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

// pixel1 checks ps_1_x, whose rules have little in common with those of the other profiles. A shader is
// a block of texture instructions and then one of arithmetic. ps_1_4 may have two such phases.
type pixel1 struct {
	*validator
	is14 bool
	// previous is the instruction before this one in its phase.
	previous *instruction
	// awaitsPhase holds in the first of two phases, and isSecondPhase in the other.
	awaitsPhase, isSecondPhase bool
	// stages has a bit for each register that a texture instruction of this phase has named.
	stages uint
	// loaded has a bit for each register that one has written, and dependent for those that took a dependent read.
	loaded, dependent             uint
	arithmeticSlots, textureSlots int
	hasArithmetic, hasBem         bool
	divisionsByZ                  int
	// spent marks the registers that cannot be named again, and bumps those that only texbem may still read.
	spent, bumps map[address]bool
	// saturated holds the lanes that were last written with _sat.
	saturated map[address]ir.Mask
	// coordinates holds the swizzle with which ps_1_4 reads each t register.
	coordinates map[address]ir.Swizzle
	// pads holds the rows so far of an unfinished texm3x2 or texm3x3.
	pads []*instruction
}

const pixel1ArithmeticSlots = 8

func (v *validator) checkPixel1() {
	p := &pixel1{
		validator: v, is14: v.Model() == 14,
		spent: map[address]bool{}, bumps: map[address]bool{},
		saturated: map[address]ir.Mask{}, coordinates: map[address]ir.Swizzle{},
	}
	p.awaitsPhase = slices.ContainsFunc(v.code, func(in instruction) bool { return in.Op == ir.SM1Phase })
	v.each(p.checkInstruction)
	v.require(len(p.pads) == 0, "a texm sequence has no end")
	v.require(v.written[ir.SM1Temp][0] == maskXYZW, "a pixel shader must write all four lanes of r0")
}

func (p *pixel1) checkInstruction() {
	in := p.in
	p.require(!in.attrs.Partial && !in.attrs.AtCentroid, "ps_1_x has neither _pp nor _centroid")
	p.require(!in.attrs.CoIssue || in.kind == target.ArithmeticOp, "only arithmetic can be paired")
	p.require(in.attrs.Shift == 0 || in.kind == target.ArithmeticOp, "only arithmetic can shift its result")
	p.checkMatrixRows()
	switch {
	case in.kind == target.SetupOp:
		return
	case in.Op == ir.SM1Phase:
		p.beginPhase()
		return
	case in.kind == target.TextureOp:
		p.checkTexture()
	default:
		p.checkArithmetic()
	}
	p.checkReads()
	p.arithmeticSlots += p.slots()
	if p.arithmeticSlots > pixel1ArithmeticSlots {
		p.fail(diag.ArithmeticSlots, "%v has %d arithmetic instruction slots", p.Target, pixel1ArithmeticSlots)
	}
	// Both instructions of a pair read before either writes.
	if in.attrs.CoIssue {
		p.write(p.previous)
	}
	if !in.leadsPair() {
		p.write(in)
	}
	p.previous = in
}

func (in *instruction) leadsPair() bool {
	next := in.Next()
	return next != nil && next.Attr().CoIssue
}

func (p *pixel1) write(in *instruction) {
	dst := in.dst
	switch in.Op {
	case ir.SM1Nop, ir.SM1TexKill, ir.SM1TexM3x2Pad, ir.SM1TexM3x3Pad:
	case ir.SM1TexDepth, ir.SM1TexM3x2Depth:
		p.spent[dst.address] = true
	case ir.SM1TexCoord:
		p.written[dst.file][dst.index] = dst.mask
	default:
		p.written[dst.file][dst.index] |= dst.mask
		delete(p.bumps, dst.address)
		p.saturated[dst.address] &^= dst.mask
		if in.Saturate {
			p.saturated[dst.address] |= dst.mask
		}
	}
}

// slots returns the arithmetic slots of the instruction.
func (p *pixel1) slots() int {
	switch op := p.in.Op; {
	case op == ir.SM1Nop:
		return 0
	case op == ir.SM1TexBemL:
		return 1
	case (op == ir.SM1Cmp || op == ir.SM1Dp4) && !p.is14 && !p.in.attrs.CoIssue:
		return 2
	}
	arithmetic, _ := p.Slots(p.in.Instr)
	return arithmetic
}

func (p *pixel1) beginPhase() {
	p.require(p.awaitsPhase, "a shader has two phases at most")
	p.awaitsPhase, p.isSecondPhase, p.hasArithmetic, p.previous = false, true, false, nil
	p.stages, p.loaded, p.arithmeticSlots, p.textureSlots = 0, 0, 0, 0
	for i := range p.Temps {
		p.written[ir.SM1Temp][i] &^= maskW // alpha does not survive
	}
}

// checkMatrixRows wants the rows of a texm3x2 or texm3x3 together, in consecutive stages and with one source.
func (p *pixel1) checkMatrixRows() {
	in := p.in
	pad, rows := in.Op, 0
	switch in.Op {
	case ir.SM1TexM3x2Pad, ir.SM1TexM3x2Tex, ir.SM1TexM3x2Depth:
		pad, rows = ir.SM1TexM3x2Pad, 2
	case ir.SM1TexM3x3Pad, ir.SM1TexM3x3Tex, ir.SM1TexM3x3Spec, ir.SM1TexM3x3VSpec, ir.SM1TexM3x3:
		pad, rows = ir.SM1TexM3x3Pad, 3
	}
	if len(p.pads) > 0 {
		last := p.pads[len(p.pads)-1]
		p.require(last.Op == pad, "the texm sequence before this is not finished")
		p.require(in.dst.index == last.dst.index+1, "the rows of a texm sequence write consecutive registers")
	}
	if rows == 0 {
		return
	}
	p.require((in.Op != pad) == (len(p.pads) == rows-1), "texm3x2 follows one pad, and texm3x3 two")
	p.pads = append(p.pads, in)
	if in.Op != pad {
		p.pads = nil
	}
}

// stage returns the register that names a texture instruction's stage.
func (in *instruction) stage() register {
	if in.Op == ir.SM1TexKill {
		return in.sources[0]
	}
	return in.dst
}

func (p *pixel1) checkTexture() {
	in, stage := p.in, p.in.stage()
	p.require(!p.hasArithmetic, "texture instructions come before arithmetic")
	p.require(!in.Saturate, "the instruction cannot saturate")
	if p.is14 {
		p.checkTexture14()
	} else {
		p.checkTexture11()
	}
	if p.is14 && stage.file == ir.SM1Texture { // a texkill, which then takes no stage
		return
	}
	p.requireOf(stage, p.stages>>stage.index&1 == 0, "names a stage that is already in use")
	p.stages |= 1 << stage.index
	if in.Op != ir.SM1TexKill {
		p.loaded |= 1 << stage.index
	}
}

func (p *pixel1) checkTexture11() {
	in, stage := p.in, p.in.stage()
	p.requireOf(stage, stage.file == ir.SM1Texture && stage.mask == maskXYZW, "must be a whole t register")
	p.requireOf(stage, p.stages>>stage.index <= 1, "is out of order: the stages ascend")
	if in.Op == ir.SM1TexKill {
		return
	}
	for i, r := range in.sources {
		p.requireOf(r, r.swizzle == ir.Identity(4) && r.mod == 0, "takes no swizzle or negation in a texture instruction")
		if i == 1 {
			p.requireOf(r, r.file == ir.SM1Const && r.adjust == ir.NoAdjust, "must be a constant register without a modifier")
			continue
		}
		takesSigned := !in.isBump() && in.Op != ir.SM1TexReg2AR && in.Op != ir.SM1TexReg2GB
		p.requireOf(r, r.file == ir.SM1Texture, "must be a t register")
		p.requireOf(r, p.dependent>>r.index&1 == 0, "comes from a dependent read, and so cannot lead to another")
		if in.Op != ir.SM1TexDp3 && in.Op != ir.SM1TexM3x3 {
			p.dependent |= 1 << stage.index
		}
		p.requireOf(r, r.adjust == ir.NoAdjust || (r.adjust == ir.AdjustSigned && takesSigned), "cannot have this modifier")
	}
}

func (in *instruction) isBump() bool { return in.Op == ir.SM1TexBem || in.Op == ir.SM1TexBemL }

func (p *pixel1) checkTexture14() {
	in, stage := p.in, p.in.stage()
	p.requireOf(stage, stage.file == ir.SM1Temp || (stage.file == ir.SM1Texture && in.Op == ir.SM1TexKill), "must be a temporary register")
	if in.Op != ir.SM1TexCoord {
		p.requireOf(stage, stage.mask == maskXYZW, "takes no mask")
	}
	p.textureSlots++
	if p.textureSlots > p.TexCoords {
		p.fail(diag.TextureSlots, "a phase has %d texture instruction slots", p.TexCoords)
	}
	for _, r := range in.sources {
		p.requireOf(r, r.file != ir.SM1Temp || p.loaded>>r.index&1 == 0, "was written in this phase, and a dependent read needs the next")
	}
	switch in.Op {
	case ir.SM1TexDepth:
		p.requireOf(stage, stage.index == 5 && !p.awaitsPhase, "must be r5, in the last phase")
		p.checkRead(stage.address, maskXY)
		return
	case ir.SM1TexKill:
		p.require(!p.awaitsPhase, "it belongs in the last phase")
		return
	}
	r := in.sources[0]
	xyz, xyw := r.swizzle == ir.Identity(4) || r.swizzle == ir.Pick(0, 1, 2, 2), r.swizzle == ir.Pick(0, 1, 3, 3)
	p.requireOf(r, r.mod == 0, "cannot be negated here")
	if r.file == ir.SM1Temp && in.Op == ir.SM1TexLd {
		p.requireOf(r, xyz && (r.adjust == ir.NoAdjust || r.adjust == ir.AdjustDivideZ), "is read as .xyz, with no modifier but _dz")
		if r.adjust == ir.AdjustDivideZ {
			p.divisionsByZ++
		}
		p.require(p.divisionsByZ <= 2, "a shader has _dz twice at most")
		return
	}
	p.requireOf(r, r.file == ir.SM1Texture, "must be a texture coordinate")
	p.requireOf(r, (r.adjust == ir.NoAdjust && (xyz || xyw)) || (r.adjust == ir.AdjustDivideW && xyw), "is read as .xyz, .xyw or _dw.xyw")
	lanes := r.swizzle.Then(ir.Identity(3))
	earlier, isRead := p.coordinates[r.address]
	p.requireOf(r, !isRead || earlier == lanes, "was read with another swizzle before")
	p.coordinates[r.address] = lanes
	if in.Op == ir.SM1TexCoord {
		p.requireOf(stage, (stage.mask == maskXY) == (r.adjust == ir.AdjustDivideW) && stage.mask|maskZ == maskXYZ, "takes the mask .xyz, or .xy with _dw")
	}
}

func (p *pixel1) checkArithmetic() {
	in, dst := p.in, p.in.dst
	if in.attrs.CoIssue {
		p.checkPair()
	}
	if in.Op == ir.SM1Nop {
		return
	}
	p.hasArithmetic = true
	for _, r := range in.sources {
		p.checkArithmeticSource(r)
	}
	p.checkPorts()
	if in.Op == ir.SM1Lrp && !p.is14 {
		r := in.sources[0]
		p.requireOf(r, r.mod == 0 && (r.adjust == ir.NoAdjust || r.adjust == ir.AdjustComplement), "takes no modifier but 1-")
	}
	if p.is14 {
		p.requireOf(dst, dst.file == ir.SM1Temp, "must be a temporary register")
		if in.Op == ir.SM1Bem {
			p.require(!p.isSecondPhase && !p.hasBem && dst.mask == maskXY, "bem stands once, in the first phase, with the mask .xy")
			p.requireOf(in.sources[1], in.sources[1].file == ir.SM1Temp, "must be a temporary register")
			p.hasBem = true
		}
		return
	}
	p.requireOf(dst, dst.file == ir.SM1Temp || dst.file == ir.SM1Texture, "must be an r or t register")
	p.requireOf(dst, dst.mask == maskW || dst.mask|maskW == maskXYZW, "takes the mask .xyz, .w or none")
	p.require(in.attrs.Shift >= -1 && in.attrs.Shift <= 2, "the shift must be _d2, _x2 or _x4 before ps_1_4")
	switch in.Op {
	case ir.SM1Dp3:
		p.require(dst.mask != maskW, "the mask must be .xyz or .xyzw")
	case ir.SM1Cnd:
		r := in.sources[0]
		isAlpha := r.address == address{file: ir.SM1Temp} && r.swizzle == ir.Pick(3, 3, 3, 3)
		p.require(isAlpha && r.mod == 0 && r.adjust == ir.NoAdjust, "the condition must be r0.w before ps_1_4")
	case ir.SM1Cmp, ir.SM1Dp4:
		p.require(!slices.ContainsFunc(in.sources, func(r register) bool { return r.address == dst.address }), "the destination cannot be a source")
	}
}

func (p *pixel1) checkArithmeticSource(r register) {
	isModified := r.mod != 0 || r.adjust != ir.NoAdjust
	p.requireOf(r, r.file != ir.SM1Const || !isModified, "is a constant, which takes no modifier in ps_1_x")
	p.requireOf(r, r.mod&^ir.NegMod == 0 && r.adjust <= ir.AdjustDouble && (r.adjust != ir.AdjustDouble || p.is14), "cannot have this modifier")
	isWhole := r.swizzle == ir.Identity(4)
	if p.is14 {
		p.requireOf(r, r.file != ir.SM1Texture, "can only be read by a texture instruction in ps_1_4")
		p.requireOf(r, r.file != ir.SM1Input || !p.awaitsPhase, "can only be read in the last phase")
		p.requireOf(r, isWhole || r.isReplicated(), "must be whole, or replicate one lane")
		return
	}
	isBlueForAlpha := r.swizzle == ir.Pick(2, 2, 2, 2) && p.in.dst.mask == maskW
	p.requireOf(r, isWhole || r.swizzle == ir.Pick(3, 3, 3, 3) || isBlueForAlpha, "may only have the swizzle .w, or .z if the mask is .w")
}

// checkPorts limits how many registers of each file are read at once.
func (p *pixel1) checkPorts() {
	var read [fileCount]uint
	for _, r := range p.in.sources {
		read[r.file] |= 1 << r.index
		limit := 2
		if r.file == ir.SM1Temp || (r.file == ir.SM1Texture && p.Model() > 11) {
			limit = 3
		}
		p.requireOf(r, bits.OnesCount(read[r.file]) <= limit, "is one register too many of its kind to read at once")
	}
}

// checkPair wants one instruction for the colour and one for alpha.
func (p *pixel1) checkPair() {
	first, second := p.previous, p.in
	p.require(first != nil && first.kind == target.ArithmeticOp && !first.attrs.CoIssue, "there is no single arithmetic instruction to pair with")
	for _, in := range []*instruction{first, second} {
		takesBoth := in.Op == ir.SM1Dp4 || in.Op == ir.SM1Bem || (in.Op == ir.SM1Dp3 && in.dst.mask&maskW != 0)
		p.require(in.Op != ir.SM1Nop && !takesBoth, "nop, dp4, bem and a dp3 that writes alpha cannot be paired")
	}
	a, b := first.dst.mask, second.dst.mask
	p.require(a&b == 0 && (a == maskW || b == maskW), "one of a pair writes alpha alone, and the other no alpha")
}

func (p *pixel1) checkReads() {
	in := p.in
	p.requireOf(in.dst, !p.spent[in.dst.address], "has gone to the depth buffer")
	for i, r := range in.sources {
		holdsValue := r.file == ir.SM1Temp || (r.file == ir.SM1Texture && !p.is14 && in.Op != ir.SM1TexKill)
		if !holdsValue {
			continue
		}
		p.requireOf(r, !p.spent[r.address], "has gone to the depth buffer")
		mayReadBump := in.isBump() || (in.kind == target.ArithmeticOp && p.lanesRead(i) != maskXYZW)
		p.requireOf(r, !p.bumps[r.address] || mayReadBump, "was read by texbem, so only another texbem may read it")
		p.requireOf(r, r.mod == 0 || p.Model() > 11 || p.saturated[r.address]&p.lanesRead(i) == 0, "was written with _sat, so ps_1_1 cannot negate it")
		if missing := p.lanesRead(i) &^ p.written[r.file][r.index]; missing != 0 {
			p.fail(diag.RegisterNotWritten, "%v.%v is read before it is written", r.address, missing.Swizzle())
		}
		if in.isBump() {
			p.bumps[r.address] = true
		}
	}
}

// lanesRead returns the lanes of the register behind source i that the result depends on.
func (p *pixel1) lanesRead(i int) ir.Mask {
	in := p.in
	positions := in.dst.mask
	switch {
	case in.kind == target.TextureOp:
		positions = maskXYZ
	case in.Op == ir.SM1Bem:
		positions = maskXY
	case in.reads[i] != 0:
		positions = in.reads[i]
	}
	return in.sources[i].swizzle.Then(positions.Swizzle()).Mask()
}
