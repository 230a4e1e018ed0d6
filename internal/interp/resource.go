package interp

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/ir"
)

// shape is what a declaration says about a resource.
type shape struct {
	dim ir.Dim
	// words holds the type of each 32 bits of an element, NoScalar where it is not known.
	// Both halves of a double are F64.
	words    []ir.Scalar
	samples  int
	writable bool
	// norm is the range that the format of its texels has.
	norm ir.Norm
	// scratch is groupshared memory: undefined at first, and no output.
	scratch bool
	// elements is the length of a buffer, or zero for the seed to choose.
	elements int
	// image is the content of a tbuffer, which its uniforms decide.
	image []ir.Lanes
}

// resource is a texture or buffer. Its content is a function of its name, under what was written.
type resource struct {
	shape
	*run
	// contents names the memory, which differs from name if UAVs share it.
	name, contents string
	key            key
	// size is that of the first mip level. layers counts each face of a cube.
	size         [3]int
	layers, mips int
	// slots holds the first word and the type of each slot of a structured buffer's element.
	slots                 []slotLayout
	written               map[address]uint64
	counter, firstCounter uint32
}

type slotLayout struct {
	word int
	ir.Vector
}

type resourceID struct {
	name string
	dim  ir.Dim
}

// texel is an element's coordinates: x, y, and z or the layer. A buffer has only x.
type texel [3]int32

// address is a word of the first mip level.
type address struct {
	texel
	word int32
}

// resource returns the resource with a name. describe is called when the run first meets it.
func (r *run) resource(name string, dim ir.Dim, describe func() shape) *resource {
	if variable, _, _ := strings.Cut(name, "["); dim == ir.Dim2D && r.is1D[variable] {
		dim = ir.Dim1D
	}
	res := r.resources[resourceID{name, dim}]
	if res == nil {
		res = &resource{shape: describe(), run: r, name: name, key: r.root.named(name).named("resource")}
		res.dim = dim
		res.alias()
		res.measure()
		r.resources[resourceID{name, dim}] = res
	}
	return res
}

// alias makes a UAV a view of the one buffer for its type, if the seed asks for that. Each view keeps
// its own counter.
func (res *resource) alias() {
	res.contents = res.name
	if !res.writable {
		return
	}
	res.written = map[address]uint64{}
	if !res.aliased || res.scratch || res.given[res.name] != nil {
		return
	}
	res.contents = fmt.Sprintf("aliased(%s %s)", ir.NameOf(res.dim), strings.Trim(fmt.Sprintf("%v", res.words), "[]"))
	res.key = res.root.named(res.contents)
	for _, other := range res.resources {
		if other.contents == res.contents {
			res.written = other.written
		}
	}
}

// measure chooses the size.
func (res *resource) measure() {
	const (
		leastElements = 2048 // enough for two of the largest thread groups
		usualSamples  = 4
	)
	res.size, res.layers, res.mips = [3]int{1, 1, 1}, 1, 1
	for axis := range res.dim.Axes() {
		res.size[axis] = 16 << res.key.with(axis).below(3)
	}
	if res.dim.Coords() > res.dim.Axes() {
		res.layers = 2 + res.key.named("layers").below(3)
	}
	switch res.dim {
	case ir.DimBuffer, ir.DimRaw, ir.DimStructured:
		res.size[0] = cmp.Or(res.elements, leastElements+4*res.key.below(16))
		res.firstCounter = uint32(leastElements/2 + res.key.named("counter").below(8))
		res.counter = res.firstCounter
		return
	case ir.DimCube, ir.DimCubeArray:
		res.size[1], res.size[2], res.layers = res.size[0], 1, res.layers*cubeFaces
	case ir.Dim2DMS, ir.Dim2DMSArray:
		if res.samples <= 0 {
			res.samples = usualSamples
		}
		return
	}
	for !res.writable && slices.Max(res.size[:])>>res.mips > 0 {
		res.mips++
	}
}

