// Package bind lays out the constants, samplers, inputs and outputs of a Direct3D 9 shader as fxc
// does, and turns paths into registers.
package bind

import (
	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/regalloc"
	"github.com/hlslpipe/hlslpipe/internal/sm1/operand"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/sm1info"
)

// Paths lays out the interface, records it, and turns every path into a register. Loads
// and stores keep their types, though the registers hold floats. A dynamic index is scaled as a
// float, and its constant part goes into the operand.
//
//	before                                    after
//	%1 = convert i32 %f                       %1 = floor f32 %f
//	%2 = load f32x4 @lights[%1].color         %2 = mul f32 %1, 4.0
//	store @position, %2                       %3 = convert i32 %2
//	                                          %4 = load f32x4 c[%3 + 2]
//	                                          store oPos, %4
func Paths(c *pass.Context, u *ir.Unit) {
	f := u.Entry()
	if stage := u.Target.Stage; f == nil || stage != ir.Vertex && stage != ir.Pixel {
		c.Errorf(diag.NoCode, u.Pos, "only a vertex or pixel shader with an entry function can be lowered for Direct3D 9")
		return
	}
	c.Did(nil, "lower-paths")
	zeroUnbound(c, f)
	l := &pathLowerer{c: c, limits: &c.Profile, f: f}
	l.ranges, l.uses = operand.IndexRanges(c, f), analysis.NewUses(c.Scratch, f)
	l.demands = findDemands(c, f)
	if c.Failed() {
		return
	}
	l.findOffsets()
	var links linker = &semanticLinker{l}
	if u.Level9 {
		level9 := layOutLevel9(l)
		l.uniforms, links = level9, level9
	} else {
		l.uniforms = layOutConstants(l)
		l.placeTables()
	}
	if c.Failed() {
		return
	}
	l.linkVaryings(links)
	for in := range f.Body.Walk() {
		if !c.Failed() {
			l.instr(in)
		}
	}
	if c.Failed() {
		return
	}
	l.storeOutputs()
	l.declare()
	u.Level, u.Vars, u.Buffers, u.Funcs, f.Locals = ir.Offsets, nil, nil, []*ir.Func{f}, nil
}

// ownRecord gives a unit a copy of its record, as the attempts of a search all start from the same one.
func ownRecord(u *ir.Unit) *sm1info.Info {
	var own sm1info.Info
	if shared := sm1info.Of(u); shared != nil {
		own = *shared
	}
	if own.Level9 != nil {
		own.Level9 = new(*own.Level9)
	}
	u.Container = &own
	return &own
}

type pathLowerer struct {
	c      *pass.Context
	limits *target.Profile
	f      *ir.Func
	ranges *analysis.Ranges
	uses   analysis.Uses
	*demands
	uniforms uniformLayout
	// constants marks the float registers that are taken, and tables gives each const
	// variable's first one.
	constants regalloc.Ranges
	tables    map[*ir.Var]int
	offsets   map[ir.Operand]offsetSpan
	varyings
	declarations []*ir.Instr
}

// uniformLayout says where uniforms are.
type uniformLayout interface {
	// floats returns the c register and first lane at which a path starts, with dynamic steps
	// taken as zero. strides gets the registers between the elements that each step chooses among.
	floats(p *ir.Path, strides []int) (register, lane int)
	// scalar returns the b or i register that holds one lane.
	scalar(set sm1info.RegisterSet, place ir.Operand) int
}

func (l *pathLowerer) instr(in *ir.Instr) {
	switch {
	case in.Op == ir.If || in.Op == ir.Loop:
		if use, found := l.scalars[in]; found {
			l.loadScalar(use)
		}
	case in.Op == ir.Load:
		l.load(in)
	case in.Op == ir.Store:
		l.store(in)
	case IsSample(in.Op):
		binding := l.samplerOf[in]
		attrs := *in.Attr()
		attrs.Dim = binding.dim
		in.Attrs, in.Args[0] = &attrs, ir.Operand{}
		in.Args[1] = ir.Register(ir.SM1Sampler, binding.register()).Whole()
	}
}

