package interp

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/hlslpipe/hlslpipe/ir"
)

// Inputs says what a run reads.
type Inputs struct {
	// Seed fills everything that Set leaves out.
	Seed uint64
	// Set gives the first components of a uniform, or of a part of one such as "lights[1].color",
	// in initializer order; the lanes of an input by its semantic, as "TEXCOORD1" or for one vertex
	// "TEXCOORD1[2]"; the colour of a texture; or the first words of a buffer.
	Set map[string][]float64
	// Declared is the same shader at level paths, or nil. Direct3D 9 bytecode does not say which
	// inputs are integers and which uniforms are unsigned, and so would be given other values.
	Declared *Program
	// Palette holds the edge values of the later seeds. It defaults to that of Declared, or else of the program.
	Palette *Palette

	// canvas places a quad in a picture, across which texture coordinates go from 0 to 1.
	canvas *canvas
}

// key is the hash of the seed and a name.
type key uint64

// with is a step of SplitMix64.
func (k key) with(n int) key {
	k += 0x9e3779b97f4a7c15 * key(n+1)
	k = (k ^ k>>30) * 0xbf58476d1ce4e5b9
	k = (k ^ k>>27) * 0x94d049bb133111eb
	return k ^ k>>31
}

func (k key) named(name string) key {
	for i := range len(name) {
		k = (k ^ key(name[i])) * 0x100000001b3
	}
	return k.with(len(name))
}

// below returns a number from 0 to n-1.
func (k key) below(n int) int { return int(uint64(k>>16) % uint64(n)) }

// style is the range of a seed's values. They have few bits, so that most arithmetic on them is
// exact and comparisons meet ties. Integers are small, as they are mostly indices and counts.
type style struct {
	low, high, step float64
	lowInt, highInt int
	// slope is the most that an input changes from one pixel to the next.
	slope float64
}

var styles = [...]style{
	{-4, 4, 1.0 / 16, -4, 11, 1.0 / 8},
	{1.0 / 256, 1, 1.0 / 256, 0, 3, 1.0 / 16},
	{-2, 2, 1.0 / 64, 0, 2, 1.0 / 32},
	{0, 4, 1.0 / 4, 0, 6, 0},
}

// seeds turns names into values.
type seeds struct {
	style
	edges
	root   key
	given  map[string][]float64
	canvas *canvas
	// declared narrows the values of a Direct3D 9 shader.
	declared narrowing
	// source is the shader at level paths, if that is at hand.
	source *Program
	// is1D is the source's samplers1D, so that every level of a shader reads the same textures.
	is1D   map[string]bool
	listed map[string][]Number // nil unless inputs are listed
}

func newSeeds(p *Program, in Inputs) *seeds {
	s := &seeds{style: styles[in.Seed%uint64(len(styles))], root: key(in.Seed).with(0), canvas: in.canvas, declared: p.narrow}
	if in.Declared != nil && p.unit.Level != ir.Paths {
		s.declared, s.source = in.Declared.narrow, in.Declared
	}
	s.is1D = cmp.Or(in.Declared, p).samplers1D
	if in.Palette == nil && in.Seed >= firstEdgeSeed {
		in.Palette = cmp.Or(in.Declared, p).Palette()
	}
	s.edges = edgesOf(in.Seed, in.Palette)
	if len(in.Set) > 0 {
		s.given = make(map[string][]float64, 2*len(in.Set))
		for name, values := range in.Set {
			s.given[dropZeroIndices(name)] = values
			s.given[p.inputKey(name)] = values
		}
	}
	return s
}

// number returns the value for a key.
func (s *seeds) number(k key, scalar ir.Scalar) float64 {
	if x, ok := s.edge(k, scalar); ok {
		return x
	}
	return s.plain(k, scalar)
}

// plain returns a value in the range of the seed's style.
func (s *seeds) plain(k key, scalar ir.Scalar) float64 {
	switch {
	case scalar.In(ir.Floats):
		return s.low + s.step*float64(k.below(int((s.high-s.low)/s.step)+1))
	case scalar.In(ir.Signed):
		return float64(s.lowInt + k.below(s.highInt-s.lowInt+1))
	case scalar == ir.Bool:
		return float64(k.below(2))
	}
	return math.Abs(s.plain(k, ir.I32))
}

