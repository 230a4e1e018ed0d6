package interp

import (
	"math"

	"github.com/hlslpipe/hlslpipe/ir"
)

const cubeFaces = 6

type addressMode uint8

const (
	wrap addressMode = iota
	mirror
	clamp
	border
)

// sampler is a sampler's state, which follows from its name so that a wrong one shows.
type sampler struct {
	address [3]addressMode
	nearest bool // in place of trilinear filtering
	border  float64
}

// sampler returns the state for a name. A picture has plain samplers.
func (s *seeds) sampler(name string) (state sampler) {
	if s.canvas != nil {
		return state
	}
	k := s.root.named(name).named("sampler")
	for axis := range state.address {
		state.address[axis] = [...]addressMode{wrap, wrap, wrap, mirror, mirror, clamp, clamp, border}[k.with(axis).below(8)]
	}
	state.nearest, state.border = k.named("filter").below(4) == 0, float64(k.named("border").below(5))/4
	return state
}

// apply brings a texel's coordinate into [0, n), and reports false for the border.
func (m addressMode) apply(x, n int32) (int32, bool) {
	switch m {
	case wrap:
		return (x%n + n) % n, true
	case mirror:
		x = (x%(2*n) + 2*n) % (2 * n)
		return min(x, 2*n-1-x), true
	}
	return min(max(x, 0), n-1), m == clamp || x >= 0 && x < n
}

type float4 = [ir.MaxLanes]float64

func floats(value ir.Lanes) (f float4) {
	for i, bits := range value {
		f[i] = ir.Decode(ir.F32, bits)
	}
	return f
}

func floatLanes(f float4) (value ir.Lanes) {
	for i, x := range f {
		value[i] = ir.Encode(ir.F32, x)
	}
	return value
}

// lookup is one filtered read.
type lookup struct {
	*resource
	state  sampler
	coord  float4 // within the layer or face
	layer  int32
	scale  float64 // of a gradient, from the shader's coordinates to coord's
	offset ir.Lanes
	// With compare, a texel is 1 if reference is at most its first lane, and else 0.
	compare   bool
	reference float64
}

func newLookup(res *resource, state sampler, coord float4) lookup {
	l := lookup{resource: res, state: state, coord: coord, scale: 1}
	faces := int32(1)
	if res.isCube() {
		faces = cubeFaces
	}
	if res.dim.Coords() > res.dim.Axes() {
		l.layer = faces * min(max(wholeTexel(math.RoundToEven(coord[res.dim.Axes()])), 0), int32(res.layers)/faces-1)
	}
	if res.isCube() {
		l.pickFace()
	}
	return l
}

// pickFace turns a direction into a place on a face. Filtering stops at the face's edges.
func (l *lookup) pickFace() {
	x, y, z := l.coord[0], l.coord[1], l.coord[2]
	face, major, u, v := 0, x, -z, -y
	switch {
	case math.Abs(z) >= max(math.Abs(x), math.Abs(y)):
		face, major, u, v = 4, z, x, -y
	case math.Abs(y) >= math.Abs(x):
		face, major, u, v = 2, y, x, z
	}
	if major < 0 && face == 2 {
		face, v = 3, -v
	} else if major < 0 {
		face, u = face+1, -u
	}
	l.scale = 0.5 / math.Abs(major)
	l.coord, l.layer = float4{u*l.scale + 0.5, v*l.scale + 0.5}, l.layer+int32(face)
	l.state.address = [3]addressMode{clamp, clamp, clamp}
}

// wholeTexel converts a coordinate, which may be huge or no number.
func wholeTexel(x float64) int32 {
	const far = 1 << 29
	if math.IsNaN(x) {
		return 0
	}
	return int32(min(max(x, -far), far))
}

// level returns the mip level for the gradients across and down, not yet clamped.
func (l *lookup) level(across, down float4) float64 {
	length := func(gradient float4) (squared float64) {
		for axis := range l.dim.Axes() {
			texels := gradient[axis] * l.scale * float64(l.size[axis%l.axes()])
			squared += texels * texels
		}
		return squared
	}
	return math.Log2(max(length(across), length(down))) / 2
}

func (l *lookup) clampLevel(level, least float64) float64 {
	if level = max(level, least, 0); math.IsNaN(level) {
		return 0
	}
	return min(level, float64(l.mips-1))
}

// texelLane returns a lane of a texel, whose coordinates may be out of range.
func (l *lookup) texelLane(at texel, level, lane int) Number {
	n, bounds, inside := Number{Scalar: l.words[min(lane, len(l.words)-1)]}, l.extent(level), true
	for axis := range l.axes() {
		var ok bool
		at[axis], ok = l.state.address[axis].apply(at[axis]+int32(l.offset[axis]), bounds[axis])
		inside = inside && ok
	}
	if l.layers > 1 {
		at[2] = l.layer
	}
	if inside || l.given[l.name] != nil {
		n.Bits = l.initial(address{at, int32(lane)}, level)
	} else {
		n.Bits = encode(n.Scalar, l.state.border)
	}
	if l.compare {
		passes := l.reference <= n.Float()
		if n = (Number{Scalar: ir.F32}); passes {
			n.Bits = ir.Encode(ir.F32, 1)
		}
	}
	return n
}

// footprint returns the first of the texels that linear filtering reads, and the weight of the next on each axis.
func (l *lookup) footprint(level int, nearest bool) (first texel, weight [3]float64) {
	bounds := l.extent(level)
	for axis := range l.axes() {
		x := l.coord[axis] * float64(bounds[axis])
		if !nearest {
			x -= 0.5
		}
		if first[axis] = wholeTexel(math.Floor(x)); !nearest && !math.IsNaN(x-x) {
			weight[axis] = x - math.Floor(x)
		}
	}
	return first, weight
}

// filter reads at a clamped level.
func (l *lookup) filter(level float64) (sum float4) {
	if l.state.nearest {
		level = math.Round(level)
	}
	finer, blend := math.Modf(level)
	l.addLevel(&sum, int(finer), 1-blend)
	if blend > 0 {
		l.addLevel(&sum, int(finer)+1, blend)
	}
	return sum
}

func (l *lookup) addLevel(sum *float4, level int, share float64) {
	first, weight := l.footprint(level, l.state.nearest)
	for corner := range 1 << l.axes() {
		at, w := first, share
		for axis := range l.axes() {
			if corner>>axis&1 == 1 {
				at[axis], w = at[axis]+1, w*weight[axis]
			} else {
				w *= 1 - weight[axis]
			}
		}
		for lane := 0; w != 0 && lane < len(sum); lane++ {
			if l.compare {
				sum[lane] += w * l.texelLane(at, level, 0).Float()
			} else {
				sum[lane] += w * l.texelLane(at, level, lane).Float()
			}
		}
	}
}

// gather returns one lane of the four texels around the coordinate, anticlockwise from the lower left.
func (l *lookup) gather(lane int) (value ir.Lanes) {
	first, _ := l.footprint(0, false)
	for i, corner := range [...]texel{{0, 1}, {1, 1}, {1, 0}, {0, 0}} {
		value[i] = l.texelLane(texel{first[0] + corner[0], first[1] + corner[1]}, 0, lane).Bits
	}
	return value
}
