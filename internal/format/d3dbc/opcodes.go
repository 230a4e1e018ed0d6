// Package d3dbc reads, validates, writes and lists Direct3D 9 shader bytecode: shader models 1 to 3.
package d3dbc

import "github.com/hlslpipe/hlslpipe/ir"

// opRow says how an op reads its sources, where that is not lane by lane.
type opRow struct {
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

var opRows = [ir.SM1Phase - first + 1]opRow{
	ir.SM1Rcp - first:    {scalars: 1, reads: reads{maskW}},
	ir.SM1Rsq - first:    {scalars: 1, reads: reads{maskW}},
	ir.SM1Exp - first:    {scalars: 1, reads: reads{maskW}},
	ir.SM1Log - first:    {scalars: 1, reads: reads{maskW}},
	ir.SM1ExpP - first:   {scalars: 1, reads: reads{maskW}},
	ir.SM1LogP - first:   {scalars: 1, reads: reads{maskW}},
	ir.SM1Pow - first:    {scalars: 3, reads: reads{maskW, maskW}},
	ir.SM1SinCos - first: {scalars: 1, reads: reads{maskW, maskXYZW, maskXYZW}},
	ir.SM1Dp2Add - first: {scalars: 4, reads: reads{maskXY, maskXY, maskW}},
	ir.SM1Dp3 - first:    {reads: reads{maskXYZ, maskXYZ}},
	ir.SM1Dp4 - first:    {reads: reads{maskXYZW, maskXYZW}},
	ir.SM1M4x4 - first:   {rows: 4, reads: reads{maskXYZW, maskXYZW}},
	ir.SM1M4x3 - first:   {rows: 3, reads: reads{maskXYZW, maskXYZW}},
	ir.SM1M3x4 - first:   {rows: 4, reads: reads{maskXYZ, maskXYZ}},
	ir.SM1M3x3 - first:   {rows: 3, reads: reads{maskXYZ, maskXYZ}},
	ir.SM1M3x2 - first:   {rows: 2, reads: reads{maskXYZ, maskXYZ}},
	ir.SM1IfC - first:    {scalars: 3},
	ir.SM1BreakC - first: {scalars: 3},
	ir.SM1BreakP - first: {scalars: 1},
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
