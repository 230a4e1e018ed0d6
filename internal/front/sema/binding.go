package sema

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/front/syntax"
	"github.com/hlslpipe/hlslpipe/internal/front/types"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

// reservation is a register clause with the profile, or the stage, that it is for.
type reservation struct {
	ir.Reservation
	profile string
	pos     diag.Pos
	// isCapital marks a register(C#), whose number fxc does not read in shader models 4.0 to 5.0.
	isCapital bool
}

// RegistersFor returns the reservations that apply to a target.
func (v *Var) RegistersFor(target ir.Target) []ir.Reservation { return applicable(v.registers, target) }

// RegistersFor returns the reservations that apply to a target.
func (b *Buffer) RegistersFor(target ir.Target) []ir.Reservation {
	return applicable(b.registers, target)
}

// applicable keeps the clauses that name no other target. Shader model 5.1 takes the first
// clause of each register set but c, whatever it names.
func applicable(all []reservation, target ir.Target) []ir.Reservation {
	var list []ir.Reservation
	for _, r := range all {
		applies := r.profile == "" || r.profile == target.Stage.String() || withoutLevel(r.profile) == withoutLevel(target.String())
		if target.Model() >= 51 && r.Set != "c" {
			applies = !slices.ContainsFunc(list, func(kept ir.Reservation) bool { return kept.Set == r.Set })
		}
		if applies && !slices.ContainsFunc(list, func(kept ir.Reservation) bool {
			return kept.Set == r.Set && (kept.Index == nil || *kept.Index == *r.Index)
		}) {
			if r.isCapital && !target.IsSM1() {
				r.Index = nil
			}
			list = append(list, r.Reservation)
		}
	}
	return list
}

// withoutLevel turns ps_4_0_level_9_1 into ps_4_0, which is the same profile to a register clause.
func withoutLevel(profile string) string {
	profile, _, _ = strings.Cut(profile, "_level_")
	return profile
}

// dropsNumber reports whether a constant register is spelled so that fxc takes the next free offset
// in its place. An effect keeps the number, as fxc's table of its variables does.
func (c *checker) dropsNumber(slot string) bool {
	return slot[0] == 'C' && !c.Target.IsSM1() && c.Target.Model() < 51 && c.Target.Stage != ir.Effect
}

// numbered reads a word such as "t3" or "space1", and returns what follows the digits. No digits mean zero.
func numbered(word, prefix string) (n int, rest string, ok bool) {
	after, ok := strings.CutPrefix(strings.ToLower(word), prefix)
	rest = strings.TrimLeft(after, "0123456789")
	if after == "" {
		return 0, "", ok
	}
	value, err := strconv.ParseUint(after[:len(after)-len(rest)], 10, 31)
	return int(value), rest, ok && err == nil
}

func (c *checker) reservations(clauses []syntax.Register) []reservation {
	var list []reservation
	for _, clause := range clauses {
		if c.isStopped() {
			break
		}
		r, ok := c.reservation(clause)
		// All shaders of an effect share its buffers, so none can have offsets of its own.
		isStageOffset := r.Set == "c" && r.profile != "" && c.Target.Stage == ir.Effect && c.Target.Major >= 4
		if ok && !clause.IsIgnored && !isStageOffset && !c.repeats(list, r, clause) {
			list = append(list, r)
		}
	}
	return list
}

// isClauseProfile reports whether a register clause may name a profile or a stage.
func isClauseProfile(name string) bool {
	return isShaderProfile(name) || isShaderProfile(name+"_5_0") || (strings.HasPrefix(name, "fx_") && slices.Contains(target.Names(), name))
}

