package sema

import (
	"strconv"
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/front/syntax"
	"github.com/hlslpipe/hlslpipe/internal/front/types"
	"github.com/hlslpipe/hlslpipe/ir"
)

// reservation is a register clause with the profile, or the stage, that it is for.
type reservation struct {
	ir.Reservation
	profile string
}

// RegistersFor returns the reservations that apply to a target.
func (v *Var) RegistersFor(target ir.Target) []ir.Reservation { return applicable(v.registers, target) }

// RegistersFor returns the reservations that apply to a target.
func (b *Buffer) RegistersFor(target ir.Target) []ir.Reservation {
	return applicable(b.registers, target)
}

// applicable keeps, for each register set, the clauses that name the target most closely.
func applicable(all []reservation, target ir.Target) []ir.Reservation {
	closeness := func(r reservation) int {
		switch r.profile {
		case "":
			return 1
		case target.Stage.String():
			return 2
		case target.String():
			return 3
		}
		return 0
	}
	var closest [256]uint8
	for _, r := range all {
		closest[r.Set[0]] = max(closest[r.Set[0]], uint8(closeness(r)))
	}
	var list []ir.Reservation
	for _, r := range all {
		if n := closeness(r); n > 0 && n == int(closest[r.Set[0]]) {
			if r.Set == " " {
				r.Set = ""
			}
			list = append(list, r.Reservation)
		}
	}
	return list
}

// numbered reads a word such as "t3" or "space1". Leading digits count, and no digits mean zero.
func numbered(word, prefix string) (n int, ok bool) {
	digits, ok := strings.CutPrefix(strings.ToLower(word), prefix)
	if end := strings.IndexFunc(digits, func(r rune) bool { return r < '0' || r > '9' }); end > 0 {
		digits = digits[:end]
	} else if digits == "" {
		return 0, ok
	}
	value, err := strconv.ParseUint(digits, 10, 31)
	return int(value), ok && err == nil
}

func (c *checker) reservations(clauses []syntax.Register) []reservation {
	var list []reservation
	for _, clause := range clauses {
		r := reservation{ir.Reservation{Set: strings.ToLower(clause.Slot[:1])}, strings.ToLower(clause.Profile)}
		index, ok := numbered(clause.Slot, r.Set)
		if _, isSpace := numbered(clause.Slot, "space"); isSpace && c.Target.Model() >= 51 {
			r.Set, clause.Space = " ", clause.Slot
		} else if r.Index = &index; !ok {
			c.log.Errorf(badRegister, clause.Pos, "register %s not valid", clause.Slot)
		}
		if clause.Offset != nil {
			offset, ok := c.integer(clause.Offset)
			if index += offset; !ok || index < 0 {
				c.log.Errorf(badRegister, clause.Pos, "the offset of a register must be a literal number")
			}
		}
		if clause.Space != "" {
			if r.Space, ok = numbered(clause.Space, "space"); !ok {
				c.log.Errorf(badRegister, clause.Pos, "register space %s not valid", clause.Space)
			} else if c.Target.Model() < 51 {
				c.log.Errorf(needsSpaces, clause.Pos, "space is only supported for shader targets 5.1 and higher")
			}
		}
		if !isProfile(r.profile) {
			c.log.Errorf(badProfile, clause.Pos, "'%s': invalid shader target/usage", clause.Profile)
		}
		list = append(list, r)
	}
	return list
}

func (c *checker) packOffset(v *Var) {
	clause := v.Syntax.PackOffset
	if clause == nil {
		return
	}
	slot, ok := numbered(clause.Slot, "c")
	lanes := []int{0}
	if clause.Lane != "" {
		lanes = vectorComponents(clause.Lane, ir.MaxLanes)
	}
	switch {
	case c.buffer == nil || v.Storage >= Local:
		c.log.Errorf(strayPackOffset, clause.Pos, "packoffset is only allowed in a constant buffer")
	case !ok:
		c.log.Errorf(badPackOffset, clause.Pos, "invalid packoffset location '%s'", clause.Slot)
	case c.Target.IsSM1():
	case len(lanes) != 1 || lanes[0] > 0 && v.Type.HasNumbers() && (v.Type.Kind > types.Vector || lanes[0]+v.Type.Cols > ir.MaxLanes):
		c.log.Errorf(badRegister, clause.Pos, "register or offset bind %s.%s not valid", clause.Slot, clause.Lane)
	default:
		v.Attrs.PackOffset = new(min(slot, maxComponents)*ir.MaxLanes + lanes[0])
	}
}

func (c *checker) bufferDecl(d *syntax.Buffer) {
	b := &Buffer{Buffer: ir.Buffer{Name: c.scope.prefix + d.Text, Kind: ir.CBuffer, Pos: d.Pos}, Syntax: d}
	if d.IsTexture {
		b.Kind = ir.TBuffer
	}
	b.registers = c.reservations(d.Registers)
	b.Registers = b.RegistersFor(c.Target)
	if d.PackOffset != nil {
		c.log.Errorf(strayPackOffset, d.PackOffset.Pos, "packoffset is only allowed in a constant buffer")
	}
	c.Buffers = append(c.Buffers, b)
	outer, first := c.buffer, len(c.Globals)
	c.buffer = b
	c.declarations(d.Members)
	c.buffer = outer

	var packed, loose *Var
	for _, v := range c.Globals[first:] {
		switch {
		case v.Buffer != b || !v.Type.HasNumbers():
		case v.Syntax.PackOffset != nil:
			packed = v
		default:
			loose = v
		}
	}
	if packed != nil && loose != nil && !c.Target.IsSM1() {
		c.log.Errorf(badRegister, loose.Pos, "cannot mix packoffset elements with nonpackoffset elements in a cbuffer")
	}
}

// isProfile reports whether a register clause names no profile, a stage or a whole profile.
func isProfile(name string) bool {
	if !strings.Contains(name, "_") {
		name += "_5_0"
	}
	_, ok := ir.ParseTarget(name)
	return ok || name == "_5_0"
}
