package bind

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/format/d3dbc"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/regalloc"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/sm1info"
)

func fileOf(set sm1info.RegisterSet) ir.RegisterFile {
	return [...]ir.RegisterFile{sm1info.BoolSet: ir.SM1BoolConst, sm1info.IntSet: ir.SM1IntConst, sm1info.FloatSet: ir.SM1Const, sm1info.SamplerSet: ir.SM1Sampler}[set]
}

func letterOf(set sm1info.RegisterSet) string { return set.Names()[set] }

// constantLayout places uniforms as fxc does, and describes them in the constant table.
type constantLayout struct {
	*pathLowerer
	first [sm1info.SamplerSet][]int // by set and variable ID
	table *sm1info.ConstantTable
}

// request is a uniform's wish for registers of one set.
type request struct {
	variable *ir.Var
	// count is what the shader uses, and may be zero. A reservation holds all of size.
	count, size int
	sampler     *sampler
	first       int
	reserved    bool
}

// fxcCount is how many of the registers fxc would give it. One that needs more goes after all the others.
func (r request) fxcCount(set sm1info.RegisterSet) int {
	if len(r.variable.Extra) == 0 {
		return r.count
	}
	extent := analysis.FxcExtent(r.variable)
	if extent == 0 || set == sm1info.FloatSet || (set == sm1info.SamplerSet && r.sampler.texture == nil) {
		return min(r.count, extent)
	}
	return r.count
}

func layOutConstants(l *pathLowerer) *constantLayout {
	u := l.c.Unit
	layout := &constantLayout{pathLowerer: l, table: &sm1info.ConstantTable{Creator: "hlslpipe", Flags: target.CompileFlags(u)}}
	for set := sm1info.BoolSet; set <= sm1info.SamplerSet; set++ {
		requests := layout.requests(set)
		if layout.place(set, requests); l.c.Failed() {
			return layout
		}
		layout.record(set, requests)
	}
	slices.SortStableFunc(layout.table.Constants, func(a, b sm1info.Constant) int {
		return cmp.Or(strings.Compare(a.Name, b.Name), cmp.Compare(b.Set, a.Set))
	})
	ownRecord(u).Table = layout.table
	return layout
}

func (l *constantLayout) floats(p *ir.Path, strides []int) (register, lane int) {
	return l.first[sm1info.FloatSet][p.Var.ID] + slotOffset(p, strides), 0
}

func (l *constantLayout) scalar(set sm1info.RegisterSet, place ir.Operand) int {
	return l.first[set][place.Path.Var.ID] + componentOf(place)
}

// requests lists the uniforms that may sit in a set, in the order that breaks ties.
func (l *constantLayout) requests(set sm1info.RegisterSet) []request {
	if set == sm1info.SamplerSet {
		return l.samplerRequests()
	}
	var requests []request
	for _, v := range l.c.Unit.Vars {
		if v.Storage != ir.Uniform || v.Type.HasObjects() {
			continue
		}
		r, need := request{variable: v, size: v.Type.Components()}, l.of(v)
		switch set {
		case sm1info.BoolSet:
			r.count = need.bools
		case sm1info.IntSet:
			r.count = need.ints
		default:
			r.count, r.size = need.floats, v.Type.Slots()
			if need.bools+need.ints == 0 { // otherwise the frozen uses may be those of control flow
				r.count = max(r.count, analysis.UsedExtent(v))
			}
		}
		requests = append(requests, r)
	}
	return requests
}

func (l *constantLayout) samplerRequests() []request {
	var requests []request
	own, paired := map[*ir.Var]*sampler{}, map[*ir.Var]bool{}
	for _, s := range l.samplers {
		if s.texture == nil {
			own[s.variable] = s
			continue
		}
		if paired[s.variable] = true; s.variable.Type.Kind == ir.ArrayKind && !l.c.Unit.Options.Compatible {
			l.c.Errorf(diag.SamplerArrayPair, s.variable.Pos, "%v cannot pair a texture with an element of the sampler array %s",
				l.c.Unit.Target, s.variable.Name)
		}
		r := request{variable: s.texture, sampler: s, size: s.texture.Type.Slots() * s.variable.Type.Slots()}
		for _, b := range s.bindings {
			b.offset = b.textureSlot*s.variable.Type.Slots() + b.slot
			r.count = max(r.count, b.offset+1)
		}
		requests = append(requests, r)
	}
	for _, v := range l.c.Unit.Vars {
		if v.Storage != ir.Uniform || !v.Type.Innermost().Object.Kind.IsSampler() {
			continue
		}
		r := request{variable: v, size: v.Type.Slots(), sampler: cmp.Or(own[v], &sampler{variable: v})}
		if !paired[v] {
			r.count = analysis.UsedExtent(v)
		}
		for _, b := range r.sampler.bindings {
			b.offset = b.slot
			r.count = max(r.count, b.offset+1)
		}
		requests = append(requests, r)
	}
	return requests
}

// reservation returns the register that the source chose for a variable in a set.
func reservation(v *ir.Var, set sm1info.RegisterSet) (register int, found bool) {
	for _, r := range v.Registers {
		if r.Set == letterOf(set) && r.Index != nil {
			register, found = *r.Index, true
		}
	}
	return register, found
}

// checkOverlaps refuses a reserved register that is read as two variables. Parts that are not read may overlap.
func (l *constantLayout) checkOverlaps(set sm1info.RegisterSet, requests []request) {
	isRead := map[int]bool{}
	for _, r := range requests {
		v := r.variable
		first, isReserved := reservation(v, set)
		for offset := 0; isReserved && offset < r.count; offset++ {
			if !l.reads(set, r, offset) {
				continue
			}
			if isRead[first+offset] {
				l.c.Errorf(diag.OverlappingRegisters, v.Pos, "%s at %s%d overlaps another variable that is in use", v.Name, letterOf(set), first)
				break
			}
			isRead[first+offset] = true
		}
	}
}

