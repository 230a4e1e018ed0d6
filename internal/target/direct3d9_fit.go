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

// CheckCounts returns an error if Direct3D 9 assembly has more instructions, flow control or outputs than the profile allows.
func (p *Profile) CheckCounts(f *ir.Func) *diag.Message {
	return cmp.Or(p.checkSlots(f), p.checkStaticFlow(f), p.checkOutputs(f))
}

func (p *Profile) checkStaticFlow(f *ir.Func) *diag.Message {
	if p.StaticFlowCount == 0 {
		return nil
	}
	counts := map[*ir.Instr]int{}
	var open []*ir.Instr
	for in := range f.Body.All() {
		switch in.Op {
		case ir.SM1Loop, ir.SM1Rep, ir.SM1Call:
			counts[in] = 1
		case ir.SM1If, ir.SM1CallNZ:
			if in.Args[len(in.Args)-1].Path.File == ir.SM1BoolConst {
				counts[in] = 1
			}
		case ir.SM1Else:
			counts[in] = counts[open[len(open)-1]]
		case ir.SM1EndIf:
			open = open[:len(open)-1]
		}
		if in.Op == ir.SM1If || in.Op == ir.SM1IfC {
			open = append(open, in)
		}
	}
	cost := func(in *ir.Instr) int { return counts[in] }
	return p.checkFit(f, diag.StaticFlowCount, "static flow instructions", p.StaticFlowCount, cost)
}

// checkOutputs keeps one of the o registers for the point size.
func (p *Profile) checkOutputs(f *ir.Func) *diag.Message {
	if p.Registers(ir.SM1Output) == 0 {
		return nil
	}
	var declared []int
	for in := range f.Body.All() {
		if in.Op != ir.SM1Dcl || in.Args[0].Path.File != ir.SM1Output {
			continue
		}
		register, a := in.Args[0].Path.Index[0].Offset, in.Attr()
		if slices.Contains(declared, register) || (a.Usage == ir.UsagePointSize && a.UsageIndex == 0) {
			continue
		}
		declared = append(declared, register)
		if len(declared) == p.Outputs {
			return diag.Errorf(diag.LastOutput, in.Pos, "%v has %d output registers, and one more for PSIZE alone", p.Target, p.Outputs-1)
		}
	}
	return nil
}

func (p *Profile) checkSlots(f *ir.Func) *diag.Message {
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