func (c *checker) reservation(clause syntax.Register) (reservation, bool) {
	r := reservation{ir.Reservation{Set: strings.ToLower(clause.Slot[:1])}, clause.Profile, clause.Pos, c.dropsNumber(clause.Slot)}
	index, rest, ok := numbered(clause.Slot, r.Set)
	switch r.Index = &index; {
	case r.profile != "" && !isClauseProfile(r.profile):
		c.log.Errorf(diag.BadProfile, clause.Pos, "'%s': invalid shader target/usage", clause.Profile)
	case r.Set == "b" && (!ok || rest != "") && !c.Target.IsSM1():
		// fxc takes this for a slot that no constant buffer can have.
		index = math.MaxInt32
	case !ok:
		c.log.Errorf(diag.BadRegister, clause.Pos, "register %s not valid", clause.Slot)
		return r, false
	case clause.Offset != nil:
		offset, ok := c.integer(clause.Offset)
		if index += offset; !ok || index < 0 || index > math.MaxInt32 {
			c.log.Errorf(diag.BadRegister, clause.Pos, "the offset of a register must be a literal number")
		}
	}
	if clause.Space != "" {
		if r.Space, rest, ok = numbered(clause.Space, "space"); !ok || rest != "" {
			c.log.Errorf(diag.BadRegister, clause.Pos, "register space %s not valid", clause.Space)
		} else if !c.Target.HasRanges() && r.profile != "" { // fxc passes over the space of such a clause
			r.Space = 0
		} else if !c.Target.HasRanges() {
			c.log.Errorf(diag.NeedsSpaces, clause.Pos, "space is only supported for shader targets 5.1 and higher")
		}
	}
	return r, true
}

// repeats reports whether a list has a clause for the same profile and register set. It must be the same clause.
func (c *checker) repeats(list []reservation, r reservation, clause syntax.Register) bool {
	for _, old := range list {
		if old.profile == r.profile && old.Set == r.Set {
			if *old.Index != *r.Index {
				c.log.Errorf(diag.RegisterClash, clause.Pos, "Conflicting register semantics: '%s%d' and '%s'", old.Set, *old.Index, clause.Slot)
			}
			return true
		}
	}
	return false
}

// checkRegisters refuses the reservations of a global that are wrong whether or not it is used.
func (c *checker) checkRegisters(v *Var) {
	list := v.Attrs.Registers
	if c.Target.Stage != ir.Effect && (c.Target.IsSM1() || v.Type.HasObjects()) {
		for i, r := range list {
			if !strings.Contains("bcistu", r.Set) && !c.Options.Relaxed && v.Storage == ir.Uniform && !c.Target.HasRanges() {
				c.log.Errorf(diag.BadRegister, v.Pos, "register %s%d not valid", r.Set, *r.Index)
				return
			}
			if slices.ContainsFunc(list[:i], func(old ir.Reservation) bool { return old.Set == r.Set }) {
				c.log.Errorf(diag.BoundTwice, v.Pos, "cannot bind the same variable to multiple constants in the same constant bank")
			}
		}
	}
	if !c.checkObjectLetters(v) || !c.Target.HasRanges() {
		return
	}
	// Shader model 5.1 is stricter, and looks into arrays too.
	letter := ""
	switch class := v.Type.Innermost().Object.Kind; {
	case v.Attrs.Wrapper == ir.CBuffer:
		letter = "b"
	case v.Attrs.Wrapper == ir.TBuffer, class.IsSRV():
		letter = "t"
	case class.IsSampler():
		letter = "s"
	case class.IsUAV():
		letter = "u"
	}
	c.checkLetters(diag.BadBinding, v.Name, v.registers, letter)
}

// checkObjectLetters reports whether the register clauses of a single object suit its class. A texture
// and a sampler may name each other's registers, as one variable can stand for both in Direct3D 9.
func (c *checker) checkObjectLetters(v *Var) bool {
	letters := ""
	switch class := v.Type.Object.Kind; {
	case class.IsUAV():
		letters = "u"
	case class.IsSampler():
		letters = "st"
	case class.IsSRV() && class.Dim() >= ir.DimBuffer:
		letters = "t"
	case class.IsSRV():
		letters = "ts"
	}
	return c.checkLetters(diag.BadRegister, v.Name, v.registers, letters)
}

// checkLetters refuses a clause whose register set is not among the letters, of which the first is the
// usual one. No letters allow any set. It reports whether all is well.
func (c *checker) checkLetters(code diag.Code, name string, list []reservation, letters string) bool {
	if letters == "" || c.Options.Relaxed {
		return true
	}
	for _, r := range list {
		if !strings.Contains(letters, r.Set) {
			c.log.Errorf(code, r.pos, "'%s' requires a '%c' register", name, letters[0]).
				Help("correct the letter, or use --relaxed to ignore the clause")
			return false
		}
	}
	return true
}

