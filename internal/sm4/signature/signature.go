// Package signature checks a shader's semantics and packs its inputs and outputs as fxc does,
// since stages link by register and lane.
package signature

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/cblayout"
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/sm4info"
)

// Element is one vector of an input or output.
type Element struct {
	sm4info.Element
	// File is set for a value that has a register of its own, such as oDepth.
	File ir.RegisterFile
	// Lane is the first lane of its register that it takes.
	Lane          int
	Interpolation ir.SM4Interpolation
	// Name is what its declaration says of it. IsGenerated tells dcl_*_sgv from dcl_*_siv.
	Name        ir.SM4Name
	IsGenerated bool
	// IsReversed is set where the Direct3D 9 half of a level-9 shader holds the lanes in reverse order. Of ps_2_0's
	// swizzles, only wzyx reads a vector that starts after x and ends at w. fxc does not reverse the rows of a matrix.
	IsReversed bool
	// IsPatchData is set for a hull shader's or domain shader's patch constants.
	IsPatchData bool
	// Row is the element under whose name a container lists it: mostly itself. Neighbours in a register
	// are one row if they were declared with one semantic, as the fields of a struct that has it are.
	Row *Element

	// hasIdleCentroid is set where sample overrides centroid. fxc still packs it apart from sample alone.
	hasIdleCentroid bool
	// parts are the other elements of its row.
	parts []*Element
	// declaration is the variable and the slot at which its semantic is declared, and firstIndex the index there.
	declaration [2]int
	firstIndex  int
	system      *target.System
	at          target.Points
	declared    ir.Vector
	pos         ir.Pos
}

// Set holds the signatures of a unit.
type Set struct {
	Inputs, Outputs, Patch []*Element
	// Slots gives the element for each slot of a variable, by the variable's ID.
	// Inputs that repeat a semantic share one.
	Slots [][]*Element
}

type builder struct {
	*diag.Log
	*Set
	unit  *ir.Unit
	known map[semanticKey]*Element
	grids map[gridKey]*grid
}

// gridKey names a signature, or one stream of it.
type gridKey struct {
	list   *[]*Element
	stream int
}

type semanticKey struct {
	gridKey
	name  string
	index int
}

// Build packs the signatures of a unit whose variables have IDs below numVars. It is nil after an error.
// The Direct3D 9 half of a level-9 shader has those of its owner's profile.
func Build(log *diag.Log, u *ir.Unit, numVars int) *Set {
	if u.Level9 && u.Owner != nil {
		asOwner := *u
		asOwner.Target, u = u.Owner.Target, &asOwner
	}
	b := &builder{Log: log, Set: &Set{Slots: make([][]*Element, numVars)}, unit: u, known: map[semanticKey]*Element{}, grids: map[gridKey]*grid{}}
	errors := log.Errors()
	for _, storage := range [...]ir.Storage{ir.Output, ir.Input} { // an OutputPatch repeats the outputs
		for _, v := range u.Vars {
			if v.Storage == storage {
				b.addVar(v)
			}
		}
	}
	if log.Errors() == errors {
		b.checkWhole()
	}
	if log.Errors() > errors {
		return nil
	}
	for _, list := range [...][]*Element{b.Inputs, b.Outputs, b.Patch} {
		slices.SortStableFunc(list, compareElements)
		b.joinRows(list)
	}
	if log.Errors() > errors {
		return nil
	}
	return b.Set
}

// compareElements orders by stream, register and lane. Those with a register of their own come last, by name.
func compareElements(a, b *Element) int {
	if order := cmp.Or(cmp.Compare(a.Stream, b.Stream), cmp.Compare(uint32(a.Register), uint32(b.Register)), a.Lane-b.Lane); order != 0 || a.File == 0 {
		return order
	}
	return strings.Compare(a.system.Value.String(), b.system.Value.String())
}

// Rows returns the elements of a list that a container records.
func Rows(list []*Element) []sm4info.Element {
	var rows []sm4info.Element
	for _, e := range list {
		if e.Row != e || (e.File != 0 && e.system.ListedAt&e.at == 0) {
			continue
		}
		row := e.Element
		for _, part := range e.parts {
			row.Mask, row.Used = row.Mask|part.Mask, row.Used|part.Used
		}
		rows = append(rows, row)
	}
	return rows
}

// LaneInRow counts the lanes of its row that come before e.
func (e *Element) LaneInRow() int {
	lanes := e.Row.Mask
	for _, part := range e.Row.parts {
		lanes |= part.Mask
	}
	return (lanes & ir.FirstLanes(e.Lane)).Len()
}

// joinRows finds the row of each element of a sorted list. No two rows may have one name.
func (b *builder) joinRows(list []*Element) {
	named := map[semanticKey]bool{}
	for i, e := range list {
		if i > 0 && e.continues(list[i-1]) {
			e.Row = list[i-1].Row
			e.Row.parts = append(e.Row.parts, e)
			if e.declaration != list[i-1].declaration {
				b.Warnf(diag.SemanticRepeats, e.pos, "two outputs have the semantic %s%d, and are one row of the signature", e.Semantic, e.firstIndex)
			}
			continue
		}
		name := semanticKey{gridKey{stream: int(e.Stream)}, strings.ToUpper(e.Semantic), int(e.Index)}
		if named[name] {
			b.outputRepeats(e)
		}
		e.Row, named[name] = e, true
	}
}

// continues reports whether e is in the row of the element before it.
func (e *Element) continues(before *Element) bool {
	isNeighbour := e.File == 0 && e.Register == before.Register && e.Stream == before.Stream
	return isNeighbour && e.Semantic == before.Semantic && e.firstIndex == before.firstIndex
}

