package d3dbc

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/format/wire"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/sm1info"
)

// ListingOptions are fxc's /Ni, /No and /Lx.
type ListingOptions struct {
	// Numbers and Offsets start each instruction with its number, and with its byte offset.
	Numbers, Offsets bool
	// Hex spells float literals by their bits.
	Hex bool
}

// Listing returns a unit at level registers as Direct3D assembly, in the layout of fxc's /Fc.
// The error is a *diag.Message.
func Listing(u *ir.Unit, options ListingOptions) (out []byte, err error) {
	defer diag.Catch(&err)
	p := newProgram(u)
	_, offsets := p.encode()
	if table := sm1info.TableOf(u); table != nil {
		out = appendTableListing(out, table)
	}
	version, _ := targetOf(versionToken(u.Target))
	out = fmt.Appendf(out, "    %v\n", version)
	depth, number := 0, 0
	var n struct{ arithmetic, texture int }
	for i := range p.code {
		in := &p.code[i]
		if options.Numbers && in.kind == target.SetupOp {
			out = append(out, "      "...)
		} else if options.Numbers {
			out = fmt.Appendf(out, "%4d: ", number)
			number++
		}
		if options.Offsets {
			out = fmt.Appendf(out, "0x%08X: ", offsets[i])
		}
		before, after := target.Indentation(in.Op)
		depth = max(depth+before, 0)
		prefix := "    "
		if in.attrs.CoIssue {
			prefix = "  + "
		}
		out = append(append(out, prefix...), strings.Repeat("  ", min(depth, 2*target.MaxBranchDepth))...)
		out = append(p.appendInstruction(out, in, options.Hex), '\n')
		depth += after
		arithmetic, texture := p.listedSlots(in)
		n.arithmetic += arithmetic
		n.texture += texture
	}
	out = fmt.Appendf(out, "\n// approximately %d instruction slot", n.arithmetic+n.texture)
	if n.arithmetic+n.texture != 1 {
		out = append(out, 's')
	}
	if out = append(out, " used"...); n.texture > 0 {
		out = fmt.Appendf(out, " (%d texture, %d arithmetic)", n.texture, n.arithmetic)
	}
	return append(out, '\n'), nil
}

// listedSlots is the estimate of Microsoft's listing, which for a few instructions is not what counts against the limits.
func (p *program) listedSlots(in *instruction) (arithmetic, texture int) {
	arithmetic, texture = p.Slots(in.Instr)
	predicate := int(wire.Flag(in.predicate.exists(), 1))
	switch in.Op {
	case ir.SM1Nop:
		arithmetic = 0
	case ir.SM1Lit, ir.SM1Bem, ir.SM1TexKill, ir.SM1TexDepth:
		arithmetic, texture = 1+predicate, 0
	case ir.SM1Lrp:
		arithmetic = min(arithmetic, 1+predicate)
	case ir.SM1TexBemL:
		texture = 1
	}
	return arithmetic, texture
}

// mnemonic returns an op's name in assembly, where it differs by profile or leaves to a suffix what the opcode says.
func mnemonic(op ir.Op, t ir.Target) string {
	switch {
	case op == ir.SM1IfC:
		return "if"
	case op == ir.SM1BreakC:
		return "break"
	case op == ir.SM1TexLd && t.Model() < 14:
		return "tex"
	case op == ir.SM1TexCoord && t.Model() == 14:
		return "texcrd"
	}
	return opName(op)
}

var (
	dimSuffixes   = [...]string{"", "1d", "2d", "cube", "volume"} // as samplerDims
	shiftSuffixes = [...]string{"d8", "d4", "d2", "", "x2", "x4", "x8"}

	precisionRemarks = [...]string{ir.Min16F: " {min16f}", ir.Min10F: " {min2_8f}", ir.Min16U: ""}
)

