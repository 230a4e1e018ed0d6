package target

import "github.com/hlslpipe/hlslpipe/ir"

// OpKind sorts the instructions of Direct3D 9.
type OpKind uint8

// The kinds.
const (
	ArithmeticOp OpKind = iota
	TextureOp
	FlowOp
	SetupOp // a declaration or a definition
)

// KindOf returns the kind of a Direct3D 9 instruction. Any other op counts as arithmetic.
func KindOf(op ir.Op) OpKind { return rowOf(op).kind }

// HasOp reports whether a Direct3D 9 profile has an instruction.
func (p *Profile) HasOp(op ir.Op) bool {
	row := rowOf(op)
	in := row.pixel
	if p.Stage == ir.Vertex {
		in = row.vertex
	}
	has := [...]bool{
		nothing:     true,
		gradients:   p.Gradients,
		predication: p.Predication,
		staticFlow:  p.StaticFlow || p.AssemblyFlow,
		dynamicFlow: p.DynamicFlow || p.AssemblyFlow,
	}
	return in.has(p.Model()) && has[row.needs]
}

// Slots returns the instruction slots that a Direct3D 9 instruction takes of the profile's limits.
// A predicate takes one more.
func (p *Profile) Slots(in *ir.Instr) (arithmetic, texture int) {
	arithmetic, texture = p.opSlots(in)
	if in.Attr().Predicate != [ir.MaxLanes]ir.Mask{} {
		arithmetic++
	}
	return arithmetic, texture
}

func (p *Profile) opSlots(in *ir.Instr) (arithmetic, texture int) {
	op, row := in.Op, rowOf(in.Op)
	isVertex1 := p.Stage == ir.Vertex && p.Major == 1
	switch {
	case in.Attr().CoIssue:
		return 0, 0
	case isVertex1 && (op == ir.SM1Exp || op == ir.SM1Log):
		return p.LogSlots(), 0
	case isVertex1 && op == ir.SM1Frc:
		return 3, 0
	case p.Major == 1 && (op == ir.SM1Lit || op == ir.SM1Lrp):
		return 1, 0
	case op == ir.SM1TexLdD:
		return int(row.slots) - 1, 1
	case row.kind == TextureOp && (op != ir.SM1TexKill || p.Major < 3):
		return 0, int(row.slots)
	}
	return int(row.slots), 0
}

// opRow says where a Direct3D 9 instruction exists, and what it costs.
type opRow struct {
	vertex, pixel models
	needs         need
	kind          OpKind
	slots         uint8
}

// need is a feature that an instruction needs besides its shader model.
type need uint8

const (
	nothing need = iota
	gradients
	predication
	staticFlow
	dynamicFlow
)

// models is a range of shader models, each times ten. The zero value is empty.
type models struct{ first, last uint8 }

func (m models) has(model int) bool {
	return model >= int(m.first) && model <= int(m.last) && m.last > 0
}

var (
	always = models{10, 30}
	from2  = models{20, 30}
	from3  = models{30, 30}
	until3 = models{10, 13}
)

const first = ir.FirstSM1Op

// noRow stands for the ops of other sets.
var noRow opRow

func rowOf(op ir.Op) *opRow {
	if op < first || int(op-first) >= len(opRows) {
		return &noRow
	}
	return &opRows[op-first]
}

