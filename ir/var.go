package ir

import (
	"strconv"
	"strings"
)

// Storage says where a variable lives.
type Storage uint8

// The storage classes. The first six belong to a unit, the last two to a function.
const (
	Uniform  Storage = iota
	Input            // read-only
	Output           // may be read back
	Static           // private to an invocation; starts as Init
	Constant         // a read-only table, given by Init
	Shared           // groupshared
	Local            // starts undefined
	Param            // refers to the path that a call passes
)

var storageNames = [...]string{"uniform", "input", "output", "static", "const", "shared", "local", "ref"}

// Names implements [Enum].
func (Storage) Names() []string { return storageNames[:] }

func (s Storage) String() string { return storageNames[s] }

// Var is a variable. Inputs and outputs keep their declared types; [Var.Varyings] flattens them.
type Var struct {
	// Name is the HLSL name, as reflection shows it. It need not be unique.
	Name    string
	Storage Storage
	Type    *Type
	// Init holds the bits of an initializer or default value, one entry for each component.
	// Components past its end are zero. A uniform without a default has none.
	Init []uint64
	// Buffer is the buffer that a uniform was declared in. It is nil for $Globals and on SM1-3.
	Buffer *Buffer
	Pos    Pos
	// ID is dense over a unit and its functions. [Unit.Renumber] assigns it.
	ID int
	VarAttrs
}

// VarAttrs is the record that follows a variable's type.
type VarAttrs struct {
	Linkage
	Registers  []Reservation `ir:"register"`
	PackOffset *int          `ir:"packoffset"` // in 32-bit components: c2.y is 9
	// MixesPrecisions marks a uniform struct in which members of different precisions share a register.
	MixesPrecisions bool `ir:"mixes_precisions"`
	// EntryParam marks a uniform parameter of the entry point.
	EntryParam bool `ir:"param"`
	// Computed marks a uniform that the preshader fills. Its register is reserved, and reflection omits it.
	Computed bool `ir:"computed"`
	// Wrapper marks a ConstantBuffer<T> or TextureBuffer<T>, or an array of them, whose type is T.
	Wrapper  BufferKind `ir:"wrapper"`
	Coherent bool       `ir:"globallycoherent"`
	// Rate tells apart the kinds of input and output of the geometry and tessellation stages.
	Rate      Rate      `ir:"rate"`
	Primitive Primitive `ir:"primitive"` // of a geometry shader's vertex input or output stream
	Stream    int       `ir:"stream"`
	// Link numbers an interface that the application links objects to. The uniform that also has
	// the Interface's name holds, as a u32 for each element, which class is linked. The other
	// uniforms of that number are the object as each class, in the order that this counts.
	Link      int    `ir:"link"`
	Interface string `ir:"interface"`
	// ClipPlanes lists, in the Direct3D 9 half of a level-9 shader, the slots of a uniform that are user clip planes.
	ClipPlanes []ClipPlane `ir:"clipplane"` // or on an output, the planes whose distances it holds
	// Spread marks a local array that stands for the lanes of a vector or the rows of a matrix.
	Spread bool `ir:"spread"`
	// Used lists the slots that the shader uses, in ascending order. freeze-interface records
	// it for uniforms, inputs and outputs, and no later pass changes it.
	Used []SlotUse `ir:"used"`
	// Extra lists the slots among those that fxc would not bind, as it drops the code that uses them.
	Extra []SlotUse `ir:"extra"`
	// SampleOrder is the place of a combined sampler among those that the frozen interface uses, by first use.
	SampleOrder int `ir:"order"`
	// Indexed records that a use of the frozen interface had a dynamic index.
	Indexed bool `ir:"indexed"`
}

// Reservation is a register(...) clause that applies to the target.
type Reservation struct {
	Set   string `ir:"set"` // one lower-case letter
	Index *int   `ir:"at"`  // nil where the compiler chooses
	Space int    `ir:"space"`
}

// ClipPlane says which slot holds a user clip plane.
type ClipPlane struct {
	Number int `ir:"number"`
	Slot   int `ir:"slot"`
}

// SlotUse is a run of slots with the same lanes in use. An object counts as lane x.
// For an input that is an array of vertices, slots count within one vertex.
type SlotUse struct {
	First int  `ir:"first"`
	Count int  `ir:"count"`
	Lanes Mask `ir:"lanes"`
}

// UsedLanes returns the lanes of a slot that the frozen interface uses.
func (v *Var) UsedLanes(slot int) Mask { return lanesAt(v.Used, slot) }

// UsedByFxc reports whether fxc, too, would use a slot.
func (v *Var) UsedByFxc(slot int) bool { return v.UsedLanes(slot) != 0 && lanesAt(v.Extra, slot) == 0 }

func lanesAt(uses []SlotUse, slot int) Mask {
	lo, hi := 0, len(uses)
	for lo < hi {
		mid := (lo + hi) / 2
		switch use := uses[mid]; {
		case slot < use.First:
			hi = mid
		case slot >= use.First+use.Count:
			lo = mid + 1
		default:
			return use.Lanes
		}
	}
	return 0
}

// InitBits returns the initial bits of a lane of a slot.
func (v *Var) InitBits(slot, lane int) uint64 {
	if n := v.Type.ComponentAt(slot, lane); n < len(v.Init) {
		return v.Init[n]
	}
	return 0
}

