package fx

import (
	"cmp"
	"maps"
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/format/d3dbc"
	"github.com/hlslpipe/hlslpipe/internal/format/dxbc"
	"github.com/hlslpipe/hlslpipe/internal/format/wire"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/sm1info"
	"github.com/hlslpipe/hlslpipe/ir/sm4info"
)

// An expression has a constant table, literals and code. In fx_2_0 they are comment tokens after
// a version token, and later they are chunks of a container.
const (
	preshaderTag = "PRES"
	tableTag     = "CTAB"
	outputsTag   = "PRSI"
	doublesTag   = "CLIT"
	wordsTag     = "CLI4"
	codeTag      = "FXLC"

	expressionVersion = 0x46580000
	tableProfile      = "tx"
	commentToken      = 0xfffe
	endToken          = 0xffff
	// spreadBit says that the first source is one lane.
	spreadBit   = 1 << 31
	opcodeShift = 20
	// mostRegisters bounds each file, so that offsets fit and a runtime can allocate it.
	mostRegisters = 1 << 20
	mostIndices   = 16
)

// opcodes is indexed like the op table.
var opcodes = [...]uint32{
	0, 0x100, 0x101, 0x103, 0x104, 0x105, 0x106, 0x107, 0x108, 0x109, 0x10a, 0x10b, 0x10c, // def to atan
	0x200, 0x201, 0x202, 0x203, 0x204, 0x205, 0x206, 0x208, 0x300, 0x500, 0x70e, // min to dotswiz
	0x112, 0x120, 0x121, 0x130, 0x131, 0x132, 0x133, 0x134, 0x135, 0x136, 0x137, 0x138, 0x139, 0x13a, // sqrt to ceil
	0x210, 0x211, 0x212, 0x213, 0x214, 0x215, 0x216, 0x219, 0x21a, 0x21b, 0x21d, 0x21e, 0x21f, 0x220, // bilt to umax
	0x230, 0x231, 0x233, 0x234, 0x235, 0x236, 0x301, // and to movc
}

// files is indexed by a file's number in the binary.
var files = [...]ir.RegisterFile{1: ir.FXLCLiteral, 2: ir.FXLCInput, 4: ir.FXLCOutput, 5: ir.FXLCBoolOutput, 6: ir.FXLCIntOutput, 7: ir.FXLCTemp}

var outputFiles = [...]ir.RegisterFile{ir.FXLCOutput, ir.FXLCBoolOutput, ir.FXLCIntOutput}

type expressionWriter struct {
	unit     *ir.Unit
	code     wire.Writer
	literals []ir.Lanes
	// lastLiteral is the highest literal register that is read.
	lastLiteral int
	written     map[ir.RegisterFile]map[int]bool
}

// writeExpression encodes a unit. A preshader also lists the registers that it writes.
func writeExpression(u *ir.Unit) []byte {
	if u.Level != ir.Registers || u.Entry() == nil {
		diag.Abortf(u.Pos, "an expression is one entry function at level registers")
	}
	w := expressionWriter{unit: u, lastLiteral: -1, written: map[ir.RegisterFile]map[int]bool{}}
	instructions := uint32(0)
	w.code.Words(0)
	for in := range u.Entry().Body.All() {
		if in.Op == ir.FXLCDef {
			w.define(in)
		} else {
			w.instruction(in)
			instructions++
		}
	}
	if w.lastLiteral >= len(w.literals) {
		diag.Abortf(u.Pos, "l%d is read, but has no def", w.lastLiteral)
	}
	w.code.Set(0, instructions)
	w.code.Words(0xf0f0f0f0, 0x0f0f0f0f)

	version := expressionVersion | uint32(u.Target.Major)<<8 | uint32(u.Target.Minor)
	inputs := d3dbc.WriteTable(cmp.Or(sm1info.TableOf(u), &sm1info.ConstantTable{}), version, tableProfile, u.Pos)
	parts := []sm4info.Chunk{{Tag: tableTag, Data: inputs[len(tableTag):]}}
	if !u.Target.IsSM1() {
		w.code.Words(endToken)
		return dxbc.Container(append(parts, w.literalPool(wordsTag), sm4info.Chunk{Tag: codeTag, Data: w.code.Data}))
	}
	if u.IsPreshader() {
		parts = append(parts, w.outputs())
	}
	return w.comments(version, append(parts, w.literalPool(doublesTag), sm4info.Chunk{Tag: codeTag, Data: w.code.Data}))
}

func (w *expressionWriter) comments(version uint32, parts []sm4info.Chunk) []byte {
	const mostWords = 0x7fff
	var out wire.Writer
	out.Words(version)
	for _, part := range parts {
		if len(part.Data)/4 >= mostWords {
			diag.Abortf(w.unit.Pos, "the expression's %s takes more than the %d words that a comment holds", part.Tag, mostWords)
		}
		d3dbc.WriteComment(&out, append([]byte(part.Tag), part.Data...))
	}
	out.Words(endToken)
	return out.Data
}

