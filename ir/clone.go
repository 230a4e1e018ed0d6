package ir

import "slices"

// Cloner copies instructions, within a function or into another one. The zero value is ready to use.
type Cloner struct {
	// values holds what each value reads as in the copy.
	values map[*Value]Operand
	paths  map[*Var]*Path
}

// Bind makes copies read o where the original reads v.
func (c *Cloner) Bind(v *Value, o Operand) {
	if c.values == nil {
		c.values = map[*Value]Operand{}
	}
	c.values[v] = o
}

// BindVar makes copies access p where the original accesses v.
func (c *Cloner) BindVar(v *Var, p *Path) {
	if c.paths == nil {
		c.paths = map[*Var]*Path{}
	}
	c.paths[v] = p
}

// Operand returns what o reads as in the copy. Values that are not bound stay as they are.
func (c *Cloner) Operand(o Operand) Operand {
	o = o.Resolved()
	switch {
	case o.Value != nil:
		if bound, ok := c.values[o.Value]; ok {
			return o.through(bound).Resolved()
		}
	case o.Path != nil:
		o.Path = o.Path.MapIndices(c.Operand)
		if base := c.paths[o.Path.Var]; base != nil && len(o.Path.Index) == 0 {
			o.Path = base
		} else if base != nil {
			o.Path = base.With(o.Path.Index...)
		}
	}
	return o
}

// Header inserts a copy of in whose blocks are still empty, and binds its results and parameters.
func (c *Cloner) Header(b *Builder, in *Instr) *Instr {
	f := b.Block.Func
	out := f.NewInstr(in.Op, in.Pos, in.Args...)
	out.Precise, out.Saturate, out.Attrs, out.Callee = in.Precise, in.Saturate, in.Attrs, in.Callee
	out.Group = in.Group
	for i, a := range out.Args {
		out.Args[i] = c.Operand(a)
	}
	for _, r := range in.Results {
		c.Bind(r, f.AddResult(out, r.Type).Use())
	}
	for _, from := range in.Blocks {
		to := f.AddBlock(out)
		to.Cases, to.IsDefault = from.Cases, from.IsDefault
		for _, p := range from.Params {
			to.Params = append(to.Params, f.NewValue(p.Type, out))
			c.Bind(p, to.Params[len(to.Params)-1].Use())
		}
	}
	b.Block.Insert(out, b.Next)
	return out
}

// Instr inserts a copy of in with all that it contains.
func (c *Cloner) Instr(b *Builder, in *Instr) *Instr {
	out := c.Header(b, in)
	for i, from := range in.Blocks {
		inner := Builder{Block: out.Blocks[i]}
		for x := from.first; x != nil; x = x.next {
			c.Instr(&inner, x)
		}
	}
	return out
}

// Clone returns a copy of the function, with locals of its own.
func (f *Func) Clone() *Func {
	out, c := NewFunc(f.Name, f.Role), &Cloner{}
	out.Results, out.Pos = slices.Clone(f.Results), f.Pos
	cloneVar := func(v *Var) *Var {
		copied := *v
		c.BindVar(v, copied.Path())
		return &copied
	}
	for _, p := range f.Params {
		if p.Var != nil {
			out.Params = append(out.Params, Parameter{Var: cloneVar(p.Var)})
			continue
		}
		v := out.NewValue(p.Value.Type, nil)
		c.Bind(p.Value, v.Use())
		out.Params = append(out.Params, Parameter{Value: v})
	}
	for _, v := range f.Locals {
		out.Locals = append(out.Locals, cloneVar(v))
	}
	b := Builder{Block: out.Body}
	for in := f.Body.first; in != nil; in = in.next {
		c.Instr(&b, in)
	}
	return out
}