// Rate says what an input or output belongs to.
type Rate uint8

// The rates.
const (
	PerInvocation  Rate = iota
	PerVertex           // an array of a primitive's vertices, or an InputPatch
	PerOutputPoint      // an OutputPatch, as an array of control points
	PerPatch            // an input or output of the patch constant function, or a domain shader's patch constant
)

// Names implements [Enum].
func (Rate) Names() []string { return []string{"invocation", "vertex", "output_point", "patch"} }

// IsArrayed reports whether the variable's outermost dimension picks a vertex.
func (r Rate) IsArrayed() bool { return r == PerVertex || r == PerOutputPoint }

// Primitive is a geometry shader's input primitive or output topology.
type Primitive uint8

// The primitives.
const (
	NoPrimitive Primitive = iota
	Point
	Line
	Triangle
	LineAdj
	TriangleAdj
)

// Vertices counts the vertices of one primitive.
func (p Primitive) Vertices() int {
	return [...]int{Point: 1, Line: 2, Triangle: 3, LineAdj: 4, TriangleAdj: 6}[p]
}

// Names implements [Enum].
func (Primitive) Names() []string {
	return []string{"none", "point", "line", "triangle", "lineadj", "triangleadj"}
}

// BufferKind tells constant buffers from texture buffers.
type BufferKind uint8

// The kinds of buffer.
const (
	NoBuffer BufferKind = iota
	CBuffer
	TBuffer
)

// Names implements [Enum].
func (BufferKind) Names() []string { return []string{"none", "cbuffer", "tbuffer"} }

// Buffer is a cbuffer or tbuffer declaration. Its members are the uniforms that point to it.
type Buffer struct {
	Name      string
	Kind      BufferKind
	Pos       Pos
	Registers []Reservation `ir:"register"`
}

// Varying is one stored vector of an input or output.
type Varying struct {
	// Linkage merges the modifiers of all enclosing declarations. Its Semantic has no index.
	Linkage
	Index int
	Type  Vector
	// Row and Rows place it in its array or matrix. Both count vectors.
	Row, Rows int
	// StartsRegister marks the first vector of a struct, the one after an empty struct, and each of an array of numbers.
	StartsRegister bool
	// First is the first slot of the declaration that has its semantic.
	First int
	// Slot is its own.
	Slot int
}

// Varyings flattens an input or output, one entry for each slot (of one vertex, if arrayed).
// A semantic on an enclosing declaration overrides those inside, and counts up through them.
// Without one, every element of an array of structs has the semantics that the fields name.
func (v *Var) Varyings() []Varying {
	var f flattener
	switch t := v.Type; {
	case !v.Rate.IsArrayed():
		f.add(t, v.Linkage, 0)
	case t.Elem.Kind == StructKind: // the struct of a vertex starts no register
		f.addFields(t.Elem, v.Linkage, 0)
	default:
		f.add(t.Elem, v.Linkage, 0)
	}
	return f.list
}

// flattener collects varyings.
type flattener struct {
	list []Varying
	// startsRegister is for the next one.
	startsRegister bool
}

// add adds t's slots. first is the slot at which the semantic in force began.
func (f *flattener) add(t *Type, link Linkage, first int) {
	f.startsRegister = f.startsRegister || t.IsAggregate()
	switch inner := t.Innermost(); {
	case t.slots == 0:
	case inner.Kind != StructKind:
		name, index := SplitSemantic(link.Semantic)
		link.Semantic = name
		for row := range t.slots {
			f.list = append(f.list, Varying{link, index + len(f.list) - first, inner.Vector, row, t.slots, f.startsRegister, first, len(f.list)})
			f.startsRegister = t.Kind == ArrayKind && row+1 < t.slots
		}
	case t.Kind == ArrayKind:
		for range t.Len {
			f.add(t.Elem, link, first)
		}
	default:
		f.addFields(t, link, first)
	}
}

func (f *flattener) addFields(t *Type, link Linkage, first int) {
	for _, field := range t.Fields {
		if link.Semantic == "" {
			first = len(f.list)
		}
		f.add(field.Type, link.over(field.Linkage), first)
	}
}

// IsAggregate reports whether t is an array or a struct. A struct with neither a name nor fields is
// none: it holds the place of an object in an input.
func (t *Type) IsAggregate() bool {
	return t.Kind == ArrayKind || (t.Kind == StructKind && (t.Name != "" || len(t.Fields) > 0))
}

// over merges an enclosing declaration's linkage with a field's.
func (l Linkage) over(field Linkage) Linkage {
	if l.Semantic != "" {
		field.Semantic = l.Semantic
	}
	return Linkage{
		Semantic: field.Semantic, NoInterpolation: l.NoInterpolation || field.NoInterpolation, Linear: l.Linear || field.Linear,
		Centroid: l.Centroid || field.Centroid, NoPerspective: l.NoPerspective || field.NoPerspective,
		PerSample: l.PerSample || field.PerSample, Precise: l.Precise || field.Precise,
	}
}

// SplitSemantic separates a semantic's name from its trailing index.
func SplitSemantic(semantic string) (name string, index int) {
	name = strings.TrimRight(semantic, "0123456789")
	index, _ = strconv.Atoi(semantic[len(name):]) // no digits mean zero
	return name, index
}
