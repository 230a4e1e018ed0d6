package dxbc

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/format/wire"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

func (l *lister) program() {
	t := l.unit.Target
	sizes := encoder{Writer: wire.Writer{Data: make([]byte, 8)}, target: t}
	l.margin(-1, 0)
	l.put("%v_%d_%d\n", t.Stage, t.Major, t.Minor)
	depth, number := 0, 0
	for in := range l.unit.Entry().Body.All() {
		if in.Op.Is(ir.Declaration) {
			l.margin(-1, sizes.Len())
		} else {
			l.margin(number, sizes.Len())
			number++
		}
		before, after := target.Indentation(in.Op)
		if in.Op == ir.SM4Case || in.Op == ir.SM4Default { // fxc lines these up with their code
			before, after = 0, 0
		}
		l.put("%*s", 2*min(max(depth+before, 0), target.SM4Nesting), "")
		depth += before + after
		l.put("%s\n", l.instruction(in))
		sizes.instruction(in)
	}
}

// margin starts a line of code. A declaration's number is negative.
func (l *lister) margin(number int, offset uint32) {
	switch {
	case l.Numbers && number < 0:
		l.put("      ")
	case l.Numbers && l.Offsets:
		l.put("%4d  ", number)
	case l.Numbers:
		l.put("%4d: ", number)
	}
	if l.Offsets {
		l.put("0x%08X: ", offset)
	}
}

func (l *lister) instruction(in *ir.Instr) string {
	list, name, a := operandsOf(in.Op, l.unit.Target), mnemonic(in.Op), in.Attr()
	operands := make([]string, len(in.Args))
	for i, o := range in.Args {
		operands[i] = l.operand(in, o, list.at(i))
	}
	switch {
	case in.Op.Is(ir.Declaration):
		return l.declaration(in, operands)
	case in.Op == ir.SM4FCall:
		return fmt.Sprintf("%s %s[%s]", name, operands[0], operands[1])
	case in.Op == ir.SM4Sync:
		return name + when(a.DeviceFence, "_uglobal") + when(a.GroupFence, "_ugroup") + when(a.SharedFence, "_g") + when(a.GroupSync, "_t")
	case in.Op == ir.SM4Message:
		if name = "printf "; a.IsError {
			name = "errorf "
		}
		return name + strings.Join(append([]string{strconv.Quote(a.Text)}, operands...), ", ")
	}
	return name + suffixes(in) + " " + strings.Join(operands, ", ")
}

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

func suffixes(in *ir.Instr) string {
	a := in.Attr()
	text := when(hasOffset(a), "_aoffimmi") + when(a.Dim != ir.NoDim, "_indexable")
	if hasOffset(a) {
		text += fmt.Sprintf("(%d,%d,%d)", a.TexelOffset[0], a.TexelOffset[1], a.TexelOffset[2])
	}
	if a.Dim != ir.NoDim {
		text += "(" + dimName(a.Dim) + when(a.Dim == ir.DimStructured, fmt.Sprint(", stride=", a.Stride)) + ")"
	}
	if a.Returns[0] != 0 {
		text += returnsText(a)
	}
	if a.InfoType != ir.InfoFloat {
		text += "_" + strings.ToLower(ir.NameOf(a.InfoType))
	}
	if isConditional(in.Op) {
		text += "_" + when(!a.IfZero, "n") + "z"
	}
	text += when(in.Saturate, "_sat")
	if lanes := preciseLanes(in); lanes != 0 {
		text += " [precise" + when(lanes != allLanes, "("+ir.NameOf(lanes)+")") + "]"
	}
	return text
}

func dimName(d ir.Dim) string {
	switch {
	case d < ir.DimBuffer:
		return "texture" + ir.NameOf(d)
	case d > ir.DimBuffer:
		return ir.NameOf(d) + "_buffer"
	}
	return "buffer"
}

func returnsText(a *ir.Attrs) string {
	var names [len(a.Returns)]string
	for i, r := range a.Returns {
		if names[i] = ir.NameOf(r); r >= ir.ReturnsContinued {
			names[i] = "<" + names[i] + ">"
		}
	}
	return "(" + strings.Join(names[:], ",") + ")"
}

var globalFlagNames = [...]string{"refactoringAllowed", "enableDoublePrecisionFloatOps", "forceEarlyDepthStencil",
	"enableRawAndStructuredBuffers", "skipOptimization", "enableMinimumPrecision", "enable11_1DoubleExtensions",
	"enable11_1ShaderExtensions", "allResourcesBound"}