// loadScalar makes control flow read a b or i register.
func (l *pathLowerer) loadScalar(use scalarUse) {
	in, register := use.reader, ir.Register(fileOf(use.set), l.uniforms.scalar(use.set, use.place))
	in.Args[len(in.Args)-1] = ir.Before(in).Emit(ir.Load, use.place.Type(), register.Lanes(ir.Pick(0)))
	if use.negated {
		in.Blocks[0], in.Blocks[1] = in.Blocks[1], in.Blocks[0]
	}
}

func (l *pathLowerer) load(in *ir.Instr) {
	place := in.Args[0]
	switch v := place.Path.Var; {
	case v == nil:
	case !l.needsFloats(in):
		in.Replace(ir.Undef(in.Type()))
	case v.Storage == ir.Input:
		l.loadInput(in)
	default:
		strides := make([]int, len(place.Path.Index))
		var register, lane int
		if v.Storage == ir.Constant {
			register = l.tables[v] + slotOffset(place.Path, strides)
		} else {
			register, lane = l.uniforms.floats(place.Path, strides)
		}
		index := l.scaleIndices(ir.Before(in), place.Path, strides)
		index.Offset += register
		in.Args[0] = (&ir.Path{File: ir.SM1Const, Index: []ir.Index{index}}).Lanes(operand.Shifted(place.Swizzle, lane))
	}
}

// slotOffset is [uniformLayout.floats] for a variable that has a register for each slot.
func slotOffset(p *ir.Path, strides []int) int {
	t := p.Var.Type
	for i, step := range p.Index {
		t, _ = t.Step(step.Offset)
		strides[i] = t.Slots()
	}
	slot, _ := p.Slot()
	return slot
}

// placeTables defines each const variable that is read in free float registers.
func (l *pathLowerer) placeTables() {
	l.tables = map[*ir.Var]int{}
	for _, v := range l.c.Unit.Vars {
		count := l.of(v).floats
		if v.Storage != ir.Constant || count == 0 || l.c.Failed() {
			continue
		}
		first := l.constants.Take(count)
		if l.tables[v] = first; first+count > l.limits.FloatConsts {
			TooManyConstants(l.c, l.limits, v.Pos, first+count, "the table "+v.Name)
			return
		}
		for slot := range count {
			_, leaf := v.Type.Slot(slot)
			row := &ir.Const{Scalar: ir.F32, Undef: operand.AllLanes &^ ir.FirstLanes(leaf.Vector.Len())}
			for lane := range leaf.Vector.Len() {
				row.Bits[lane] = ir.Encode(ir.F32, ir.Decode(leaf.Vector.Scalar, v.InitBits(slot, lane)))
			}
			dst := operand.Whole(ir.Register(ir.SM1Const, first+slot))
			l.addDeclaration(ir.SM1Def, v.Pos, nil, dst, row.Lanes(ir.Identity(4)))
		}
	}
}

func (l *pathLowerer) addDeclaration(op ir.Op, pos ir.Pos, attrs *ir.Attrs, args ...ir.Operand) *ir.Instr {
	in := l.f.NewInstr(op, pos, args...)
	in.Attrs = attrs
	l.declarations = append(l.declarations, in)
	return in
}

// declare puts the declarations at the top of the function.
func (l *pathLowerer) declare() {
	for _, s := range l.samplers {
		for _, binding := range s.bindings {
			dim := binding.dim
			if dim == ir.Dim1D { // a texture that is one texel high
				dim = ir.Dim2D
			}
			l.addDeclaration(ir.SM1Dcl, binding.pos, &ir.Attrs{Dim: dim}, ir.Register(ir.SM1Sampler, binding.register()).Whole())
		}
	}
	first := l.f.Body.First()
	for _, in := range l.declarations {
		l.f.Body.Insert(in, first)
	}
}

// Unsupported reports an instruction that the profile has no way to run.
func Unsupported(c *pass.Context, in *ir.Instr) {
	c.Errorf(diag.NoInstruction, in.Pos, "%v has no instruction for %v", c.Unit.Target, in.Op)
}