// reads reports whether the shader reads one of the registers of a request.
func (l *constantLayout) reads(set sm1info.RegisterSet, r request, offset int) bool {
	switch set {
	case sm1info.FloatSet:
		return r.variable.UsedLanes(offset) != 0
	case sm1info.SamplerSet:
		return slices.ContainsFunc(r.sampler.bindings, func(b *samplerBinding) bool { return b.offset == offset })
	}
	for _, use := range l.scalars {
		if use.set == set && use.place.Path.Var == r.variable && componentOf(use.place) == offset {
			return true
		}
	}
	return false
}

// place honours reservations, and then gives the largest requests the lowest free registers.
func (l *constantLayout) place(set sm1info.RegisterSet, requests []request) {
	var held, used regalloc.Ranges
	l.checkOverlaps(set, requests)
	for i := range requests {
		r := &requests[i]
		v := r.variable
		r.first, r.reserved = reservation(v, set)
		switch {
		case r.count == 0 && (set == sm1info.BoolSet || set == sm1info.IntSet): // as in fxc, these are held only if used
		case r.reserved:
			held.Add(regalloc.RangeOf(r.first, max(r.size, 1)))
			if r.count > 0 {
				used.Add(regalloc.RangeOf(r.first, r.count))
			}
		case set >= sm1info.FloatSet && r.count > 0 && (r.sampler == nil || r.sampler.texture == nil) &&
			slices.ContainsFunc(v.Registers, func(r ir.Reservation) bool { return r.Index != nil }):
			l.c.Errorf(diag.BadReservation, v.Pos, "%s is needed in a %s register, so its register clauses must name one", v.Name, letterOf(set))
		}
	}
	slices.SortStableFunc(requests, func(a, b request) int { return cmp.Compare(b.fxcCount(set), a.fxcCount(set)) })
	for i, r := range requests {
		if n := r.fxcCount(set); n > 0 && !r.reserved {
			requests[i].first = held.Take(n)
		}
	}
	for i := range requests {
		r := &requests[i]
		if r.count == 0 || r.reserved {
			continue
		}
		if r.count > r.fxcCount(set) {
			r.first = held.Take(r.count)
		}
		used.Add(regalloc.RangeOf(r.first, r.count))
	}
	if set == sm1info.FloatSet {
		l.constants = used
	}
	l.checkFit(set, requests)
}

func (l *constantLayout) checkFit(set sm1info.RegisterSet, requests []request) {
	var last request
	for _, r := range requests {
		if r.count > 0 && r.first+r.count > last.first+last.count {
			last = r
		}
	}
	end, limit := last.first+last.count, l.limits.Registers(fileOf(set))
	if end <= limit {
		return
	}
	code := diag.TooManyConstants
	switch {
	case last.reserved:
		code = diag.BadReservation
	case set == sm1info.SamplerSet:
		code = diag.TooManySamplers
	}
	const named = 3
	var largest []string
	for _, r := range requests[:min(named, len(requests))] {
		if r.count > 0 {
			largest = append(largest, r.variable.Name+" ("+strconv.Itoa(r.count)+")")
		}
	}
	l.c.Errorf(code, last.variable.Pos, "%s ends at %s%d, but %v has %d such registers: %d too few",
		last.variable.Name, letterOf(set), end-1, l.c.Unit.Target, limit, end-limit).Help("the largest are %s", strings.Join(largest, ", "))
}

// TooManyConstants reports that what, such as "its literals", does not fit in the c registers.
func TooManyConstants(c *pass.Context, limits *target.Profile, pos ir.Pos, needed int, what string) {
	c.Errorf(diag.TooManyConstants, pos, "with %s the shader needs %d constant registers, but %v has %d: %d too few",
		what, needed, c.Unit.Target, limits.FloatConsts, needed-limits.FloatConsts)
}

func (l *constantLayout) record(set sm1info.RegisterSet, requests []request) {
	if set != sm1info.SamplerSet {
		l.first[set] = make([]int, l.c.NumVars)
	}
	for _, r := range requests {
		if r.count == 0 {
			continue
		}
		entry := sm1info.Constant{Set: set, Register: r.first, Count: r.count, Reserved: r.reserved}
		if set == sm1info.SamplerSet {
			r.sampler.first = r.first
			entry.Name, entry.Type = describeSampler(r.sampler)
		} else {
			l.first[set][r.variable.ID] = r.first
			entry.Name, entry.Type = tableName(r.variable), d3dbc.TypeOf(r.variable.Type)
			setDefault(&entry, r.variable)
		}
		if !r.variable.Computed {
			l.table.Constants = append(l.table.Constants, entry)
		}
	}
}

// TakenRegisters returns the registers of a set that the application or the runtime fills.
func TakenRegisters(c *pass.Context, set sm1info.RegisterSet) regalloc.Ranges {
	var taken regalloc.Ranges
	for _, constant := range sm1info.ConstantsOf(c.Unit) {
		if constant.Set == set {
			taken.Add(regalloc.RangeOf(constant.Register, constant.Count))
		}
	}
	tables := level9Tables(c.Unit)
	if tables == nil {
		return taken
	}
	if set == sm1info.IntSet {
		for _, row := range tables.Loops {
			taken.Add(regalloc.RangeOf(int(row.Target), 1))
		}
		return taken
	}
	for _, row := range tables.Constants {
		taken.Add(regalloc.RangeOf(int(row.Target), int(row.Count)))
	}
	for _, row := range tables.Runtime {
		taken.Add(regalloc.RangeOf(int(row.Target), 1))
	}
	return taken
}