func (l *lister) declaration(in *ir.Instr, operands []string) string {
	name, a := mnemonic(in.Op), in.Attr()
	switch in.Op {
	case ir.SM4DclGlobalFlags:
		for i, set := range globalFlagList(&a.SM4GlobalFlags) {
			if *set {
				operands = append(operands, globalFlagNames[i])
			}
		}
		if len(operands) == 0 {
			return name + "none" // Microsoft's listing has no space here
		}
		return name + " " + strings.Join(operands, " | ")
	case ir.SM4DclImmediateConstantBuffer:
		return name + " { " + strings.Join(operands, ",\n"+strings.Repeat(" ", len(name)+3)) + " }"
	case ir.SM4DclIndexRange:
		return name + " " + strings.Join(operands, " ")
	case ir.SM4DclFunctionTable, ir.SM4DclInterface:
		return name + when(a.DynamicIndexed, "_dynamicindexed") + " " + operands[0] + " = {" + strings.Join(operands[1:], ", ") + "}"
	case ir.SM4DclHSMaxTessFactor:
		return name + " l(" + l.lane(in.Args[0].Bits(0), ir.F32) + ")"
	case ir.SM4DclInputPrimitive:
		if a.PatchPoints > 0 {
			return fmt.Sprintf("%s patch%d ", name, a.PatchPoints)
		}
		return name + " " + ir.NameOf(a.Primitive) + " "
	case ir.SM4DclOutputTopology:
		return name + " " + nameOf([]string{"undefined", "pointlist", "linestrip", "trianglestrip"}, a.Primitive) + " "
	case ir.SM4DclTessDomain:
		return name + " domain_" + ir.NameOf(a.TessDomain)
	case ir.SM4DclTessPartitioning:
		return name + " partitioning_" + ir.NameOf(a.Partitioning)
	case ir.SM4DclTessOutputPrimitive:
		return name + " output_" + ir.NameOf(a.TessTopology)
	}
	return l.registerDeclaration(in, operands)
}

func (l *lister) registerDeclaration(in *ir.Instr, operands []string) string {
	name, a := mnemonic(in.Op), in.Attr()
	if a.Dim != ir.NoDim {
		isMultisampled := a.Dim == ir.Dim2DMS || a.Dim == ir.Dim2DMSArray
		name += "_" + dimName(a.Dim) + when(isMultisampled, fmt.Sprintf("(%d)", a.Samples))
	}
	name += when(a.Coherent, "_glc") + when(a.Ordered, "_rov") + when(a.Counter, "_opc") + when(a.Dim != ir.NoDim, " "+returnsText(a))
	if a.Interpolate != 0 {
		name += " " + strings.ReplaceAll(ir.NameOf(a.Interpolate), "_", " ")
	}
	switch {
	case a.SystemValue != 0:
		operands = append(operands, ir.NameOf(a.SystemValue))
	case in.Op == ir.SM4DclSampler:
		operands = append(operands, "mode_"+when(a.Comparison, "comparison")+when(!a.Comparison, "default"))
	case in.Op == ir.SM4DclConstantBuffer:
		buffer := strings.ToUpper(operands[0]) + when(len(operands) > 1, fmt.Sprintf("[%d]", bufferRows(in)))
		operands = []string{buffer, when(a.DynamicIndexed, "dynamic") + when(!a.DynamicIndexed, "immediate") + "Indexed"}
	}
	if l.unit.Target.HasRanges() && declaresBinding(in.Op) {
		operands = append(operands, fmt.Sprint("space=", a.Space))
	}
	return name + " " + strings.Join(operands, ", ")
}

func (l *lister) operand(in *ir.Instr, o ir.Operand, k kind) string {
	var text string
	switch {
	case k == number:
		return fmt.Sprint(word(o))
	case k == row:
		return "{ " + l.lanes(o, ir.NoScalar, ", ") + "}"
	case o.Const == nil:
		text = l.register(in, o, k)
	case o.Const.Scalar == ir.F64:
		text = "d(" + l.lanes(o, ir.F64, ", ") + ")"
	default:
		s := listedScalar(in.Op)
		text = "l(" + l.lanes(o, s, ","+when(s != ir.NoScalar, " ")) + ")"
	}
	if o.Mod&ir.AbsMod != 0 {
		text = "|" + text + "|"
	}
	return when(o.Mod&ir.NegMod != 0, "-") + text + remarks(in, o, k)
}

