package vectorize

import (
	"math"

	"github.com/hlslpipe/hlslpipe/ir"
)

// form is a way to write a pack's operands for some op.
type form struct {
	// from gives, for each operand, the pack's own that it is, or a literal.
	from [ir.MaxLanes]int8
	pads bool
	// negates flips the sign modifier of the first operand.
	negates bool
}

// The literals of a form.
const (
	one int8 = -1 - iota
	zero
	minusOne
)

func asMad(x, y, z int8) form { return form{from: [...]int8{x, y, z, 0}, pads: true} }

func asNegatedMad(x, z int8) form { return form{[...]int8{x, minusOne, z, 0}, true, true} }

var (
	asWritten = []form{{from: [...]int8{0, 1, 2, 3}}, {from: [...]int8{1, 0, 2, 3}}}
	mulAsMad  = []form{asMad(0, 1, zero), asMad(1, 0, zero)}
	subAsMad  = []form{asMad(1, minusOne, 0), asMad(minusOne, 1, 0)}
	// The last two are for a target's add, whose operands have modifiers.
	addAsMad = []form{asMad(0, one, 1), asMad(1, one, 0), asMad(one, 0, 1), asMad(one, 1, 0), asNegatedMad(0, 1), asNegatedMad(1, 0)}
)

// widest returns the most general op that can do p's work, and p's forms for it.
func (v *vectorizer) widest(p *pack) (ir.Op, []form) {
	if p.in.Precise || v.c.Unit.Options.IEEEStrict || (p.op.IsNeutral() && !p.in.Type().Scalar.In(ir.Singles)) {
		return p.op, ownForms(p.op)
	}
	like, mad, addForms := p.op, ir.Mad, addAsMad[:4]
	if info := p.op.Info(); !p.op.IsNeutral() && info.On == ir.F32 {
		like, mad, addForms = info.Like, v.c.Profile.Mad(), addAsMad
	}
	switch like {
	case ir.Mul:
		return mad, mulAsMad
	case ir.Add:
		return mad, addForms
	case ir.Sub:
		return mad, subAsMad
	}
	return p.op, ownForms(p.op)
}

func ownForms(op ir.Op) []form {
	if op.Is(ir.Commutes) {
		return asWritten
	}
	return asWritten[:1]
}

func (f *form) column(p *pack, i int) column {
	if f.from[i] < 0 {
		return column{kind: literal}
	}
	col := p.columns[f.from[i]]
	if f.negates && i == 0 {
		col.mod ^= ir.NegMod
	}
	return col
}

func (f *form) scalar(p *pack, i int) ir.Scalar {
	if f.from[i] < 0 {
		return p.in.Type().Scalar
	}
	return p.members[0].args[f.from[i]].Type().Scalar
}

// padding returns the number that a literal of a form stands for. Only minus zero leaves every product as
// it is. A target that may lose the sign of zero would only spend a constant on it.
func (v *vectorizer) padding(from int8) float64 {
	if from == zero && !v.c.Profile.FloatsOnly {
		return math.Copysign(0, -1)
	}
	return float64(from - zero)
}

// appendMembers appends p's members, with n operands in a form.
func (v *vectorizer) appendMembers(list []member, p *pack, f *form, n int) []member {
	for _, m := range p.members {
		if f != &asWritten[0] {
			args := make([]ir.Operand, n)
			for i, from := range f.from[:n] {
				if from >= 0 {
					args[i] = m.args[from]
				} else {
					args[i] = ir.Number(m.in.Type(), v.padding(from))
				}
			}
			if m.args = args; f.negates {
				args[0].Mod ^= ir.NegMod
			}
		}
		list = append(list, m)
	}
	return list
}