// encode is [ir.Encode], but for the bits of an unsigned number given to a signed lane, or the reverse.
func encode(s ir.Scalar, x float64) uint64 {
	if s.In(ir.Ints) && x >= math.MinInt32 && x <= math.MaxUint32 {
		return uint64(uint32(int64(x)))
	}
	return ir.Encode(s, x)
}

// part is a uniform, or a field or element of one. It is named as reflection names it: an array
// has one dimension, and one of a single element is that element.
type part struct {
	*seeds
	key      key
	name     string // kept only if any value is given
	values   []float64
	unsigned bool
}

func (s *seeds) uniform(name string) part {
	name = strings.TrimPrefix(name, "$") // the mark of an entry point's parameter
	return part{s, s.root.named(name), name, s.given[name], s.declared.unsigned[name]}
}

// field returns a member of a struct, which has skip numbers before it.
func (p part) field(name string, skip int) part {
	if p.key = p.key.named(name); p.given != nil {
		p.enter("."+name, skip)
	}
	return p
}

// element returns an element of an array, each of which has size numbers.
func (p part) element(i, size int) part {
	if i == 0 {
		return p
	}
	if p.key = p.key.with(-i); p.given != nil {
		p.enter("["+strconv.Itoa(i)+"]", i*size)
	}
	return p
}

func (p *part) enter(suffix string, skip int) {
	p.name, p.values = p.name+suffix, p.values[min(skip, len(p.values)):]
	if values, ok := p.given[p.name]; ok {
		p.values = values
	}
}

// component returns a number of a scalar, vector or matrix. A matrix counts by rows.
func (p part) component(n int, s ir.Scalar) float64 {
	if p.unsigned && s.In(ir.Ints) {
		s = ir.U32
	}
	x := p.number(p.key.with(n), s)
	if n < len(p.values) {
		x = p.values[n]
	}
	if p.listed != nil {
		p.list(p.name, n, Number{s, encode(s, x)})
	}
	return x
}

func (s *seeds) startListing() {
	if s.listed = map[string][]Number{}; s.given == nil {
		s.given = map[string][]float64{} // so that parts keep their names
	}
}

func (s *seeds) list(name string, component int, n Number) {
	values := s.listed[name]
	for len(values) <= component {
		values = append(values, Number{n.Scalar, poison})
	}
	values[component], s.listed[name] = n, values
}

func (s *seeds) listing() (inputs []Output) {
	for _, name := range slices.Sorted(maps.Keys(s.listed)) {
		inputs = append(inputs, Output{Name: name, Values: s.listed[name]})
	}
	return inputs
}

// dropZeroIndices spells "a[0].b[0][0]" as "a.b", as reflection cannot tell the two apart.
func dropZeroIndices(name string) string {
	if !strings.Contains(name, "[0]") {
		return name
	}
	fields := strings.Split(name, ".")
	for i, field := range fields {
		if bare, _, _ := strings.Cut(field, "["); strings.ReplaceAll(field, "[0]", "") == bare {
			fields[i] = bare
		}
	}
	return strings.Join(fields, ".")
}

// narrowing is what the declarations of a Direct3D 9 shader or an expression say and its bytecode does not.
type narrowing struct {
	inputs   map[semantic]ir.Scalar // those that are no floats
	unsigned map[string]bool        // uniforms with an unsigned component
}

func narrowingOf(p *Program) narrowing {
	if !p.hasD3D9Interface() && p.unit.Target.Stage != ir.Expression {
		return narrowing{}
	}
	n := narrowing{map[semantic]ir.Scalar{}, map[string]bool{}}
	for _, v := range p.unit.Vars {
		if v.Storage == ir.Uniform && hasScalar(v.Type, ir.Unsigned) {
			n.unsigned[strings.TrimPrefix(v.Name, "$")] = true
		}
		for _, x := range p.varyings[v.ID] {
			if v.Storage == ir.Input && !x.Scalar.In(ir.Floats) {
				n.inputs[x.semantic] = x.Scalar
			}
		}
	}
	return n
}
