package irtext

import (
	"bytes"
	"math"
	"strconv"
	"strings"

	"github.com/hlslpipe/hlslpipe/ir"
)

// impliedType returns the type that a bare literal takes as operand i of in, where written is the
// type that follows the op. Zero lanes leave the width to the literal, and NoScalar its type too.
func impliedType(in *ir.Instr, written ir.Vector, i int) ir.Vector {
	switch form := in.Op.Info().Form; {
	case !in.Op.IsNeutral():
	case in.Op == ir.Vec:
		return written.Scalar.X(0)
	case in.Op == ir.Store && i == 1 && in.Args[0].Path != nil && in.Args[0].Path.Var != nil:
		return in.Args[0].Type()
	case form == ir.Selects && i == 0:
		return ir.Bool.X(written.Len())
	case form == ir.Same, form == ir.Compares, form == ir.Reduces, form == ir.Selects, form == ir.Shifts && i == 0:
		return written
	}
	return ir.Vector{}
}

// floatsOf returns the floats that a target op computes with in operand i, or NoScalar. Registers
// have no types, so nothing else would notice an integer there.
func floatsOf(in *ir.Instr, i int) ir.Scalar {
	info := in.Op.Info()
	isCondition := info.Like == ir.Select && i == max(info.Dsts-len(in.Results), 0)
	if in.Op.IsNeutral() || !info.On.In(ir.Floats) || isCondition {
		return ir.NoScalar
	}
	return info.On
}

// expectation is what an operand's place says of a bare literal there.
type expectation struct {
	// implied is the literal's type, however it is spelled.
	implied ir.Vector
	// floats takes the place of i32 and f32, where only the spelling gives the type.
	floats ir.Scalar
}

func expectationAt(in *ir.Instr, written ir.Vector, i int) expectation {
	return expectation{impliedType(in, written, i), floatsOf(in, i)}
}

// reading returns the scalar of a bare literal that is spelled as one of scalar s.
func (e expectation) reading(s ir.Scalar) ir.Scalar {
	if e.floats != ir.NoScalar && (s == ir.I32 || s == ir.F32) {
		return e.floats
	}
	return s
}

func isNaN(s ir.Scalar, bits uint64) bool { return math.IsNaN(ir.Decode(s, bits)) }

func (p *printer) literal(o ir.Operand, e expectation) {
	s, n, implied := o.Const.Scalar, o.Len(), e.implied
	isImplied := implied.Scalar == s && (implied.Lanes == 0 || implied.Len() == n)
	if isImplied && implied.Lanes != 0 && o.Equal(o.Splat(n)) {
		n = 1
	}
	speaksForItself := false
	for i := range n {
		speaksForItself = speaksForItself || !o.IsUndef(i) && !isNaN(s, o.Bits(i))
	}
	readsBack := speaksForItself && s == s.Full() && s != ir.F64 && implied.Scalar == ir.NoScalar && e.reading(s) == s
	named := o.Mod != 0 || (!isImplied && !readsBack)
	if named {
		n = o.Len()
		p.put(s.String())
	}
	p.putIf(named || n > 1, "(")
	for i := range n {
		p.separate(i)
		if o.IsUndef(i) {
			p.put("undef")
			continue
		}
		p.lane(s, o.Bits(i))
		p.putIf(s == ir.U32 && !named && !isImplied, "u")
	}
	p.putIf(named || n > 1, ")")
}

func (p *printer) lane(s ir.Scalar, bits uint64) {
	switch x := ir.Decode(s, bits); {
	case s == ir.Bool:
		p.out = strconv.AppendBool(p.out, x != 0)
	case !s.In(ir.Floats):
		p.out = strconv.AppendInt(p.out, int64(x), 10)
	case math.IsNaN(x):
		p.out = strconv.AppendUint(append(p.out, "0x"...), bits, 16)
	case math.IsInf(x, 0):
		p.putIf(x < 0, "-")
		p.put("inf")
	default:
		start, format := len(p.out), byte('g')
		if size := math.Abs(x); size >= 1 && size < 1e9 {
			format = 'f'
		}
		p.out = strconv.AppendFloat(p.out, x, format, -1, bitSize(s))
		p.putIf(!bytes.ContainsAny(p.out[start:], ".e"), ".0")
	}
}