// resourceOf returns an object of the IR as a resource. dim is that of a combined sampler, or NoDim.
func (r *run) resourceOf(o *object, dim ir.Dim) *resource {
	class := o.typ.Object.Kind
	dim = cmp.Or(dim, class.Dim(), ir.Dim2D)
	if class.IsSampler() && dim == ir.Dim1D && !r.hasD3D9Interface() { // see readsMiddleRow
		dim = ir.Dim2D
	}
	res := r.resource(o.name, dim, func() shape {
		s := shape{words: repeat(ir.F32, ir.MaxLanes), samples: o.typ.Object.Samples, writable: class.IsUAV()}
		s.norm = o.typ.Object.Norm
		if class.Dim() == ir.DimRaw {
			s.words = repeat(ir.NoScalar, 1)
		} else if o.typ.Elem != nil {
			s.words, _ = layOut(o.typ.Elem, nil, nil)
		}
		if class.Dim() != ir.DimStructured && len(s.words) > 0 && s.words[0] == ir.Bool { // which reflection calls unsigned
			s.words = repeat(ir.U32, len(s.words))
		}
		return s
	})
	if res.slots == nil && o.typ.Elem != nil {
		_, res.slots = layOut(o.typ.Elem, nil, nil)
	}
	return res
}

func repeat(s ir.Scalar, n int) []ir.Scalar { return slices.Repeat([]ir.Scalar{s}, n) }

// layOut appends a type to a structured buffer's element, which is packed but for the alignment of doubles.
func layOut(t *ir.Type, words []ir.Scalar, slots []slotLayout) ([]ir.Scalar, []slotLayout) {
	if t.Slots() > mostSlots {
		diag.Abortf(ir.Pos{}, "the element %v is too large to run", t)
	}
	align := func() {
		if len(words)%2 == 1 && hasScalar(t, 1<<ir.F64) {
			words = append(words, ir.NoScalar)
		}
	}
	align()
	switch t.Kind {
	case ir.StructKind:
		for _, f := range t.Fields {
			words, slots = layOut(f.Type, words, slots)
		}
	case ir.ArrayKind, ir.MatrixKind:
		for i := 0; i < t.Len && t.Slots() > 0; i++ {
			words, slots = layOut(t.Elem, words, slots)
		}
	default:
		slots = append(slots, slotLayout{len(words), t.Vector})
		words = append(words, repeat(t.Vector.Scalar.Full(), t.Vector.Len()*wordsIn(t.Vector.Scalar))...)
	}
	align()
	return words, slots
}

// hasScalar reports whether any component of a type is in a set.
func hasScalar(t *ir.Type, set ir.ScalarSet) bool {
	t = t.Innermost()
	return t.Vector.Scalar.In(set) || slices.ContainsFunc(t.Fields, func(f ir.Field) bool { return hasScalar(f.Type, set) })
}

func wordsIn(s ir.Scalar) int {
	if s == ir.F64 {
		return 2
	}
	return 1
}

func (res *resource) isCube() bool { return res.dim == ir.DimCube || res.dim == ir.DimCubeArray }

// axes counts the directions in which texels are filtered.
func (res *resource) axes() int {
	if res.isCube() {
		return 2
	}
	return res.dim.Axes()
}

// extent returns the bounds of a texel at a mip level.
func (res *resource) extent(level int) texel {
	var bounds texel
	for axis, n := range res.size {
		bounds[axis] = int32(max(n>>level, 1))
	}
	if res.layers > 1 {
		bounds[2] = int32(res.layers)
	}
	return bounds
}

func (res *resource) contains(at texel, level int) bool {
	if level < 0 || level >= res.mips {
		return false
	}
	bounds := res.extent(level)
	return uint32(at[0]) < uint32(bounds[0]) && uint32(at[1]) < uint32(bounds[1]) && uint32(at[2]) < uint32(bounds[2])
}

// initial returns a word as the run finds it. plane is the mip level or the sample.
func (res *resource) initial(at address, plane int) uint64 {
	s, word := res.words[min(int(at.word), len(res.words)-1)], int(at.word)
	if res.scratch {
		return res.undefined(ir.NoScalar)
	}
	if res.image != nil {
		return res.image[at.texel[0]][word]
	}
	if s == ir.NoScalar { // raw memory holds floats with some seeds and integers with others
		s = [...]ir.Scalar{ir.U32, ir.F32}[res.key.named("content").below(2)]
	}
	half := word % wordsIn(s)
	position := int(at.texel[0]) ^ int(at.texel[1])<<12 ^ int(at.texel[2])<<20 ^ plane<<26
	if res.flat && res.dim < ir.DimBuffer {
		position = 0
	}
	x := foldInto(res.norm, res.number(res.key.with(position).with(word-half), s))
	if values := res.given[res.name]; values != nil {
		n := (word - half) / wordsIn(s)
		if res.dim >= ir.DimBuffer {
			n += int(at.texel[0]) * len(res.words) / wordsIn(s)
		}
		if n < len(values) {
			x = values[n]
		}
	}
	if s == ir.Bool {
		return uint64(x)
	}
	return uint64(uint32(encode(s, x) >> (32 * half)))
}

