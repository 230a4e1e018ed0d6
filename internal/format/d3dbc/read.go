package d3dbc

import (
	"fmt"
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/format/wire"
	"github.com/hlslpipe/hlslpipe/internal/work"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/sm1info"
)

// Read decodes bytecode into a unit at level registers. It does not apply the profile's rules.
// The error is a *diag.Message.
func Read(data []byte) (_ *ir.Unit, err error) {
	defer diag.Catch(&err)
	r := reader{Reader: wire.NewReader(malformed, data, len(data)), unit: &ir.Unit{Level: ir.Registers}, info: &sm1info.Info{}}
	var ok bool
	if r.unit.Target, ok = targetOf(r.Word()); !ok {
		return nil, diag.Errorf(diag.NoCode, diag.Pos{}, "not Direct3D 9 shader bytecode")
	}
	f := ir.NewFunc("main", ir.Entry)
	r.unit.Funcs = []*ir.Func{f}
	for b := ir.AtEnd(f.Body, ir.Pos{}); ; {
		r.start = r.Offset()
		if f.NumInstrs()+len(r.info.Comments) > work.MaxDecoded {
			r.fail("it has more than the limit of %d instructions", work.MaxDecoded)
		}
		if token := r.Word(); token == endToken {
			break
		} else if token&0xffff == commentOpcode {
			r.comment(int(token>>16&maxCommentWords), f.NumInstrs())
		} else {
			r.instruction(b, token)
		}
	}
	r.start = r.Offset()
	if r.Left() > 0 {
		r.fail("data follows the end token")
	}
	newProgram(r.unit) // what cannot be encoded again is malformed
	if r.info.Table != nil || len(r.info.Comments) > 0 {
		r.unit.Container = r.info
	}
	return r.unit, nil
}

const malformed = "malformed Direct3D 9 bytecode"

type reader struct {
	*wire.Reader
	// start is the offset of the current instruction.
	start int
	unit  *ir.Unit
	info  *sm1info.Info
}

func (r *reader) fail(format string, args ...any) {
	diag.Abortf(diag.Pos{}, "%s at byte %d: %s", malformed, r.start, fmt.Sprintf(format, args...))
}

func (r *reader) comment(words, at int) {
	data := r.Take(4 * uint64(words))
	if at > 0 || r.info.Table != nil || !isTable(data) {
		r.info.Comments = append(r.info.Comments, sm1info.Comment{At: at, Data: slices.Clone(data)})
		return
	}
	table := ReadTable(data[len(tableTag):])
	r.info.Table = table
	for i := range r.info.Comments {
		r.info.Comments[i].First = true
	}
	// Only the table tells 2_a from 2_b.
	if t, ok := ir.ParseTarget(table.Profile); ok && isProfile(t) && versionToken(t) == versionToken(r.unit.Target) {
		r.unit.Target, table.Profile = t, ""
	}
}

func (r *reader) instruction(b *ir.Builder, token uint32) {
	op, t := first+ir.Op(token&0xff), r.unit.Target
	if token&0xffff == phaseOpcode {
		op = ir.SM1Phase
	} else if token&0xffff >= uint32(ir.SM1Phase-first) || !op.Exists() {
		r.fail("unknown opcode %d", token&0xffff)
	}
	in := b.Do(op)
	attrs := controlOf(op, token)
	if op == ir.SM1Dcl {
		r.declaration(in, &attrs)
	} else if op.Info().Dsts > 0 || op == ir.SM1TexKill {
		r.destination(in, &attrs)
	}
	if token&predicatedBit != 0 {
		r.predicate(&attrs)
	}
	switch op {
	case ir.SM1Def, ir.SM1DefI:
		in.Args = append(in.Args, ir.Literal(op.Info().On, uint64(r.Word()), uint64(r.Word()), uint64(r.Word()), uint64(r.Word())))
	case ir.SM1DefB:
		in.Args = append(in.Args, ir.Literal(ir.Bool, ir.Encode(ir.Bool, float64(r.Word()))))
	case ir.SM1TexKill:
	default:
		for range sourceCount(op, t) {
			in.Args = append(in.Args, r.source())
		}
	}
	if length := int(token >> lengthShift & 15); t.Major > 1 && r.Offset() != r.start+4+4*length {
		r.fail("%v cannot have %d operand tokens", op, length)
	}
	if attrs != (ir.Attrs{}) {
		in.Attrs = new(attrs)
	}
}