func (p *program) appendInstruction(out []byte, in *instruction, hex bool) []byte {
	if in.predicate.exists() {
		out = append(appendSource(append(out, '('), in.predicate), ") "...)
	}
	out = p.appendMnemonic(out, in)
	separator := " "
	next := func() []byte {
		out, separator = append(out, separator...), ", "
		return out
	}
	if in.dst.exists() {
		out = appendMasked(next(), in.dst)
		out = append(out, precisionRemarks[in.dst.precision]...)
	}
	for _, r := range in.sources {
		if in.Op == ir.SM1TexKill {
			out = appendMasked(next(), r)
		} else {
			out = appendSource(next(), r)
		}
		out = append(out, precisionRemarks[r.precision]...)
	}
	for _, bits := range in.literal {
		switch {
		case in.Op == ir.SM1Def && hex:
			out = fmt.Appendf(next(), "0x%08x", bits)
		case in.Op == ir.SM1Def:
			out = AppendFloat(next(), floatOf(bits), 9)
		case in.Op == ir.SM1DefI:
			out = strconv.AppendInt(next(), int64(int32(bits)), 10)
		default:
			out = strconv.AppendBool(next(), bits != 0)
		}
	}
	return out
}

func (p *program) appendMnemonic(out []byte, in *instruction) []byte {
	a := in.attrs
	out = append(out, mnemonic(in.Op, p.Target)...)
	add := func(cond bool, parts ...string) {
		if cond {
			out = append(out, strings.Join(parts, "")...)
		}
	}
	dim := dimCode(a.Dim)
	add(a.Project, "p")
	add(a.Bias, "b")
	add(a.Compare != ir.NoCompare, "_", a.Compare.Names()[a.Compare])
	add(a.Usage != ir.NoUsage, "_", a.Usage.Names()[a.Usage])
	add(a.UsageIndex > 0, strconv.Itoa(a.UsageIndex))
	add(dim != 0, "_", dimSuffixes[dim])
	add(a.Shift != 0, "_", shiftSuffixes[a.Shift+len(shiftSuffixes)/2])
	add(in.Saturate, "_sat")
	add(a.Partial, "_pp")
	add(a.AtCentroid, "_centroid")
	return out
}

func appendMasked(out []byte, r register) []byte {
	if out = append(out, r.String()...); r.mask != maskXYZW {
		out = append(append(out, '.'), r.mask.Swizzle().String()...)
	}
	return out
}

func appendSource(out []byte, r register) []byte {
	switch {
	case r.mod&ir.NegMod != 0:
		out = append(out, '-')
	case r.mod == ir.NotMod:
		out = append(out, '!')
	case r.adjust == ir.AdjustComplement:
		out = append(out, "1-"...)
	}
	name, index, indexed := strings.Cut(r.String(), "[")
	out = append(out, name...)
	if r.mod&ir.AbsMod != 0 {
		out = append(out, "_abs"...)
	} else if r.adjust != ir.NoAdjust && r.adjust != ir.AdjustComplement {
		out = append(append(out, '_'), r.adjust.Names()[r.adjust]...)
	}
	if indexed {
		out = append(append(out, '['), index...)
	}
	switch {
	case r.isReplicated():
		return append(out, '.', r.swizzle.String()[0])
	case r.swizzle != ir.Identity(4):
		return append(append(out, '.'), r.swizzle.String()...)
	}
	return out
}

// AppendFloat spells a number as Microsoft's C library does for %g with the given precision.
func AppendFloat(out []byte, x float64, digits int) []byte {
	if math.IsInf(x, 0) || math.IsNaN(x) {
		if math.Signbit(x) {
			out = append(out, '-')
		}
		if math.IsNaN(x) {
			return append(out, "1.#QNAN"...)
		}
		return append(out, "1.#INF"...)
	}
	// A tie rounds away from zero there, and to even here.
	text := fmt.Sprintf("%.*g", digits, math.Nextafter(x, 2*x))
	if mantissa, exponent, ok := strings.Cut(text, "e"); ok && len(exponent) == len("+00") {
		text = mantissa + "e" + exponent[:1] + "0" + exponent[1:]
	}
	return append(out, text...)
}