// load returns a word. As in Direct3D, one that is out of range reads as zero.
func (res *resource) load(at address) uint64 {
	switch inElement := at.word >= 0 && (int(at.word) < len(res.words) || res.dim < ir.DimRaw); {
	case !inElement || res.scratch && !res.contains(at.texel, 0):
		return res.undefined(ir.NoScalar)
	case !res.contains(at.texel, 0):
		return 0
	}
	if bits, ok := res.written[at]; ok {
		return bits
	}
	return res.initial(at, 0)
}

// foldInto maps a number to one that a normalised format holds. Clamping would make most of them alike.
func foldInto(norm ir.Norm, x float64) float64 {
	if norm == ir.Unorm {
		x = math.Abs(x)
	}
	switch {
	case norm == ir.NoNorm || math.Abs(x) <= 1:
		return x
	case math.IsNaN(x):
		return 0
	}
	return 1 / x
}

// store writes a word, unless it is out of range.
func (res *resource) store(at address, bits uint64) {
	if !res.writable || at.word < 0 || int(at.word) >= len(res.words) || !res.contains(at.texel, 0) {
		return
	}
	res.written[at] = uint64(uint32(bits))
}

func (res *resource) loadSlot(element, slot int) (value ir.Lanes) {
	layout := res.slots[slot]
	n := wordsIn(layout.Scalar)
	for i := range layout.Len() * n {
		value[i/n] |= res.load(address{texel{int32(element)}, int32(layout.word + i)}) << (i % n * 32)
	}
	return value
}

func (res *resource) storeSlot(element, slot int, value ir.Lanes, mask ir.Mask) {
	layout := res.slots[slot]
	n := wordsIn(layout.Scalar)
	for i := range layout.Len() * n {
		if mask.Has(i / n) {
			res.store(address{texel{int32(element)}, int32(layout.word + i)}, value[i/n]>>(i%n*32))
		}
	}
}

// reportMemory adds the elements and counters of UAVs that have changed.
func (r *run) reportMemory() {
	reported := map[string]bool{}
	for _, res := range slices.SortedFunc(maps.Values(r.resources), func(a, b *resource) int { return cmp.Compare(a.name, b.name) }) {
		if !res.writable || res.scratch {
			continue
		}
		var touched []texel
		for at := range res.written {
			if !reported[res.contents] {
				touched = append(touched, at.texel)
			}
		}
		reported[res.contents] = true
		slices.SortFunc(touched, func(a, b texel) int {
			return cmp.Or(cmp.Compare(a[2], b[2]), cmp.Compare(a[1], b[1]), cmp.Compare(a[0], b[0]))
		})
		for _, at := range slices.Compact(touched) {
			before := res.element(at, func(at address) uint64 { return res.initial(at, 0) })
			if now := res.element(at, res.load); !slices.Equal(now, before) {
				r.result.Outputs = append(r.result.Outputs, Output{Name: res.elementName(at), Values: now, absent: before})
			}
		}
		if res.counter != res.firstCounter {
			r.result.Outputs = append(r.result.Outputs, Output{
				Name: res.name + ".counter", Values: numbers(ir.U32, uint64(res.counter)), absent: numbers(ir.U32, uint64(res.firstCounter)),
			})
		}
	}
}

func (res *resource) element(at texel, read func(address) uint64) (values []Number) {
	for word := 0; word < len(res.words); word++ {
		n := Number{res.words[word], read(address{at, int32(word)})}
		if n.Scalar == ir.F64 {
			word++
			n.Bits |= read(address{at, int32(word)}) << 32
		} else if !n.IsUndefined() {
			n.Bits = canonical(n.Scalar, n.Bits)
		}
		values = append(values, n)
	}
	return values
}

// elementName spells an element with the index that HLSL gives it.
func (res *resource) elementName(at texel) string {
	switch {
	case res.dim == ir.DimRaw:
		return fmt.Sprintf("%s[%d]", res.contents, 4*at[0])
	case res.dim == ir.Dim1DArray:
		return fmt.Sprintf("%s[%d,%d]", res.contents, at[0], at[2])
	case res.dim.Coords() == 2:
		return fmt.Sprintf("%s[%d,%d]", res.contents, at[0], at[1])
	case res.dim.Coords() == 3:
		return fmt.Sprintf("%s[%d,%d,%d]", res.contents, at[0], at[1], at[2])
	}
	return fmt.Sprintf("%s[%d]", res.contents, at[0])
}