func (c *checker) packOffset(v *Var) {
	clause := v.Syntax.PackOffset
	if clause == nil {
		return
	}
	slot, rest, ok := numbered(clause.Slot, "c")
	lanes := []int{0}
	if clause.Lane != "" {
		lanes = vectorComponents(clause.Lane, ir.MaxLanes)
	}
	switch {
	case c.buffer == nil || v.IsLocal():
		c.log.Errorf(diag.StrayPackOffset, clause.Pos, "packoffset is only allowed in a constant buffer")
	case !ok || rest != "":
		c.log.Errorf(diag.BadPackOffset, clause.Pos, "invalid packoffset location '%s'", clause.Slot)
	case c.Target.IsSM1(), c.dropsNumber(clause.Slot):
	case len(lanes) != 1 || lanes[0] > 0 && v.Type.HasNumbers() && (v.Type.Kind > types.Vector || lanes[0]+v.Type.Cols > ir.MaxLanes):
		c.log.Errorf(diag.BadRegister, clause.Pos, "register or offset bind %s.%s not valid", clause.Slot, clause.Lane)
	default:
		v.Attrs.PackOffset = new(min(slot, maxComponents)*ir.MaxLanes + lanes[0])
	}
}

func (c *checker) bufferDecl(d *syntax.Buffer) {
	b := &Buffer{Buffer: ir.Buffer{Name: c.scope.prefix + d.Text, Kind: ir.CBuffer, Pos: d.Pos}, Syntax: d}
	if d.IsTexture {
		b.Kind = ir.TBuffer
	}
	b.registers = c.reservations(c.bufferClauses(d))
	b.Registers = b.RegistersFor(c.Target)
	c.checkBufferLetters(b)
	if stray := d.Modifiers &^ (syntax.Shared | syntax.Single); stray != 0 {
		c.log.Errorf(diag.ConflictingModifiers, d.Pos, "'%s': a buffer cannot be declared '%v'", d.Text, stray)
	}
	if d.PackOffset != nil {
		c.log.Errorf(diag.StrayPackOffset, d.PackOffset.Pos, "packoffset is only allowed in a constant buffer")
	}
	if slices.ContainsFunc(b.Registers, func(r ir.Reservation) bool { return *r.Index == math.MaxInt32 }) {
		c.log.Errorf(diag.BadBinding, d.Pos, "incorrect bind semantic")
	}
	for _, r := range b.registers {
		if r.profile != "" && r.Set != "c" {
			c.log.Errorf(diag.ProfileOnBufferSlot, r.pos, "User defined constant buffer slots cannot be target specific")
		}
	}
	c.checkAnnotations(d.Annotations)
	c.Buffers = append(c.Buffers, b)
	outer, first := c.buffer, len(c.Globals)
	c.buffer = b
	c.declarations(d.Members)
	c.buffer = outer

	var packed, loose *Var
	for _, v := range c.Globals[first:] {
		switch {
		case v.Buffer != b:
		case v.Syntax.PackOffset != nil || slices.ContainsFunc(v.Attrs.Registers, isResourceSlot):
			packed = v
		default:
			loose = v
		}
	}
	if packed != nil && loose != nil && !c.Target.IsSM1() {
		c.log.Errorf(diag.BadRegister, loose.Pos, "cannot mix packoffset elements with nonpackoffset elements in a cbuffer")
	}
}

// bufferClauses returns a buffer's register clauses. Before shader model 5.1, fxc reads b1[2] as b1.
func (c *checker) bufferClauses(d *syntax.Buffer) []syntax.Register {
	clauses := slices.Clone(d.Registers)
	if !c.Target.HasRanges() {
		for i := range clauses {
			clauses[i].Offset = nil
		}
	}
	return clauses
}

func (c *checker) checkBufferLetters(b *Buffer) {
	code, letters := diag.BadRegister, "b"
	if c.Target.HasRanges() {
		code = diag.BadBinding
	}
	if b.Kind == ir.TBuffer {
		letters = "t"
	} else if c.Target.IsSM1() {
		letters = "bc"
	}
	c.checkLetters(code, b.Name, b.registers, letters)
}

// isResourceSlot picks out the reservations that count as packing by hand.
func isResourceSlot(r ir.Reservation) bool { return r.Set == "t" || r.Set == "s" || r.Set == "u" }