var opRows = [...]opRow{
	ir.SM1Nop - first:    {vertex: always, pixel: always, slots: 1},
	ir.SM1Mov - first:    {vertex: always, pixel: always, slots: 1},
	ir.SM1Add - first:    {vertex: always, pixel: always, slots: 1},
	ir.SM1Sub - first:    {vertex: always, pixel: always, slots: 1},
	ir.SM1Mad - first:    {vertex: always, pixel: always, slots: 1},
	ir.SM1Mul - first:    {vertex: always, pixel: always, slots: 1},
	ir.SM1Rcp - first:    {vertex: always, pixel: from2, slots: 1},
	ir.SM1Rsq - first:    {vertex: always, pixel: from2, slots: 1},
	ir.SM1Exp - first:    {vertex: always, pixel: from2, slots: 1},
	ir.SM1Log - first:    {vertex: always, pixel: from2, slots: 1},
	ir.SM1ExpP - first:   {vertex: always, slots: 1},
	ir.SM1LogP - first:   {vertex: always, slots: 1},
	ir.SM1Pow - first:    {vertex: from2, pixel: from2, slots: 3},
	ir.SM1SinCos - first: {vertex: from2, pixel: from2, slots: 8},
	ir.SM1Dp2Add - first: {pixel: from2, slots: 2},
	ir.SM1Dp3 - first:    {vertex: always, pixel: always, slots: 1},
	ir.SM1Dp4 - first:    {vertex: always, pixel: models{12, 30}, slots: 1},
	ir.SM1Min - first:    {vertex: always, pixel: from2, slots: 1},
	ir.SM1Max - first:    {vertex: always, pixel: from2, slots: 1},
	ir.SM1Slt - first:    {vertex: always, slots: 1},
	ir.SM1Sge - first:    {vertex: always, slots: 1},
	ir.SM1Lit - first:    {vertex: always, slots: 3},
	ir.SM1Dst - first:    {vertex: always, slots: 1},
	ir.SM1Lrp - first:    {vertex: from2, pixel: always, slots: 2},
	ir.SM1Frc - first:    {vertex: always, pixel: from2, slots: 1},
	ir.SM1Crs - first:    {vertex: from2, pixel: from2, slots: 2},
	ir.SM1Sgn - first:    {vertex: from2, slots: 3},
	ir.SM1Abs - first:    {vertex: from2, pixel: from2, slots: 1},
	ir.SM1Nrm - first:    {vertex: from2, pixel: from2, slots: 3},
	ir.SM1MovA - first:   {vertex: from2, slots: 1},
	ir.SM1Cmp - first:    {pixel: models{12, 30}, slots: 1},
	ir.SM1Cnd - first:    {pixel: models{10, 14}, slots: 1},
	ir.SM1Bem - first:    {pixel: models{14, 14}, slots: 2},
	ir.SM1Dsx - first:    {pixel: from2, needs: gradients, slots: 2},
	ir.SM1Dsy - first:    {pixel: from2, needs: gradients, slots: 2},
	ir.SM1SetP - first:   {vertex: from2, pixel: from2, needs: predication, slots: 1},

	ir.SM1M4x4 - first: {vertex: always, pixel: from2, slots: 4},
	ir.SM1M4x3 - first: {vertex: always, pixel: from2, slots: 3},
	ir.SM1M3x4 - first: {vertex: always, pixel: from2, slots: 4},
	ir.SM1M3x3 - first: {vertex: always, pixel: from2, slots: 3},
	ir.SM1M3x2 - first: {vertex: always, pixel: from2, slots: 2},

	ir.SM1Call - first:    {vertex: from2, pixel: from2, needs: staticFlow, kind: FlowOp, slots: 2},
	ir.SM1CallNZ - first:  {vertex: from2, pixel: from2, needs: staticFlow, kind: FlowOp, slots: 3},
	ir.SM1Label - first:   {vertex: from2, pixel: from2, needs: staticFlow, kind: FlowOp},
	ir.SM1Ret - first:     {vertex: from2, pixel: from2, needs: staticFlow, kind: FlowOp, slots: 1},
	ir.SM1Loop - first:    {vertex: from2, pixel: from3, needs: staticFlow, kind: FlowOp, slots: 3},
	ir.SM1EndLoop - first: {vertex: from2, pixel: from3, needs: staticFlow, kind: FlowOp, slots: 2},
	ir.SM1Rep - first:     {vertex: from2, pixel: from2, needs: staticFlow, kind: FlowOp, slots: 3},
	ir.SM1EndRep - first:  {vertex: from2, pixel: from2, needs: staticFlow, kind: FlowOp, slots: 2},
	ir.SM1If - first:      {vertex: from2, pixel: from2, needs: staticFlow, kind: FlowOp, slots: 3},
	ir.SM1Else - first:    {vertex: from2, pixel: from2, needs: staticFlow, kind: FlowOp, slots: 1},
	ir.SM1EndIf - first:   {vertex: from2, pixel: from2, needs: staticFlow, kind: FlowOp, slots: 1},
	ir.SM1IfC - first:     {vertex: from2, pixel: from2, needs: dynamicFlow, kind: FlowOp, slots: 3},
	ir.SM1Break - first:   {vertex: from2, pixel: from2, needs: dynamicFlow, kind: FlowOp, slots: 1},
	ir.SM1BreakC - first:  {vertex: from2, pixel: from2, needs: dynamicFlow, kind: FlowOp, slots: 3},
	ir.SM1BreakP - first:  {vertex: from2, pixel: from2, needs: dynamicFlow, kind: FlowOp, slots: 3},

	ir.SM1Dcl - first:   {vertex: always, pixel: from2, kind: SetupOp},
	ir.SM1Def - first:   {vertex: always, pixel: always, kind: SetupOp},
	ir.SM1DefB - first:  {vertex: from2, pixel: from2, needs: staticFlow, kind: SetupOp},
	ir.SM1DefI - first:  {vertex: from2, pixel: from2, needs: staticFlow, kind: SetupOp},
	ir.SM1Phase - first: {pixel: models{14, 14}, kind: FlowOp},

	ir.SM1TexLd - first:        {pixel: always, kind: TextureOp, slots: 1},
	ir.SM1TexKill - first:      {pixel: always, kind: TextureOp, slots: 1},
	ir.SM1TexLdD - first:       {pixel: from2, needs: gradients, kind: TextureOp, slots: 3},
	ir.SM1TexLdL - first:       {vertex: from3, pixel: from3, kind: TextureOp, slots: 2},
	ir.SM1TexCoord - first:     {pixel: models{10, 14}, kind: TextureOp, slots: 1},
	ir.SM1TexDepth - first:     {pixel: models{14, 14}, kind: TextureOp, slots: 1},
	ir.SM1TexBem - first:       {pixel: until3, kind: TextureOp, slots: 1},
	ir.SM1TexBemL - first:      {pixel: until3, kind: TextureOp, slots: 2},
	ir.SM1TexReg2AR - first:    {pixel: until3, kind: TextureOp, slots: 1},
	ir.SM1TexReg2GB - first:    {pixel: until3, kind: TextureOp, slots: 1},
	ir.SM1TexM3x2Pad - first:   {pixel: until3, kind: TextureOp, slots: 1},
	ir.SM1TexM3x2Tex - first:   {pixel: until3, kind: TextureOp, slots: 1},
	ir.SM1TexM3x3Pad - first:   {pixel: until3, kind: TextureOp, slots: 1},
	ir.SM1TexM3x3Tex - first:   {pixel: until3, kind: TextureOp, slots: 1},
	ir.SM1TexM3x3Spec - first:  {pixel: until3, kind: TextureOp, slots: 1},
	ir.SM1TexM3x3VSpec - first: {pixel: until3, kind: TextureOp, slots: 1},
	ir.SM1TexReg2RGB - first:   {pixel: models{12, 13}, kind: TextureOp, slots: 1},
	ir.SM1TexDp3Tex - first:    {pixel: models{12, 13}, kind: TextureOp, slots: 1},
	ir.SM1TexDp3 - first:       {pixel: models{12, 13}, kind: TextureOp, slots: 1},
	ir.SM1TexM3x3 - first:      {pixel: models{12, 13}, kind: TextureOp, slots: 1},
	ir.SM1TexM3x2Depth - first: {pixel: models{13, 13}, kind: TextureOp, slots: 1},
}
