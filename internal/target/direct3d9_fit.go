package target

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/ir"
)

// CheckTemps returns an error if Direct3D 9 assembly writes more temporary registers than the profile has.
func (p *Profile) CheckTemps(f *ir.Func) *diag.Message {
	firstWriter := map[int]*ir.Instr{}
	return p.checkFit(f, diag.TooManyTemps, "temporary registers", p.Temps, func(in *ir.Instr) int {
		dst := in.Arg(0).Path
		if dst == nil || dst.File != ir.SM1Temp {
			return 0
		}
		register := dst.Index[0].Offset
		firstWriter[register] = cmp.Or(firstWriter[register], in)
		if firstWriter[register] != in {
			return 0
		}
		return 1
	})
}

// CheckSlots returns an error if Direct3D 9 assembly takes more instruction slots than the profile has.
func (p *Profile) CheckSlots(f *ir.Func) *diag.Message {
	code := diag.TotalSlots
	if p.Major == 1 {
		code = diag.Vertex1Slots
	} else if p.Stage == ir.Vertex {
		code = diag.VertexSlots
	}
	weighed := func(perArithmetic, perTexture int) func(*ir.Instr) int {
		return func(in *ir.Instr) int {
			arithmetic, texture := p.Slots(in)
			return perArithmetic*arithmetic + perTexture*texture
		}
	}
	return cmp.Or(
		p.checkFit(f, diag.ArithmeticSlots, "arithmetic instruction slots", p.ArithmeticSlots, weighed(1, 0)),
		p.checkFit(f, diag.TextureSlots, "texture instruction slots", p.TextureSlots, weighed(0, 1)),
		p.checkFit(f, code, "instruction slots", p.TotalSlots, weighed(1, 1)),
	)
}

// checkFit sums a cost over the code. Its error says by how much that exceeds the limit, and which
// source lines cost most.
func (p *Profile) checkFit(f *ir.Func, code diag.Code, what string, limit int, cost func(*ir.Instr) int) *diag.Message {
	total := 0
	for in := range f.Body.All() {
		total += cost(in)
	}
	if total <= limit {
		return nil
	}
	lines := costliestLines(f, cost)
	return diag.Errorf(code, lines[0].pos, "the shader needs %d %s, but %v has %d: %d too few%s",
		total, what, p.Target, limit, total-limit, describeCosts(lines))
}

type lineCost struct {
	pos  ir.Pos
	cost int
}

// costliestLines sums costs by source line, and returns the largest few.
func costliestLines(f *ir.Func, costOf func(*ir.Instr) int) []lineCost {
	const named = 5
	var lines []lineCost
	at := map[ir.Pos]int{}
	for in := range f.Body.All() {
		cost := costOf(in)
		if cost == 0 {
			continue
		}
		line := ir.Pos{File: in.Pos.File, Line: in.Pos.Line}
		if _, seen := at[line]; !seen {
			at[line] = len(lines)
			lines = append(lines, lineCost{pos: in.Pos})
		}
		lines[at[line]].cost += cost
	}
	slices.SortStableFunc(lines, func(a, b lineCost) int { return cmp.Compare(b.cost, a.cost) })
	return lines[:min(named, len(lines))]
}

func describeCosts(lines []lineCost) string {
	var parts []string
	for _, l := range lines {
		switch l.pos.File {
		case nil:
		case lines[0].pos.File:
			parts = append(parts, fmt.Sprintf("line %d takes %d", l.pos.Line, l.cost))
		default:
			parts = append(parts, fmt.Sprintf("line %d of %s takes %d", l.pos.Line, l.pos.File.Name, l.cost))
		}
	}
	if parts == nil {
		return ""
	}
	return " (" + strings.Join(parts, ", ") + ")"
}
