package analysis

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/ir"
)

// MarkNonUniformIndices makes a nonuniform op the last step of each index that picks a resource and
// depends on such an op: through arithmetic, memory or control flow. It reports whether it added any.
//
//	before                              after
//	%n = nonuniform u32 %i              %n = nonuniform u32 %i
//	%0 = fetch u32 @remap, %n, _        %0 = fetch u32 @remap, %n, _
//	%1 = fetch f32 @maps[%0], %xy, 0    %m = nonuniform u32 %0
//	                                    %1 = fetch f32 @maps[%m], %xy, 0
func MarkNonUniformIndices(f *ir.Func) (changed bool) {
	marked := dependenceOnMarks(f)
	if marked == nil {
		return false
	}
	for in := range f.Body.Walk() {
		for i, a := range in.Args {
			for step := range resourceSteps(a.Path) {
				index := a.Path.Index[step].Dynamic
				if marked.IsUniform(index) || IsNonUniformMark(index) {
					continue
				}
				p := in.Args[i].Path.With()
				p.Index[step].Dynamic = ir.Before(in).Op(ir.NonUniform, index)
				in.Args[i].Path, changed = p, true
			}
		}
	}
	return changed
}

// IsNonUniformMark reports whether an operand is the result of a nonuniform op.
func IsNonUniformMark(o ir.Operand) bool { return o.Def() != nil && o.Def().Op == ir.NonUniform }

// dependenceOnMarks returns the uniformity in which only what depends on a nonuniform op varies.
// It is nil if the function has no such op.
func dependenceOnMarks(f *ir.Func) *Uniformity {
	var marks, accesses []*ir.Instr
	for in := range f.Body.Walk() {
		if in.Op == ir.NonUniform {
			marks = append(marks, in)
		} else if slices.ContainsFunc(in.Args, isSharedAndWritable) {
			accesses = append(accesses, in)
		}
	}
	if marks == nil {
		return nil
	}
	g := &dependences{}
	g.build(f)
	start := g.newNode()
	for _, in := range marks {
		g.toValue(start, in.Results[0])
	}
	// UAVs may alias, so they count as one memory, together with the groupshared variables.
	memory := g.newNode()
	for _, in := range accesses {
		for _, r := range in.Results {
			g.toValue(memory, r)
		}
		if in.Op.Is(ir.WritesMemory) {
			g.add(g.flow[in.ID], memory)
			for _, a := range in.Args {
				g.fromOperand(a, memory)
			}
		}
	}
	g.varies = g.reachableFrom(start)
	return g.Uniformity
}

func isSharedAndWritable(o ir.Operand) bool {
	return o.Path != nil && o.Path.Var != nil && o.Path.Var.Storage != ir.Input && pathVaries(o.Path)
}

// resourceSteps counts the first steps of a path, which may be nil, that pick a resource of a uniform.
func resourceSteps(p *ir.Path) int {
	if p == nil || p.Var == nil || p.Var.Storage != ir.Uniform {
		return 0
	}
	if object, _ := p.Object(); object != nil {
		return len(object.Index)
	}
	steps := 0
	for t := p.Var.Type; p.Var.Wrapper != ir.NoBuffer && t.Kind == ir.ArrayKind; t = t.Elem {
		steps++
	}
	return min(steps, len(p.Index))
}
