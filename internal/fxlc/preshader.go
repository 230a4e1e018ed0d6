package fxlc

import (
	"slices"
	"strconv"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/regalloc"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/fxinfo"
)

// mostLanes bounds a preshader's work, so that its code fits in a comment token.
const mostLanes = 700

// extractPreshader moves what depends on uniforms alone into a unit that runs once for each draw.
//
//	before                         after
//	%a = load f32 @time            %b = load f32 @pre0.x
//	%b = sin f32 %a                %c = mul f32 %b, %x
//	%c = mul f32 %b, %x
//
// It keeps to what both D3DX and MojoShader run correctly: float registers out, and no indexed inputs.
func extractPreshader(c *pass.Context, u *ir.Unit) {
	if !target.AwaitsPreshader(u) || len(u.Funcs) != 1 {
		return
	}
	f := u.Funcs[0]
	x := &extraction{unit: u, values: make([]fact, f.NumValues()), reads: make([]int, c.NumVars)}
	x.classify(c, f)
	x.findRoots()
	if len(x.roots) == 0 {
		return
	}
	x.packRoots()
	if needed, limit := x.constantsNeeded(), target.Of(u.Target).FloatConsts; needed > limit && needed > x.constantsBefore() {
		c.Missed(x.roots[0].Def, "no preshader: the shader would need %d constant registers, and has %d", needed, limit)
	} else if c.Allow(x.roots[0].Def, "moved arithmetic to a preshader") {
		x.declareRegisters()
		u.Attach(x.buildPreshader())
		x.rewriteShader()
	}
}

// fact is what is known of a value.
type fact struct {
	// isUniform values can be computed in a preshader, and for costly ones that saves an instruction.
	isUniform, isCostly bool
	// inShader and inPreshader say where it is still computed.
	inShader, inPreshader bool
	// passed is the lanes that the shader gets from the preshader.
	passed ir.Mask
	// register holds those lanes, with the first of them at lane first if they are one, or else in place.
	register *register
	first    int
}

// register is a constant register that the preshader fills.
type register struct {
	scalar ir.Scalar
	taken  ir.Mask
	// in is its variable in the shader, and out that in the preshader.
	in, out *ir.Var
}

type extraction struct {
	unit      *ir.Unit
	code      []*ir.Instr
	values    []fact
	roots     []*ir.Value
	registers []*register
	// lanes counts the work that could move.
	lanes int
	// reads holds, by variable, the slot after the last that the shader still reads.
	reads []int
}

func (x *extraction) of(v *ir.Value) *fact { return &x.values[v.ID] }

// result returns the fact about an instruction that can run in a preshader, or nil.
func (x *extraction) result(in *ir.Instr) *fact {
	if len(in.Results) != 1 || !x.of(in.Results[0]).isUniform {
		return nil
	}
	return x.of(in.Results[0])
}

func (x *extraction) classify(c *pass.Context, f *ir.Func) {
	for in := range f.Body.Walk() {
		// A shader reads one constant register at a time, so a product of two would cost it a move.
		if in.Op == ir.Mad && x.isUniform(in.Args[0]) && x.isUniform(in.Args[1]) && !x.isUniform(in.Args[2]) && x.lanes <= mostLanes &&
			c.Allow(in, "took a product of uniforms out of a mad") {
			product := ir.Before(in).Op(ir.Mul, in.Args[0], in.Args[1])
			x.values = append(x.values, fact{})
			x.add(product.Def())
			in.Op, in.Args = ir.Add, []ir.Operand{product, in.Args[2]}
		}
		x.add(in)
	}
}

func (x *extraction) add(in *ir.Instr) {
	if x.code = append(x.code, in); len(in.Results) != 1 {
		return
	}
	v := x.of(in.Results[0])
	if in.Op == ir.Load {
		p := in.Args[0].Path
		v.isUniform = p.Var.Storage == ir.Uniform && !p.Var.Type.HasObjects() && p.IsConst() && analysis.InRange(p)
		return
	}
	if !runsInPreshader(in) || x.lanes > mostLanes || slices.ContainsFunc(in.Args, func(o ir.Operand) bool { return !x.isUniform(o) }) {
		return
	}
	x.lanes += max(in.Type().Len(), in.Args[0].Len())
	v.isUniform, v.isCostly = true, !isFree(in)
	for o := range in.Reads() {
		v.isCostly = v.isCostly || x.of(o.Value).isCostly
	}
}

