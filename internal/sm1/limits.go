package sm1

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/format/d3dbc"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// limitsOf returns the limits of a unit's profile.
func limitsOf(u *ir.Unit) *d3dbc.Limits {
	const level9Constants = 256
	limits := d3dbc.LimitsOf(u.Target)
	if u.Level9 {
		limits.FloatConsts = min(limits.FloatConsts, level9Constants)
	}
	return limits
}

// checkLimits reports the first limit that the code exceeds, by how much, and which source lines
// take most of it.
func checkLimits(c *pass.Context, limits *d3dbc.Limits, f *ir.Func, temps int) {
	slots := func(in *ir.Instr) int { return limits.Slots(in.Op) }
	slotsIf := func(texture bool) func(*ir.Instr) int {
		return func(in *ir.Instr) int {
			if d3dbc.IsTexture(in.Op) != texture {
				return 0
			}
			return slots(in)
		}
	}
	allSlots := diag.TotalSlots
	if limits.Major == 1 {
		allSlots = diag.Vertex1Slots
	} else if limits.Stage == ir.Vertex {
		allSlots = diag.VertexSlots
	}
	for _, check := range []struct {
		code  diag.Code
		what  string
		limit int
		cost  func(*ir.Instr) int
	}{
		{diag.TooManyTemps, "temporary registers", limits.Temps, firstWrites(temps)},
		{diag.ArithmeticSlots, "arithmetic instruction slots", limits.ArithmeticSlots, slotsIf(false)},
		{diag.TextureSlots, "texture instruction slots", limits.TextureSlots, slotsIf(true)},
		{allSlots, "instruction slots", limits.TotalSlots, slots},
	} {
		total := 0
		for in := range f.Body.All() {
			total += check.cost(in)
		}
		if total > check.limit && !c.Failed() && (!c.Unit.Options.SkipValidation || check.code == diag.TooManyTemps) {
			costs := costliestLines(f, check.cost)
			c.Errorf(check.code, costs[0].pos, "the shader needs %d %s, but %v has %d: %d too few%s",
				total, check.what, c.Unit.Target, check.limit, total-check.limit, describeCosts(costs))
		}
	}
}

// firstWrites returns a cost of one for each instruction that brings another temporary into use.
// It remembers the instruction, so that a second walk gets the same costs.
func firstWrites(temps int) func(*ir.Instr) int {
	firstWriter := make([]*ir.Instr, temps)
	return func(in *ir.Instr) int {
		if dst := in.Arg(0); inFile(dst, ir.SM1Temp) {
			first := &firstWriter[dst.Path.Index[0].Offset]
			if *first = cmp.Or(*first, in); *first == in {
				return 1
			}
		}
		return 0
	}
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
			at[line], lines = len(lines), append(lines, lineCost{pos: in.Pos})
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
