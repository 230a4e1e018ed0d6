package bind

import (
	"cmp"
	"math"
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/regalloc"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

// registerSet is a kind of slot, in the order in which reflection lists them.
type registerSet uint8

const (
	samplerSet registerSet = iota
	textureSet
	uavSet
	bufferSet
	setCount
)

var sets = [setCount]struct {
	letter, noun string
	slots        int
	overflow     diag.Code
}{
	samplerSet: {"s", "sampler", target.SM4Samplers, diag.TooManySamplers},
	textureSet: {"t", "texture", target.SM4Resources, diag.TooManyTextures},
	uavSet:     {"u", "UAV", target.SM4UAVs, diag.TooManyUAVs},
	bufferSet:  {"b", "cbuffer", target.SM4Buffers, diag.TooManyBuffers},
}

// claim is the run of slots in one set that a declaration asks for.
type claim struct {
	name    string
	pos     ir.Pos
	set     registerSet
	size    int // zero if unbounded
	clauses []ir.Reservation
	// parts are those in use.
	parts      []*part
	isCombined bool
	// order ranks claims of equal priority: by declaration, but the textures of combined samplers by first use.
	order int
	// objectUsedByFxc is set where fxc, too, binds one of its objects.
	objectUsedByFxc bool
	// startIsUsed is set where the first element of an unbounded array is used.
	startIsUsed bool

	slot, space int
	isExplicit  bool
}

func newClaim(name string, pos ir.Pos, set registerSet, size int, clauses []ir.Reservation) *claim {
	c := &claim{name: name, pos: pos, set: set, size: size, clauses: clauses}
	i := slices.IndexFunc(clauses, func(r ir.Reservation) bool { return r.Set == sets[set].letter || r.Set == "" })
	if i >= 0 {
		c.space, c.isExplicit = clauses[i].Space, clauses[i].Index != nil
		if c.isExplicit {
			c.slot = *clauses[i].Index
		}
	}
	return c
}

// usedSize counts the slots up to the last one in use.
func (c *claim) usedSize() int {
	n := 0
	for _, p := range c.parts {
		n = max(n, p.first+p.count)
	}
	return n
}

// isExtra reports whether fxc would not bind a claim that is in use.
func (c *claim) isExtra() bool {
	f := c.parts[0].buffer
	if f == nil {
		return !c.objectUsedByFxc
	}
	return !slices.ContainsFunc(f.members, func(m member) bool { return usesNumberAt(m.Var, m.UsedByFxc) })
}

// rangeOf returns the slots of a claim or a part, whose size is zero if it is unbounded.
func rangeOf(first, size int) regalloc.Range {
	return regalloc.RangeOf(first, cmp.Or(size, regalloc.NoEnd))
}

func (b *binder) assignSlots() {
	type space struct {
		set    registerSet
		number int
	}
	reserved, bound := map[space]*regalloc.Ranges{}, map[space]*regalloc.Ranges{}
	for _, c := range b.claims {
		key := space{c.set, c.space}
		if reserved[key] == nil {
			reserved[key], bound[key] = &regalloc.Ranges{}, &regalloc.Ranges{}
			if n := b.renderTargets(); c.set == uavSet && n > 0 {
				reserved[key].Add(rangeOf(0, n))
			}
		}
		if c.isExplicit && (len(c.parts) > 0 || b.model <= 50) {
			b.checkExplicit(c, bound[key])
			reserved[key].Add(rangeOf(c.slot, c.size))
		}
	}
	for _, c := range b.implicitClaims() {
		size, taken := c.size, reserved[space{c.set, c.space}]
		if b.model <= 50 && (c.set == samplerSet || c.isCombined) {
			size = c.usedSize()
		}
		c.slot = taken.Take(cmp.Or(size, regalloc.NoEnd))
		if c.slot == regalloc.NoEnd {
			b.Errorf(diag.RangesOverlap, c.pos, "no register range is left for '%s' after an unbounded one", c.name).Help("give it a space of its own, or use --relaxed")
			continue
		}
		if limit := b.slotLimit(c.set); c.slot+c.usedSize() > limit {
			b.Errorf(sets[c.set].overflow, c.pos, "maximum %v %s register index (%d) exceeded", b.Unit.Target, sets[c.set].noun, limit)
		}
	}
}

// implicitClaims lists the used claims that have no register, in the order in which fxc serves them.
// Those that it does not bind come after the rest.
func (b *binder) implicitClaims() []*claim {
	list := slices.DeleteFunc(slices.Clone(b.claims), func(c *claim) bool { return c.isExplicit || len(c.parts) == 0 })
	ranks := b.rankLateRanges()
	// fxc serves an unbounded range in its turn, which may leave no room for the rest.
	defersUnbounded := b.Unit.Options.Relaxed || slices.ContainsFunc(list, (*claim).isExtra)
	priority := func(c *claim) int {
		const unboundedLast = math.MaxInt32
		switch {
		case c.size == 0 && defersUnbounded:
			return unboundedLast
		case c.isExtra():
			return unboundedLast - 1
		case b.model > 50:
			return ranks[c]
		case c.isCombined:
			return -1 - c.usedSize()
		case c.set == textureSet && c.parts[0].buffer != nil:
			return -1
		case c.set == samplerSet:
			return -c.size
		}
		return 0
	}
	slices.SortStableFunc(list, func(x, y *claim) int { return cmp.Or(cmp.Compare(priority(x), priority(y)), x.order-y.order) })
	return list
}

func (b *binder) checkExplicit(c *claim, bound *regalloc.Ranges) {
	set, limit := sets[c.set], b.slotLimit(c.set)
	for _, p := range c.parts {
		run := rangeOf(p.slot(), p.count)
		switch {
		case limit == 0:
			b.Errorf(set.overflow, c.pos, "maximum %v %s register index (0) exceeded", b.Unit.Target, set.noun)
		case run.End > limit && c.set == bufferSet:
			b.Errorf(diag.TooManyBuffers, c.pos, "maximum cbuffer exceeded. target has %d slots, manual bind to slot %d failed", limit, run.First)
		case run.End > limit:
			b.Errorf(diag.BadReservation, c.pos, "maximum %s register index exceeded, target has %d slots, manual bind to slot %s%d failed",
				set.noun, limit, set.letter, run.End-1)
		case c.set == uavSet && run.First < b.renderTargets():
			b.Errorf(diag.BadReservation, c.pos, "UAV registers live in the same name space as outputs, so they must be bound to at least u%d, manual bind to slot u%d failed",
				b.renderTargets(), run.First)
		case !bound.Overlaps(run):
		case b.model > 50:
			b.Errorf(diag.RangesOverlap, c.pos, "%s binding ranges overlap at %s%d", set.noun, set.letter, run.First)
		case c.set == bufferSet:
			b.Errorf(diag.BufferSlotTaken, c.pos, "cbuffer bank %d used more than once", run.First)
		default:
			b.Errorf(diag.OverlappingRegisters, c.pos, "overlapping register semantics not yet implemented '%s%d'", set.letter, run.First)
		}
		bound.Add(run)
	}
}

func (b *binder) slotLimit(set registerSet) int {
	switch {
	case b.model > 50:
		return regalloc.NoEnd
	case set == uavSet:
		return target.UAVs(b.Unit.Target)
	}
	return sets[set].slots
}

// renderTargets counts the UAV slots that a pixel shader's outputs take before shader model 5.1.
func (b *binder) renderTargets() int {
	if b.Unit.Target.Stage != ir.Pixel || b.model > 50 {
		return 0
	}
	n := 0
	for _, v := range b.Unit.Vars {
		if v.Storage != ir.Output {
			continue
		}
		for _, x := range v.Varyings() {
			if target.PixelOutput(x.Semantic) == target.RenderTarget {
				n = max(n, x.Index+1)
			}
		}
	}
	return n
}