func (x *extraction) isUniform(o ir.Operand) bool {
	return o.Const != nil || o.Value != nil && x.of(o.Value).isUniform
}

// isFree reports whether a shader needs no instruction for an op.
func isFree(in *ir.Instr) bool {
	return in.Op == ir.Mov || in.Op == ir.Neg || in.Op == ir.Not || in.Op == ir.Convert && !in.Args[0].Type().Scalar.In(ir.Floats) && in.Type().Scalar != ir.Bool
}

// findRoots goes backwards, so that it meets each value after its readers.
func (x *extraction) findRoots() {
	for _, in := range slices.Backward(x.code) {
		v := x.result(in)
		if v != nil && v.passed != 0 {
			v.inPreshader, x.roots = true, append(x.roots, in.Results[0])
		}
		for o := range in.Reads() {
			read := x.of(o.Value)
			read.inPreshader = read.inPreshader || v != nil && v.inPreshader
			switch {
			case v != nil && !v.inShader:
			case read.isCostly:
				read.passed |= o.Swizzle.Mask()
			default:
				read.inShader = true
			}
		}
		if in.Op == ir.Load && (v == nil || v.inShader) {
			p := in.Args[0].Path
			end := p.Var.Type.Slots()
			if slot, _ := p.Slot(); p.IsConst() {
				end = slot + 1
			}
			x.reads[p.Var.ID] = max(x.reads[p.Var.ID], end)
		}
	}
	slices.Reverse(x.roots)
}

// packRoots keeps the lanes of vectors in place, as ps_2_0 has few swizzles, and fills the gaps with single lanes.
func (x *extraction) packRoots() {
	for _, singles := range [...]bool{false, true} {
		for _, root := range x.roots {
			v := x.of(root)
			if (v.passed.Len() == 1) != singles {
				continue
			}
			at := slices.IndexFunc(x.registers, func(r *register) bool {
				return r.scalar == root.Type.Scalar && (r.taken&v.passed == 0 || singles && r.taken.Len() < ir.MaxLanes)
			})
			if at < 0 {
				at, x.registers = len(x.registers), append(x.registers, &register{scalar: root.Type.Scalar})
			}
			v.register = x.registers[at]
			lanes := v.passed
			if singles {
				lanes = ^v.register.taken & (v.register.taken + 1)
			}
			v.first, v.register.taken = lanes.Swizzle().At(0), v.register.taken|lanes
		}
	}
}

// place returns the lanes of a root's register that hold the lanes that it passes.
func (v *fact) place() ir.Swizzle {
	if v.passed.Len() == 1 {
		return ir.Pick(v.first)
	}
	return v.passed.Swizzle()
}

func extent(v *ir.Var) int {
	if v.Storage != ir.Uniform || v.Type.HasObjects() {
		return 0
	}
	return analysis.UsedExtent(v)
}

func (x *extraction) constantsBefore() int {
	n := x.literalRegisters(true)
	for _, v := range x.unit.Vars {
		n += extent(v)
	}
	return n
}

func (x *extraction) constantsNeeded() int {
	n := len(x.registers) + x.literalRegisters(false)
	for _, v := range x.unit.Vars {
		n += min(extent(v), x.reads[v.ID])
	}
	return n
}