func controlOf(op ir.Op, token uint32) (attrs ir.Attrs) {
	control := uint8(token >> controlShift)
	if op == ir.SM1TexLd {
		attrs.Project, attrs.Bias = control&controlProject != 0, control&controlBias != 0
	} else {
		attrs.Compare = ir.SM1Compare(control)
	}
	attrs.CoIssue = token&coIssueBit != 0
	return attrs
}

func (r *reader) declaration(in *ir.Instr, attrs *ir.Attrs) {
	token := r.Word()
	r.destination(in, attrs)
	switch file, dim := in.Args[0].Path.File, int(token>>dimShift&15); {
	case file == ir.SM1Sampler && dim >= len(samplerDims):
		r.fail("unknown sampler type %d", dim)
	case file == ir.SM1Sampler:
		attrs.Dim = samplerDims[dim]
	case hasUsage(file, r.unit.Target):
		attrs.Usage, attrs.UsageIndex = ir.SM1Usage(token&31+1), int(token>>usageIndexShift&maxUsageIndex)
	}
}

func (r *reader) destination(in *ir.Instr, attrs *ir.Attrs) {
	token := r.Word()
	mask := ir.Mask(token >> laneShift & 15)
	if mask == 0 {
		r.fail("the write mask is empty")
	}
	in.Args = append(in.Args, r.operand(token, mask.Swizzle()))
	in.Saturate, attrs.Partial, attrs.AtCentroid = token&saturateBit != 0, token&partialBit != 0, token&centroidBit != 0
	attrs.Shift = int(int32(token<<4) >> 28)
}

func (r *reader) source() ir.Operand {
	token := r.Word()
	o, code := r.operand(token, swizzleOf(token>>laneShift)), int(token>>modifierShift&15)
	if code >= len(sourceModifiers) {
		r.fail("unknown source modifier %d", code)
	}
	o.Mod, o.Path.Notes.Adjust = sourceModifiers[code].mod, sourceModifiers[code].adjust
	return o
}

func (r *reader) predicate(attrs *ir.Attrs) {
	o := r.source()
	if !o.Path.Equal(ir.Register(ir.SM1Predicate, 0)) || o.Mod&^ir.NotMod != 0 {
		r.fail("the predicate is not p0")
	}
	attrs.PredicateNot = o.Mod != 0
	for i := range attrs.Predicate {
		attrs.Predicate[i] = 1 << o.Swizzle.At(i)
	}
}

func (r *reader) operand(token uint32, lanes ir.Swizzle) ir.Operand {
	o := operandOf(r.register(token), lanes)
	o.Path.Notes.Precision = precisions[token>>precisionAt&3]
	return o
}

func (r *reader) register(token uint32) address {
	a := addressOf(token, r.unit.Target)
	if !a.exists() || token&operandBit == 0 {
		r.fail("%#08x is no register", token)
	}
	if token&relativeBit == 0 {
		return a
	}
	if a.relative = ir.SM1Address; r.unit.Target.Major > 1 {
		token = r.Word()
		index := addressOf(token, r.unit.Target)
		if index == (address{file: ir.SM1LoopCounter}) {
			a.relative = ir.SM1LoopCounter
		} else if a.lane = uint8(token >> laneShift & 3); index != (address{file: ir.SM1Address}) {
			r.fail("the index register is neither a0 nor aL")
		}
	}
	return a
}

// operandOf leaves out the lanes of registers that have none to pick.
func operandOf(a address, lanes ir.Swizzle) ir.Operand {
	p := &ir.Path{File: a.file}
	if !isSingle(a.file) {
		p.Index = []ir.Index{{Offset: a.index}}
		if a.relative != 0 {
			p.Index[0].Dynamic = operandOf(address{file: a.relative}, ir.Pick(int(a.lane)))
		}
	}
	switch a.file {
	case ir.SM1Sampler, ir.SM1LabelFile, ir.SM1IntConst, ir.SM1BoolConst, ir.SM1LoopCounter:
		if lanes == ir.Identity(4) {
			return p.Whole()
		}
	}
	return p.Lanes(lanes)
}