func bitSize(s ir.Scalar) int {
	if s == ir.F64 {
		return 64
	}
	return 32
}

// literal reads one lane, or several in parentheses. named is the scalar written before them, if any.
func (p *parser) literal(named ir.Scalar, e expectation) ir.Operand {
	var (
		texts [ir.MaxLanes]string
		poses [ir.MaxLanes]ir.Pos
	)
	n, inParens := 0, p.accept('(')
	for ; n == 0 || inParens && p.accept(','); n++ {
		if n == ir.MaxLanes {
			p.failAt(p.pos(), "a literal has at most %d lanes", ir.MaxLanes)
		}
		poses[n], texts[n] = p.pos(), p.token("a literal")
	}
	if inParens {
		p.expect(')')
	}
	c := &ir.Const{Scalar: named}
	if named == ir.NoScalar {
		if c.Scalar = e.implied.Scalar; c.Scalar == ir.NoScalar {
			c.Scalar = e.reading(p.scalarOf(poses[0], texts[:n]))
		}
	}
	for i, text := range texts[:n] {
		if text == "undef" {
			c.Undef |= 1 << i
		} else {
			c.Bits[i] = p.laneBits(poses[i], c.Scalar, text)
		}
	}
	o := c.Lanes(ir.Identity(n))
	if n == 1 && named == ir.NoScalar && e.implied.Lanes > 1 {
		return o.Splat(e.implied.Len())
	}
	return o
}

// scalarOf infers a literal's scalar from the spelling of its lanes.
func (p *parser) scalarOf(pos ir.Pos, texts []string) ir.Scalar {
	s := ir.NoScalar
	for _, text := range texts {
		switch {
		case text == "undef":
		case text == "true" || text == "false":
			return ir.Bool
		case strings.HasSuffix(text, "u"):
			return ir.U32
		case !strings.HasPrefix(text, "0x") && strings.ContainsAny(text, ".eEn"):
			return ir.F32
		default:
			s = ir.I32
		}
	}
	if s == ir.NoScalar {
		p.failAt(pos, "undef needs a type here, as in f32(undef)")
	}
	return s
}

func (p *parser) laneBits(pos ir.Pos, s ir.Scalar, text string) uint64 {
	var (
		bits uint64
		err  error
	)
	switch digits := strings.TrimSuffix(text, "u"); {
	case s == ir.Bool:
		var b bool
		if b, err = strconv.ParseBool(text); b {
			bits = ir.True
		}
	case strings.HasPrefix(digits, "0x"):
		bits, err = strconv.ParseUint(digits[len("0x"):], 16, bitSize(s))
	case s.In(ir.Floats):
		var x float64
		x, err = strconv.ParseFloat(text, bitSize(s))
		bits = ir.Encode(s, x)
	case s.In(ir.Signed):
		var n int64
		n, err = strconv.ParseInt(text, 10, 32)
		bits = uint64(uint32(n))
	default:
		bits, err = strconv.ParseUint(digits, 10, 32)
	}
	if err != nil {
		p.failAt(pos, "%.40q is no valid %v", text, s)
	}
	return bits
}

// componentScalar returns the scalar in which component n of an initializer is spelled.
func componentScalar(t *ir.Type, n int) ir.Scalar {
	if t = t.Innermost(); t.Kind == ir.StructKind {
		slot, _ := t.Component(n % t.Components())
		_, t = t.Slot(slot)
	}
	if t.Kind == ir.ObjectKind {
		return ir.U32
	}
	return t.Vector.Scalar
}