// literalRegisters estimates the registers that literals take, with or without those of the preshader.
func (x *extraction) literalRegisters(all bool) int {
	const forExpansions = 1
	vectors, scalars := map[ir.Lanes]bool{}, map[uint64]bool{}
	for _, in := range x.code {
		if v := x.result(in); !all && v != nil && !v.inShader {
			continue
		}
		for _, o := range in.Args {
			if o.Const == nil {
				continue
			}
			var lanes ir.Lanes
			for i := range o.Len() {
				lanes[i] = o.Bits(i)
			}
			if o.Is(o.Float(0)) {
				scalars[lanes[0]] = true
			} else {
				vectors[lanes] = true
			}
		}
	}
	return len(vectors) + (len(scalars)+ir.MaxLanes-1)/ir.MaxLanes + forExpansions
}

// declareRegisters takes the lowest registers that the source has not reserved.
func (x *extraction) declareRegisters() {
	var taken regalloc.Ranges
	for _, v := range x.unit.Vars {
		for _, r := range v.Registers {
			if r.Set == "c" && r.Index != nil && *r.Index >= 0 && v.Type.Slots() > 0 {
				taken.Add(regalloc.RangeOf(*r.Index, v.Type.Slots()))
			}
		}
	}
	for i, r := range x.registers {
		at := taken.Take(1)
		name, t := "pre"+strconv.Itoa(i), ir.TypeOf(r.scalar.X(ir.MaxLanes))
		r.in, r.out = &ir.Var{Name: name, Type: t, Pos: x.unit.Pos}, &ir.Var{Name: name, Storage: ir.Output, Type: t, Pos: x.unit.Pos}
		r.in.Computed, r.in.Registers, r.in.Used = true, []ir.Reservation{{Set: "c", Index: new(at)}}, []ir.SlotUse{{Count: 1, Lanes: r.taken}}
		r.out.Semantic = fxinfo.ExpressionOutput + strconv.Itoa(at)
	}
}

func (x *extraction) buildPreshader() *ir.Unit {
	f := ir.NewFunc("main", ir.Entry)
	u := &ir.Unit{Target: ir.Target{Stage: ir.Expression, Major: 2, Minor: 1}, Pos: x.unit.Pos, Funcs: []*ir.Func{f}}
	u.Name, u.Options, u.Frozen = x.unit.Name+".preshader", x.unit.Options, true
	b, cloner, inputs := ir.AtEnd(f.Body, u.Pos), ir.Cloner{}, map[*ir.Var]bool{}
	for _, in := range x.code {
		v := x.result(in)
		if v == nil || !v.inPreshader {
			continue
		}
		if p := in.Args[0].Path; in.Op == ir.Load && !inputs[p.Var] {
			input := &ir.Var{Name: p.Var.Name, Type: p.Var.Type, Pos: p.Var.Pos}
			inputs[p.Var], u.Vars = true, append(u.Vars, input)
			cloner.BindVar(p.Var, input.Path())
		}
		b.Pos = in.Pos
		if result := cloner.Instr(b, in).Result(); v.passed != 0 {
			b.StoreLanes(v.register.out.Path(), v.place(), result.Pick(v.passed.Swizzle()))
		}
	}
	b.Do(ir.Return)
	for _, r := range x.registers {
		u.Vars = append(u.Vars, r.out)
	}
	return u
}

func (x *extraction) rewriteShader() {
	for _, in := range x.code {
		switch v := x.result(in); {
		case v == nil || v.inShader:
		case v.passed == 0:
			in.Remove()
		default:
			var lanes ir.Swizzle
			for lane := range in.Type().Len() { // nothing reads the lanes that are not passed
				if v.passed.Len() == 1 || !v.passed.Has(lane) {
					lane = v.first
				}
				lanes = lanes.Append(lane)
			}
			in.Replace(ir.Before(in).Load(v.register.in.Path()).Pick(lanes))
		}
	}
	for _, v := range x.unit.Vars {
		if end := x.reads[v.ID]; extent(v) > end {
			v.Used = slices.DeleteFunc(v.Used, func(use ir.SlotUse) bool { return use.First >= end })
			for i := range v.Used {
				v.Used[i].Count = min(v.Used[i].Count, end-v.Used[i].First)
			}
		}
	}
	for _, r := range x.registers {
		x.unit.Vars = append(x.unit.Vars, r.in)
	}
}
