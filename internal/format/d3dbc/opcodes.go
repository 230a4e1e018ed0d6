// Package d3dbc reads, validates, writes and lists Direct3D 9 shader bytecode: shader models 1 to 3.
package d3dbc

import "github.com/hlslpipe/hlslpipe/ir"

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

type opKind uint8

const (
	arithmeticOp opKind = iota
	textureOp
	flowOp
	setupOp
)

// opRow is what the format knows of an op beyond ir's table.
type opRow struct {
	vertex, pixel models
	needs         Features
	kind          opKind
	slots         uint8
	// reads lists, for each source, the positions of its swizzle that count.
	// Zero means those of the write mask.
	reads [4]ir.Mask
	// scalars marks the sources that must replicate one lane, the first in the lowest bit.
	scalars uint8
	// rows counts the registers of a matrix op's second source.
	rows uint8
}

// Write masks.
const (
	maskX ir.Mask = 1 << iota
	maskY
	maskZ
	maskW
	maskXY   = maskX | maskY
	maskXYZ  = maskXY | maskZ
	maskXYZW = maskXYZ | maskW
)

type reads = [4]ir.Mask

const first = ir.FirstSM1Op

var opRows = [...]opRow{
	ir.SM1Nop - first:    {vertex: always, pixel: always, slots: 1},
	ir.SM1Mov - first:    {vertex: always, pixel: always, slots: 1},
	ir.SM1Add - first:    {vertex: always, pixel: always, slots: 1},
	ir.SM1Sub - first:    {vertex: always, pixel: always, slots: 1},
	ir.SM1Mad - first:    {vertex: always, pixel: always, slots: 1},
	ir.SM1Mul - first:    {vertex: always, pixel: always, slots: 1},
	ir.SM1Rcp - first:    {vertex: always, pixel: from2, slots: 1, scalars: 1, reads: reads{maskW}},
	ir.SM1Rsq - first:    {vertex: always, pixel: from2, slots: 1, scalars: 1, reads: reads{maskW}},
	ir.SM1Exp - first:    {vertex: always, pixel: from2, slots: 1, scalars: 1, reads: reads{maskW}},
	ir.SM1Log - first:    {vertex: always, pixel: from2, slots: 1, scalars: 1, reads: reads{maskW}},
	ir.SM1ExpP - first:   {vertex: always, slots: 1, scalars: 1, reads: reads{maskW}},
	ir.SM1LogP - first:   {vertex: always, slots: 1, scalars: 1, reads: reads{maskW}},
	ir.SM1Pow - first:    {vertex: from2, pixel: from2, slots: 3, scalars: 3, reads: reads{maskW, maskW}},
	ir.SM1SinCos - first: {vertex: from2, pixel: from2, slots: 8, scalars: 1, reads: reads{maskW, maskXYZW, maskXYZW}},
	ir.SM1Dp2Add - first: {pixel: from2, slots: 2, scalars: 4, reads: reads{maskXY, maskXY, maskW}},
	ir.SM1Dp3 - first:    {vertex: always, pixel: always, slots: 1, reads: reads{maskXYZ, maskXYZ}},
	ir.SM1Dp4 - first:    {vertex: always, pixel: models{12, 30}, slots: 1, reads: reads{maskXYZW, maskXYZW}},
	ir.SM1Min - first:    {vertex: always, pixel: from2, slots: 1},
	ir.SM1Max - first:    {vertex: always, pixel: from2, slots: 1},
	ir.SM1Slt - first:    {vertex: always, slots: 1},
	ir.SM1Sge - first:    {vertex: always, slots: 1},
	ir.SM1Lit - first:    {vertex: always, slots: 3},
	ir.SM1Dst - first:    {vertex: always, slots: 1},
	ir.SM1Lrp - first:    {vertex: from2, pixel: always, slots: 1},
	ir.SM1Frc - first:    {vertex: always, pixel: from2, slots: 1},
	ir.SM1Crs - first:    {vertex: from2, pixel: from2, slots: 2},
	ir.SM1Sgn - first:    {vertex: from2, slots: 3},
	ir.SM1Abs - first:    {vertex: from2, pixel: from2, slots: 1},
	ir.SM1Nrm - first:    {vertex: from2, pixel: from2, slots: 3},
	ir.SM1MovA - first:   {vertex: from2, slots: 1},
	ir.SM1Cmp - first:    {pixel: models{12, 30}, slots: 1},
	ir.SM1Cnd - first:    {pixel: models{10, 14}, slots: 1},
	ir.SM1Bem - first:    {pixel: models{14, 14}, slots: 2},
	ir.SM1Dsx - first:    {pixel: from2, needs: Gradients, slots: 2},
	ir.SM1Dsy - first:    {pixel: from2, needs: Gradients, slots: 2},
	ir.SM1SetP - first:   {vertex: from2, pixel: from2, needs: Predication, slots: 1},

	ir.SM1M4x4 - first: {vertex: always, pixel: from2, slots: 4, rows: 4, reads: reads{maskXYZW, maskXYZW}},
	ir.SM1M4x3 - first: {vertex: always, pixel: from2, slots: 3, rows: 3, reads: reads{maskXYZW, maskXYZW}},
	ir.SM1M3x4 - first: {vertex: always, pixel: from2, slots: 4, rows: 4, reads: reads{maskXYZ, maskXYZ}},
	ir.SM1M3x3 - first: {vertex: always, pixel: from2, slots: 3, rows: 3, reads: reads{maskXYZ, maskXYZ}},
	ir.SM1M3x2 - first: {vertex: always, pixel: from2, slots: 2, rows: 2, reads: reads{maskXYZ, maskXYZ}},

	ir.SM1Call - first:    {vertex: from2, pixel: from2, needs: StaticFlow, kind: flowOp, slots: 2},
	ir.SM1CallNZ - first:  {vertex: from2, pixel: from2, needs: StaticFlow, kind: flowOp, slots: 3},
	ir.SM1Label - first:   {vertex: from2, pixel: from2, needs: StaticFlow, kind: flowOp},
	ir.SM1Ret - first:     {vertex: from2, pixel: from2, needs: StaticFlow, kind: flowOp, slots: 1},
	ir.SM1Loop - first:    {vertex: from2, pixel: from3, needs: StaticFlow, kind: flowOp, slots: 3},
	ir.SM1EndLoop - first: {vertex: from2, pixel: from3, needs: StaticFlow, kind: flowOp, slots: 2},
	ir.SM1Rep - first:     {vertex: from2, pixel: from2, needs: StaticFlow, kind: flowOp, slots: 3},
	ir.SM1EndRep - first:  {vertex: from2, pixel: from2, needs: StaticFlow, kind: flowOp, slots: 2},
	ir.SM1If - first:      {vertex: from2, pixel: from2, needs: StaticFlow, kind: flowOp, slots: 3},
	ir.SM1Else - first:    {vertex: from2, pixel: from2, needs: StaticFlow, kind: flowOp, slots: 1},
	ir.SM1EndIf - first:   {vertex: from2, pixel: from2, needs: StaticFlow, kind: flowOp, slots: 1},
	ir.SM1IfC - first:     {vertex: from2, pixel: from2, needs: DynamicFlow, kind: flowOp, slots: 3, scalars: 3},
	ir.SM1Break - first:   {vertex: from2, pixel: from2, needs: DynamicFlow, kind: flowOp, slots: 1},
	ir.SM1BreakC - first:  {vertex: from2, pixel: from2, needs: DynamicFlow, kind: flowOp, slots: 3, scalars: 3},
	ir.SM1BreakP - first:  {vertex: from2, pixel: from2, needs: DynamicFlow | Predication, kind: flowOp, slots: 3, scalars: 1},

	ir.SM1Dcl - first:   {vertex: always, pixel: from2, kind: setupOp},
	ir.SM1Def - first:   {vertex: always, pixel: always, kind: setupOp},
	ir.SM1DefB - first:  {vertex: from2, pixel: from2, needs: StaticFlow, kind: setupOp},
	ir.SM1DefI - first:  {vertex: from2, pixel: from2, needs: StaticFlow, kind: setupOp},
	ir.SM1Phase - first: {pixel: models{14, 14}, kind: flowOp},

	ir.SM1TexLd - first:        {pixel: always, kind: textureOp, slots: 1},
	ir.SM1TexKill - first:      {pixel: always, kind: textureOp, slots: 1},
	ir.SM1TexLdD - first:       {pixel: from2, needs: Gradients, kind: textureOp, slots: 3},
	ir.SM1TexLdL - first:       {vertex: from3, pixel: from3, kind: textureOp, slots: 2},
	ir.SM1TexCoord - first:     {pixel: models{10, 14}, kind: textureOp, slots: 1},
	ir.SM1TexDepth - first:     {pixel: models{14, 14}, kind: textureOp, slots: 1},
	ir.SM1TexBem - first:       {pixel: until3, kind: textureOp, slots: 1},
	ir.SM1TexBemL - first:      {pixel: until3, kind: textureOp, slots: 2},
	ir.SM1TexReg2AR - first:    {pixel: until3, kind: textureOp, slots: 1},
	ir.SM1TexReg2GB - first:    {pixel: until3, kind: textureOp, slots: 1},
	ir.SM1TexM3x2Pad - first:   {pixel: until3, kind: textureOp, slots: 1},
	ir.SM1TexM3x2Tex - first:   {pixel: until3, kind: textureOp, slots: 1},
	ir.SM1TexM3x3Pad - first:   {pixel: until3, kind: textureOp, slots: 1},
	ir.SM1TexM3x3Tex - first:   {pixel: until3, kind: textureOp, slots: 1},
	ir.SM1TexM3x3Spec - first:  {pixel: until3, kind: textureOp, slots: 1},
	ir.SM1TexM3x3VSpec - first: {pixel: until3, kind: textureOp, slots: 1},
	ir.SM1TexReg2RGB - first:   {pixel: models{12, 13}, kind: textureOp, slots: 1},
	ir.SM1TexDp3Tex - first:    {pixel: models{12, 13}, kind: textureOp, slots: 1},
	ir.SM1TexDp3 - first:       {pixel: models{12, 13}, kind: textureOp, slots: 1},
	ir.SM1TexM3x3 - first:      {pixel: models{12, 13}, kind: textureOp, slots: 1},
	ir.SM1TexM3x2Depth - first: {pixel: models{13, 13}, kind: textureOp, slots: 1},
}

func isSM1Op(op ir.Op) bool { return op >= first && op <= ir.SM1Phase && op.Exists() }

func rowOf(op ir.Op) *opRow { return &opRows[op-first] }

// sourceCount returns how many sources an op has in a profile.
func sourceCount(op ir.Op, t ir.Target) int {
	switch {
	case op == ir.SM1Sgn, op == ir.SM1SinCos && t.Major < 3:
		return 3
	case op == ir.SM1TexLd && t.Major > 1:
		return 2
	case op == ir.SM1SinCos, (op == ir.SM1TexLd || op == ir.SM1TexCoord) && t.Model() == 14:
		return 1
	}
	return max(op.Info().Args, 0)
}