func (b *builder) addVar(v *ir.Var) {
	at := pointOf(b.unit.Target.Stage, v)
	key := gridKey{&b.Inputs, v.Stream}
	switch {
	case at&target.PatchData != 0:
		key.list = &b.Patch
	case v.Storage == ir.Output || at == target.ControlPointOut:
		key.list = &b.Outputs
	}
	if b.grids[key] == nil {
		b.grids[key] = &grid{}
	}
	t := v.Type
	if v.Rate.IsArrayed() {
		t = t.Elem
	}
	if t.Slots() > maxSlots {
		b.tooManyRegisters(v.Pos, at, t.Slots())
		return
	}
	for slot, x := range v.Varyings() {
		e := b.describe(v, x, at)
		if e == nil {
			return
		}
		b.grids[key].needsNewRow = b.grids[key].needsNewRow || x.StartsRegister
		name := semanticKey{key, strings.ToUpper(e.Semantic), x.Index}
		// Outputs may repeat a semantic if they end up in one row. An OutputPatch could not tell them apart.
		mayRepeat := v.Storage == ir.Output && e.system == &target.Plain && at != target.ControlPointOut
		if first := b.known[name]; first != nil && !mayRepeat {
			b.checkRepeat(v, first, e)
			e = first
		} else {
			b.known[name], *key.list = e, append(*key.list, e)
			b.grids[key].place(e, x)
			e.IsReversed = e.Lane > 0 && e.Mask.Has(3) && x.Rows == 1
		}
		if v.Storage == ir.Input && (at != target.ControlPointOut) {
			e.Used |= v.UsedLanes(slot) << e.Lane & e.Mask
		}
		if len(v.ClipPlanes) > 0 { // fxc calls the whole register written
			e.Used = ir.FirstLanes(ir.MaxLanes)
		}
		b.Slots[v.ID] = append(b.Slots[v.ID], e)
	}
	if endsInEmptyStruct(t) {
		b.grids[key].needsNewRow = true
	}
}

func endsInEmptyStruct(t *ir.Type) bool {
	for len(t.Fields) > 0 {
		t = t.Fields[len(t.Fields)-1].Type
	}
	return t.IsAggregate() && t.Slots() == 0
}

// describe makes the element for a varying, all but its place. It is nil after an error.
// systemOf returns what an element's semantic means, or nil. As in fxc, a pixel shader of model 4 may declare
// the coverage inputs of model 5 if it does not read them.
func (b *builder) systemOf(v *ir.Var, slot int, e *Element) *target.System {
	t := b.unit.Target
	if e.at == target.PixelIn && v.UsedLanes(slot) == 0 && !t.IsLevel9() {
		if newer := target.SystemAt(e.Semantic, e.at, ir.Target{Stage: t.Stage, Major: 5}); newer != nil && newer.File != 0 {
			return newer
		}
	}
	return target.SystemAt(e.Semantic, e.at, t)
}

func (b *builder) describe(v *ir.Var, x ir.Varying, at target.Points) *Element {
	e := &Element{at: at, declared: x.Type, pos: v.Pos}
	e.declaration, e.firstIndex = [2]int{v.ID, x.First}, x.Index-(x.Slot-x.First)
	e.Semantic, e.Index, e.Stream, e.Type = x.Semantic, uint32(x.Index), uint32(v.Stream), componentType(x.Type.Scalar)
	if value := target.LegacyValue(x.Semantic, x.Index, at); value != target.NoSystemValue && b.unit.Options.Compatible {
		e.Semantic = value.String()
		if value == target.IsFrontFace { // VFACE is a float
			e.Type = ir.U32
		}
	}
	e.system = b.systemOf(v, x.Slot, e)
	if !b.checkElement(v, x, e) {
		return nil
	}
	e.File, e.SystemValue, e.IsPatchData = e.system.File, e.system.Code, at&target.PatchData != 0
	if at&target.PatchData == 0 {
		e.Interpolation = interpolation(x.Linkage, e)
		e.hasIdleCentroid = x.Centroid && x.PerSample && e.Interpolation != ir.SM4Constant
	}
	switch value := e.SystemValue; {
	case e.isFactor():
		e.SystemValue, e.Name = b.factorsOf(e).at(x.Index)
	case e.File != 0, at&target.ControlPoints != 0, at == target.GeometryVertexIn && value != sm4info.SystemPosition:
	default:
		e.Name, e.IsGenerated = ir.SM4Name(value), value >= sm4info.SystemVertexID
	}
	return e
}

func (e *Element) isFactor() bool {
	return e.system.Value == target.TessFactor || e.system.Value == target.InsideTessFactor
}

func isDistance(v target.SystemValue) bool {
	return v == target.ClipDistance || v == target.CullDistance
}

func (b *builder) factorsOf(e *Element) factors {
	if e.system.Value == target.InsideTessFactor {
		return tessellation[b.unit.Stage.Domain].inside
	}
	return tessellation[b.unit.Stage.Domain].edges
}

func componentType(s ir.Scalar) ir.Scalar {
	if s == ir.Bool {
		return ir.U32
	}
	return cmp.Or(cblayout.Precision(s), s.Full())
}

func interpolation(l ir.Linkage, e *Element) ir.SM4Interpolation {
	plain, centroid, sample := ir.SM4Linear, ir.SM4LinearCentroid, ir.SM4LinearSample
	if l.NoPerspective || e.SystemValue == sm4info.SystemPosition {
		plain, centroid, sample = ir.SM4NoPerspective, ir.SM4NoPerspectiveCentroid, ir.SM4NoPerspectiveSample
	}
	switch {
	case l.NoInterpolation || !e.Type.In(ir.Floats):
		return ir.SM4Constant
	case l.PerSample:
		return sample
	case l.Centroid:
		return centroid
	}
	return plain
}