func (w *expressionWriter) define(in *ir.Instr) {
	scalar := ir.U32
	if w.unit.Target.IsSM1() {
		scalar = ir.F64
	}
	register, value := in.Arg(0).Path, in.Arg(1)
	if len(in.Args) != 2 || !isRegister(register) || register.File != ir.FXLCLiteral || !register.IsConst() || value.Const == nil || value.Type() != scalar.X(ir.MaxLanes) {
		diag.Abortf(in.Pos, "%v takes an l register and a literal of type %v", in.Op, scalar.X(ir.MaxLanes))
	}
	at := register.Index[0].Offset
	w.literals = append(w.literals, make([]ir.Lanes, max(at+1-len(w.literals), 0))...)
	for lane := range ir.MaxLanes {
		w.literals[at][lane] = value.Bits(lane)
	}
}

func isRegister(p *ir.Path) bool {
	return p != nil && p.Var == nil && slices.Contains(files[:], p.File) && len(p.Index) == 1 && p.Index[0].Offset >= 0 && p.Index[0].Offset < mostRegisters
}

func (w *expressionWriter) literalPool(tag string) sm4info.Chunk {
	var pool wire.Writer
	pool.Words(ir.MaxLanes * count(w.literals))
	for _, register := range w.literals {
		for _, bits := range register {
			pool.Words(uint32(bits))
			if tag == doublesTag {
				pool.Words(uint32(bits >> 32))
			}
		}
	}
	return sm4info.Chunk{Tag: tag, Data: pool.Data}
}

func isDirect(o ir.Operand) bool { return o.Path != nil && o.Path.IsConst() }

// takes reports whether an op can have so many sources.
func takes(op ir.Op, sources int) bool {
	if op == ir.FXLCDotLanes {
		return sources == 2*3 || sources == 2*4
	}
	return sources == op.Info().Args
}

func (w *expressionWriter) instruction(in *ir.Instr) {
	t := w.unit.Target
	if in.Op < ir.FirstFXLCOp || t.IsSM1() && in.Op > ir.FXLCDotLanes && in.Op != ir.FXLCMovC {
		diag.Abortf(in.Pos, "%v is no instruction of %v", in.Op, t)
	}
	if !takes(in.Op, len(in.Args)-1) || in.Saturate {
		diag.Abortf(in.Pos, "%v cannot have %d operands, and does not saturate", in.Op, len(in.Args))
	}
	dst, sources := in.Args[0], in.Args[1:]
	lanes, isBinary := dst.Len(), len(sources) == 2 && in.Op != ir.FXLCDot
	if in.Op == ir.FXLCDot && lanes == 1 {
		lanes = sources[0].Len()
	}
	spread := isBinary && sources[0].Len() == 1 && (lanes > 1 || t.IsSM1() && isDirect(sources[0]) && isDirect(sources[1]))
	w.code.Words(wire.Flag(spread, spreadBit)|opcodes[in.Op-ir.FirstFXLCOp]<<opcodeShift|uint32(lanes), count(sources))
	for i, o := range sources {
		if o.Len() != lanes && (i > 0 || !spread) {
			diag.Abortf(in.Pos, "%v: source %d must have %d lanes", in.Op, i+1, lanes)
		}
		w.operand(in, o)
	}
	if w.operand(in, dst); dst.Path.File.Info().ReadOnly || !dst.Path.IsConst() {
		diag.Abortf(in.Pos, "%v cannot write to this register", in.Op)
	}
	if w.written[dst.Path.File] == nil {
		w.written[dst.Path.File] = map[int]bool{}
	}
	w.written[dst.Path.File][dst.Path.Index[0].Offset] = true
}

// operand writes the registers that index o, innermost first, and then its own.
func (w *expressionWriter) operand(in *ir.Instr, o ir.Operand) {
	var chain [][2]uint32
	for ; !o.Absent() || chain == nil; o = o.Path.Index[0].Dynamic {
		isRun := o.Len() > 0 && o.Swizzle.Mask().Swizzle() == o.Swizzle && o.Swizzle.At(o.Len()-1)-o.Swizzle.At(0) == o.Len()-1
		if !isRegister(o.Path) || o.Mod != 0 || !isRun || chain != nil && o.Len() > 1 || len(chain) > mostIndices {
			diag.Abortf(in.Pos, "%v: an operand is a register with neighbouring lanes in order, and no modifier", in.Op)
		}
		at := o.Path.Index[0].Offset
		if o.Path.File == ir.FXLCLiteral {
			w.lastLiteral = max(w.lastLiteral, at)
		}
		chain = append(chain, [2]uint32{uint32(slices.Index(files[:], o.Path.File)), uint32(ir.MaxLanes*at + o.Swizzle.At(0))})
	}
	w.code.Words(count(chain) - 1)
	for _, link := range slices.Backward(chain) {
		w.code.Words(link[:]...)
	}
}

// outputs lists, for each of a shader's files, the first register written, the span, and the runs.
func (w *expressionWriter) outputs() sm4info.Chunk {
	var firsts, spans [len(outputFiles)]uint32
	var lists wire.Writer
	for i, file := range outputFiles {
		var runs []uint32
		for _, at := range slices.Sorted(maps.Keys(w.written[file])) {
			if !w.written[file][at-1] {
				runs = append(runs, uint32(at), 0)
			}
			runs[len(runs)-1]++
			firsts[i], spans[i] = runs[0], uint32(at)+1-runs[0]
		}
		lists.Words(count(runs) / 2)
		lists.Words(runs...)
	}
	return sm4info.Chunk{Tag: outputsTag, Data: wire.Encode(firsts, spans, lists.Data)}
}
