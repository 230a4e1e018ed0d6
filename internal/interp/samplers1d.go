package interp

import "github.com/hlslpipe/hlslpipe/ir"

// samplers1D names the uniforms of a unit at level paths that reach a tex1D. Direct3D 9 bytecode
// calls such a sampler 2D unless it was declared as sampler1D, and reads it with any second coordinate.
// So its texture is 1D for all reads, even if the tex1D never runs.
func samplers1D(p *Program) map[string]bool {
	u := p.unit
	if u.Level != ir.Paths || !u.Target.IsSM1() || u.Level9 {
		return nil
	}
	var work []*ir.Var
	sources := map[*ir.Var][]*ir.Var{}
	for in := range p.instructions() {
		for i, o := range in.Args {
			switch {
			case o.Path == nil:
			case in.Op == ir.Call:
				param := in.Callee.Params[i].Var
				sources[param] = append(sources[param], o.Path.Var)
			case in.Op == ir.Copy && i == 1:
				target := in.Args[0].Path.Var
				sources[target] = append(sources[target], o.Path.Var)
			case in.Attr().Dim == ir.Dim1D:
				work = append(work, o.Path.Var)
			}
		}
	}
	names := map[string]bool{}
	for i := 0; i < len(work); i++ {
		v := work[i]
		work = append(work, sources[v]...)
		delete(sources, v)
		if v.Storage == ir.Uniform {
			names[plainName(v.Name)] = true
		}
	}
	return names
}
