package interp

import (
	"math"
	"strconv"
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/sm4/signature"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

// semantic names a stage input or output in one spelling: upper case, and with the system values
// of the target's own generation.
type semantic struct {
	name  string
	index int
}

func (s semantic) String() string { return s.name + strconv.Itoa(s.index) }

// nameOf spells a system value as a semantic does.
func nameOf(v target.SystemValue) string { return strings.ToUpper(v.String()) }

type varying struct {
	semantic
	ir.Vector
	// firstLane is where it starts within its semantic, which it may share with others.
	firstLane int
}

// stageRegister is a register of the input or the output signature.
type stageRegister struct {
	storage ir.Storage
	number  int
}

// nameByRows gives the varyings the semantics that they will have in a signature of shader model 4 or 5.
func (p *Program) nameByRows() {
	if (p.unit.Target.Major < 4 && !p.unit.Level9) || p.unit.Level != ir.Paths {
		return
	}
	set := signature.Build(&diag.Log{}, p.unit, p.numVars)
	if set == nil {
		return
	}
	p.reversedLanes = map[stageRegister]int{}
	for _, v := range p.unit.Vars {
		for slot, e := range set.Slots[v.ID] {
			if e.IsReversed {
				p.reversedLanes[stageRegister{v.Storage, int(e.Register)}] = e.Mask.Len()
			}
			if x := &p.varyings[v.ID][slot]; e.Row != e {
				x.semantic, x.firstLane = p.semantic(e.Row.Semantic, int(e.Row.Index), v.Storage), e.LaneInRow()
				if e.Type != e.Row.Type && x.Scalar != ir.Bool { // the stages pass bits, and a signature knows only the row's type
					x.Scalar = e.Row.Type
				}
			}
		}
	}
}

// hasD3D9Interface reports whether the application sees a Direct3D 9 shader.
func (p *Program) hasD3D9Interface() bool { return p.unit.Target.IsSM1() && !p.unit.Level9 }

// semantic spells a system value by the name that the program's own generation has for it.
func (p *Program) semantic(name string, index int, storage ir.Storage) semantic {
	name = strings.ToUpper(name)
	old, stage := p.hasD3D9Interface(), p.unit.Target.Stage
	var at target.Points
	switch {
	case stage == ir.Pixel && storage == ir.Output:
		at = target.PixelOut
	case stage == ir.Pixel:
		at = target.PixelIn
	case stage == ir.Vertex && (storage == ir.Output || old): // Direct3D 9 has one name for both positions
		at = target.VertexOut
	}
	if value := target.SystemValueOf(name); old && value != target.NoSystemValue {
		for _, legacy := range [...]string{"COLOR", "DEPTH", "VPOS", "VFACE", "POSITION"} {
			if target.LegacyValue(legacy, 0, at) == value {
				return semantic{legacy, index}
			}
		}
	}
	// Without -Gec, an old name is an ordinary semantic, but for a pixel shader's outputs.
	value := target.LegacyValue(name, index, at)
	if !old && value != target.NoSystemValue && (at == target.PixelOut || p.unit.Options.Compatible) {
		name = nameOf(value)
	}
	return semantic{name, index}
}

// inputKey spells a name of [Inputs.Set] as an input, which no uniform's name can equal.
func (p *Program) inputKey(name string) string {
	name, vertex, arrayed := strings.Cut(name, "[")
	name, index := ir.SplitSemantic(name)
	if arrayed {
		vertex = "[" + vertex
	}
	return ":" + p.semantic(name, index, ir.Input).String() + vertex
}

// noVertex stands for an input that is no array of vertices.
const noVertex = -1

// input returns a lane of a stage input.
func (t *thread) input(sem semantic, vertex, lane int, s ir.Scalar) uint64 {
	bits := t.chooseInput(sem, vertex, lane, s)
	if t.listed != nil && t.id == 0 {
		name := sem.String()
		if vertex != noVertex {
			name += "[" + strconv.Itoa(vertex) + "]"
		}
		t.list(name, lane, Number{s, bits})
	}
	return bits
}

func (t *thread) chooseInput(sem semantic, vertex, lane int, s ir.Scalar) uint64 {
	if t.given != nil {
		values, ok := t.given[":"+sem.String()+"["+strconv.Itoa(vertex)+"]"]
		if !ok {
			values = t.given[":"+sem.String()]
		}
		if lane < len(values) {
			return encode(s, values[lane])
		}
	}
	k := t.root.named(sem.name).with(sem.index).with(vertex).with(lane)
	if vertex == noVertex {
		if x, ok := t.systemValue(sem.name, lane, k, s); ok {
			return encode(s, x)
		}
	}
	if t.hasD3D9Interface() {
		return encode(s, t.d3d9Input(sem, lane, k))
	}
	if s == ir.Bool { // a signature has a bool as an unsigned integer
		return encode(s, t.number(k, ir.U32))
	}
	if !s.In(ir.Floats) {
		return encode(s, t.number(k, s))
	}
	return encode(s, t.interpolated(sem, lane, k))
}

// d3d9Input returns a float that suits the input's declared type.
func (t *thread) d3d9Input(sem semantic, lane int, k key) float64 {
	if sem.name == "BLENDINDICES" { // whole at every level, whether or not the declaration is at hand
		return t.number(k, ir.U32)
	}
	if declared, ok := t.declared.inputs[sem]; ok {
		return t.number(k, declared)
	}
	return t.interpolated(sem, lane, k)
}

// interpolated returns a float that changes steadily across a quad.
func (t *thread) interpolated(sem semantic, lane int, k key) float64 {
	x := t.number(k, ir.F32)
	switch {
	case t.unit.Target.Stage != ir.Pixel, t.canvas == nil && t.id == 0:
		return x
	case t.canvas == nil:
		slope := func(axis int) float64 { return t.slope * float64(k.with(axis).below(9)-4) / 4 }
		return x + slope(0)*float64(t.id&1) + slope(1)*float64(t.id>>1)
	case sem.name == "TEXCOORD" && lane < 2:
		return (t.pixel(lane) + 0.5) / float64([...]int{t.canvas.width, t.canvas.height}[lane])
	}
	return x
}

// pixel returns the column or row of a pixel.
func (t *thread) pixel(axis int) float64 {
	corner := 2 * t.root.named("quad").with(axis).below(4)
	if t.canvas != nil {
		corner = [...]int{t.canvas.x, t.canvas.y}[axis]
	}
	return float64(corner + t.id>>axis&1)
}

// systemValue returns a lane of an input whose value follows from the invocation's place.
func (t *thread) systemValue(name string, lane int, k key, s ir.Scalar) (float64, bool) {
	value := target.SystemValueOf(name)
	if name == "VPOS" || name == "VFACE" {
		value = target.LegacyValue(name, 0, target.PixelIn)
	}
	switch value {
	case target.Position:
		if t.unit.Target.Stage != ir.Pixel {
			break
		} else if lane >= 2 {
			return float64(1+k.below(15)) / 16, true
		} else if name == "VPOS" {
			return t.pixel(lane), true
		}
		return t.pixel(lane) + 0.5, true
	case target.IsFrontFace:
		front := float64(t.root.named("face").below(2))
		if s.In(ir.Floats) || name == "VFACE" && s != ir.Bool {
			return 2*front - 1, true
		}
		return front * math.MaxUint32, true
	case target.OutputControlPointID, target.GSInstanceID, target.GroupIndex:
		return float64(t.id), true
	case target.GroupID:
		return float64(t.groupID(lane)), true
	case target.GroupThreadID:
		return float64(t.idInGroup(lane)), true
	case target.DispatchThreadID:
		return float64(t.groupID(lane)*t.groupSize(lane) + t.idInGroup(lane)), true
	case target.PrimitiveID, target.VertexID, target.InstanceID:
		return t.number(k, ir.U32), true // whichever integer type declares them
	case target.SampleIndex, target.InnerCoverage:
		return t.plain(k, ir.U32), true
	case target.Coverage: // of which fxc reads the lowest bit, if it is a bool
		return float64(int(t.number(k, ir.U32)) | 1), true
	}
	return 0, false
}

func (r *run) groupSize(axis int) int {
	if axis >= len(r.stage.Threads) {
		return 1
	}
	return max(r.stage.Threads[axis], 1)
}

func (t *thread) groupID(axis int) int {
	if values := t.given[":"+nameOf(target.GroupID)+"0"]; axis < len(values) {
		return int(values[axis])
	}
	return t.root.named("group").with(axis).below(3) / 2 // mostly the first, whose threads are in range
}

func (t *thread) idInGroup(axis int) int {
	id := t.id
	for before := range axis {
		id /= t.groupSize(before)
	}
	return id % t.groupSize(axis)
}