func precisionOf(o ir.Operand) ir.Scalar {
	if o.Path == nil {
		return ir.NoScalar
	}
	return o.Path.Notes.Precision
}

// remarks gives an operand's precision, with what it is converted to where the result has another.
func remarks(in *ir.Instr, o ir.Operand, k kind) (text string) {
	name := func(s ir.Scalar) string {
		return when(s == ir.NoScalar, "def32") + when(s != ir.NoScalar, formatNames[s])
	}
	own, wanted := precisionOf(o), precisionOf(o)
	isCondition := in.Op == ir.SM4MovC && o == in.Args[1]
	if info := in.Op.Info(); k.in(source, scalarSource) && !isCondition && info.Dsts > 0 && info.To == ir.NoScalar && (in.Op.Is(ir.PerLane) || info.Like == ir.Dot) {
		for _, dst := range in.Args[:info.Dsts] {
			if dst.Path.File != ir.SM4Null {
				wanted = precisionOf(dst)
			}
		}
	}
	switch {
	case own != wanted:
		text = " {" + name(own) + " as " + name(wanted) + "}"
	case own != ir.NoScalar:
		text = " {" + name(own) + "}"
	}
	return text + when(o.Path != nil && o.Path.Notes.NonUniformIndex, " { nonuniform }")
}

func (l *lister) register(in *ir.Instr, o ir.Operand, k kind) string {
	p, info := o.Path, o.Path.File.Info()
	text := info.Name
	if p.File == ir.SM4LabelFile {
		text = "label"
	}
	if l.unit.Target.HasRanges() && isBound(p.File) {
		text = strings.ToUpper(text)
		if k.isBinding() {
			last := when(index(o, 2) == noSlot, "*") + when(index(o, 2) != noSlot, fmt.Sprint(index(o, 2)))
			return fmt.Sprintf("%s%d[%d:%s]", text, index(o, 0), index(o, 1), last)
		}
	}
	bracketed := info.Bracketed && len(p.Index) > 1 || p.File == ir.SM4ImmediateBuffer || p.File == ir.SM4This
	for i, x := range p.Index {
		switch {
		case !x.IsConst():
			text += fmt.Sprintf("[%s + %d]", l.register(in, x.Dynamic, scalarSource), int32(x.Offset))
		case i == 0 && !bracketed:
			text += fmt.Sprint(index(o, i))
		default:
			text += fmt.Sprintf("[%d]", index(o, i))
		}
	}
	return text + when(o.Len() > 0, "."+o.Swizzle.String())
}

// listedScalar is the type in which fxc spells an op's literals; NoScalar leaves that to their bits.
func listedScalar(op ir.Op) ir.Scalar {
	switch on := op.Info().On; {
	case op == ir.SM4Gather4PO, op == ir.SM4Gather4POC, op == ir.SM4Gather4POS, op == ir.SM4Gather4POCS:
		return ir.U32
	case op == ir.SM4And, op == ir.SM4Or, op == ir.SM4Xor:
		return ir.U32
	case on == ir.F64:
		return ir.NoScalar
	default:
		return on
	}
}

func (l *lister) lanes(o ir.Operand, s ir.Scalar, separator string) string {
	texts := make([]string, o.Len())
	for i := range texts {
		texts[i] = l.lane(o.Bits(i), s)
	}
	return strings.Join(texts, separator)
}

func (l *lister) lane(bits uint64, s ir.Scalar) string {
	const largestDecimal = 10000
	n := int64(int32(bits))
	switch {
	case l.Hex && s == ir.F64:
		return fmt.Sprintf("0x%08x, 0x%08x", uint32(bits), bits>>32)
	case l.Hex:
	case s == ir.F64:
		return floatText(ir.Decode(s, bits)) + "l"
	case s == ir.F32, s == ir.NoScalar && (looksFloat(uint32(bits)) || n == math.MinInt32):
		return floatText(ir.Decode(ir.F32, bits))
	case n <= largestDecimal && n >= -largestDecimal:
		return strconv.FormatInt(n, 10)
	}
	return fmt.Sprintf("0x%08x", uint32(bits))
}

// floatText spells a number as the C library of Windows does, which rounds halves away from zero.
func floatText(x float64) string {
	switch sign := when(math.Signbit(x), "-"); {
	case math.IsInf(x, 0):
		return sign + "1.#INF00"
	case math.IsNaN(x):
		return sign + "1.#QNAN0"
	case math.Abs(x) < 1<<24:
		x *= 1 + 0x1p-52
	}
	return strconv.FormatFloat(x, 'f', 6, 64)
}
