package dxbc

import (
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/ir"
)

// contentChecker looks at what the registers of a well-formed program hold, a phase at a time.
// It does not follow the flow: a lane counts as written if any instruction writes it.
type contentChecker struct {
	unit *ir.Unit
	log  *diag.Log
	// lanes has those that an input declares, and those that the code writes of any other register.
	lanes map[register]ir.Mask
	dims  map[register]ir.Dim
	inputForms
	// hasWildOutputs is set by a write to an output with a dynamic index.
	hasWildOutputs bool
}

// checkContents logs every fault that it finds, as none of them hides another.
func checkContents(u *ir.Unit, log *diag.Log) {
	c := contentChecker{unit: u, log: log, dims: map[register]ir.Dim{}}
	start := u.Entry().Body.First()
	for in := range u.Entry().Body.All() {
		if in != start && isPhase(in.Op) {
			c.phase(start, in)
			start = in
		}
	}
	c.phase(start, nil)
}

func (c *contentChecker) phase(start, end *ir.Instr) {
	c.lanes, c.hasWildOutputs = map[register]ir.Mask{}, false
	c.inputForms = newInputForms()
	var last *ir.Instr
	hasCalls, hasLabels := false, false
	for in := start; in != end; in = in.Next() {
		c.record(in)
		c.recordInput(in)
		hasCalls, hasLabels = hasCalls || in.Op == ir.SM4FCall, hasLabels || in.Op == ir.SM4Label
		if in.Op != ir.SM4CustomData {
			last = in
		}
	}
	// A hull shader's function bodies follow its last phase, but may belong to any.
	isWhole := c.unit.Target.Stage != ir.Hull || (!hasCalls && !hasLabels)
	for in := start; in != end && isWhole; in = in.Next() {
		if in.Op.Is(ir.Declaration) {
			c.checkOutput(in)
		} else {
			c.checkReads(in)
		}
	}
	switch {
	case last == nil:
		c.log.Errorf(diag.NoCode, c.unit.EntryPos(), "the code must end in ret")
	case last.Op != ir.SM4Ret && start.Op != ir.SM4HSDecls:
		c.log.Errorf(diag.NoCode, posOf(last, c.unit), "%s: the code must end in ret", mnemonic(last.Op))
	}
}

func (c *contentChecker) record(in *ir.Instr) {
	list := operandsOf(in.Op, c.unit.Target)
	for i, o := range in.Args {
		switch k := list.at(i); {
		case k.in(newResource, newUAV):
			c.dims[registerOf(o.Path)] = declaredDim(in)
		case k == destination && o.Path.File == ir.SM4Output && !isFixed(o.Path):
			c.hasWildOutputs = true
		case k.in(newInput, destination):
			c.lanes[registerOf(o.Path)] |= o.Swizzle.Mask()
		}
	}
}

// isFixed reports whether a path names one known register.
func isFixed(p *ir.Path) bool { return position(p) < 0 || p.Index[position(p)].IsConst() }

func (c *contentChecker) checkOutput(in *ir.Instr) {
	if len(in.Args) == 0 || operandsOf(in.Op, c.unit.Target).at(0) != newOutput || c.hasWildOutputs {
		return
	}
	o := in.Args[0]
	written, isWritten := c.lanes[registerOf(o.Path)]
	switch missing := o.Swizzle.Mask() &^ written; {
	case fileFormOf(o.Path.File).scalar && !isWritten:
		c.log.Warnf(diag.NoCode, posOf(in, c.unit), "nothing writes %s", registerName(o.Path))
	case !fileFormOf(o.Path.File).scalar && missing != 0:
		c.log.Warnf(diag.NoCode, posOf(in, c.unit), "nothing writes %s.%v", registerName(o.Path), missing.Swizzle())
	}
}

func (c *contentChecker) checkReads(in *ir.Instr) {
	if demand := c.forbiddenForm(in); demand != "" {
		c.log.Errorf(diag.NoCode, posOf(in, c.unit), "%s: %s", mnemonic(in.Op), demand)
	}
	if storesToOtherThread(in, c.unit.Target) {
		c.log.Warnf(diag.NoCode, posOf(in, c.unit),
			"%s: before shader model 5, the element must be vThreadIDInGroupFlattened, and the offset a literal", mnemonic(in.Op))
	}
	list := operandsOf(in.Op, c.unit.Target)
	for i, o := range in.Args {
		switch list.at(i) {
		case source, interpolant:
			c.checkRead(in, o, c.positionsRead(in, list, i))
		case scalarSource:
			c.checkRead(in, o, ir.FirstLanes(1))
		default:
			c.checkRead(in, o, 0)
		}
	}
}

// checkRead checks the lanes at some positions of an operand's swizzle, and the operand's indices.
func (c *contentChecker) checkRead(in *ir.Instr, o ir.Operand, positions ir.Mask) {
	p := o.Path
	if p == nil {
		return
	}
	for _, x := range p.Index {
		c.checkRead(in, x.Dynamic, ir.FirstLanes(1))
	}
	form := fileFormOf(p.File)
	isInput := form.access&declaredIn != 0 && !form.scalar
	if positions == 0 || (!isInput && p.File != ir.SM4Temp) || !isFixed(p) {
		return
	}
	read := o.Swizzle.Mask()
	if o.Len() > 1 {
		read = o.Swizzle.Then(positions.Swizzle()).Mask()
	}
	missing := read &^ c.lanes[registerOf(p)]
	switch pos := posOf(in, c.unit); {
	case missing == 0:
	case isInput:
		c.log.Errorf(diag.NoCode, pos, "%s: it reads %s.%v, which is not declared", mnemonic(in.Op), registerName(p), missing.Swizzle())
	default:
		c.log.Warnf(diag.NoCode, pos, "%s: it reads %s.%v, which nothing writes", mnemonic(in.Op), registerName(p), missing.Swizzle())
	}
}

// positionsRead returns the positions in the swizzle of operand i whose lanes surely count.
func (c *contentChecker) positionsRead(in *ir.Instr, list operandList, i int) (positions ir.Mask) {
	info, at := in.Op.Info(), list.find(texture, typedUAV, storeTarget, atomicTarget)
	switch {
	case in.Op == ir.SM4Dp2, in.Op == ir.SM4Dp3, in.Op == ir.SM4Dp4:
		return ir.FirstLanes(2 + int(in.Op-ir.SM4Dp2))
	case info.To != ir.NoScalar && (info.On == ir.F64 || info.To == ir.F64), in.Op == ir.SM4DMovC && i == 1:
		return ir.FirstLanes(1) // the lanes of the source and of the result do not line up
	case in.Op.Is(ir.PerLane), list.at(i) == interpolant:
		for _, o := range in.Args[:info.Dsts] {
			positions |= o.Swizzle.Mask()
		}
		return positions
	case at < 0 || !isFixed(in.Args[at].Path):
		return 0
	case in.Op == ir.SM4StoreRaw, in.Op == ir.SM4StoreStructured:
		return in.Args[0].Swizzle.Mask()
	case i == info.Dsts && in.Op != ir.SM4Lod:
		return ir.FirstLanes(max(c.dims[registerOf(in.Args[at].Path)].Coords(), 1))
	}
	return ir.FirstLanes(1)
}
