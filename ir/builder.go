package ir

// Builder inserts instructions at one place. It does not fold or check them.
type Builder struct {
	Block *Block
	// Next is the instruction to insert before; nil appends.
	Next *Instr
	// Pos, Precise and Group are given to each new instruction.
	Pos     Pos
	Precise bool
	Group   int32
}

// AtEnd returns a builder that appends to a block.
func AtEnd(b *Block, pos Pos) *Builder { return &Builder{Block: b, Pos: pos} }

// Before returns a builder that inserts before in, and inherits its position, precision and group.
func Before(in *Instr) *Builder { return &Builder{in.Parent, in, in.Pos, in.Precise, in.Group} }

// After is [Before] for the place after in.
func After(in *Instr) *Builder { return &Builder{in.Parent, in.next, in.Pos, in.Precise, in.Group} }

// Do adds an instruction without results.
func (b *Builder) Do(op Op, args ...Operand) *Instr {
	for len(args) > 0 && args[len(args)-1].Absent() {
		args = args[:len(args)-1]
	}
	in := b.Block.Func.NewInstr(op, b.Pos, args...)
	in.Precise, in.Group = b.Precise && op.Is(Pure), b.Group
	b.Block.Insert(in, b.Next)
	return in
}

// Emit adds an instruction with one result of type t. The result's Def is the instruction.
func (b *Builder) Emit(op Op, t Vector, args ...Operand) Operand {
	return b.Block.Func.AddResult(b.Do(op, args...), t).Use()
}

// Op adds an arithmetic op whose result type follows from its operands.
func (b *Builder) Op(op Op, args ...Operand) Operand {
	t := args[len(args)-1].Type()
	switch op.Info().Form {
	case Compares:
		t.Scalar = Bool
	case Reduces:
		t.Lanes = 1
	case Shifts:
		t = args[0].Type()
	}
	return b.Emit(op, t, args...)
}

// Convert converts o to another scalar, if it has to.
func (b *Builder) Convert(to Scalar, o Operand) Operand {
	if o.Type().Scalar == to {
		return o
	}
	return b.Emit(Convert, to.X(o.Len()), o)
}

// Vec concatenates parts of one scalar type. It adds no instruction if they are all literals
// or all lanes of one value.
func (b *Builder) Vec(parts ...Operand) Operand {
	var buffer [MaxLanes]Operand
	runs, lanes := buffer[:0], 0
	for _, p := range parts {
		lanes += p.Len()
		if len(runs) > 0 {
			if joined, ok := Join(runs[len(runs)-1], p); ok {
				runs[len(runs)-1] = joined
				continue
			}
		}
		runs = append(runs, p)
	}
	if len(runs) == 1 {
		return runs[0]
	}
	return b.Emit(Vec, parts[0].Type().Scalar.X(lanes), runs...)
}

// Join returns one operand for the lanes of a and then b, if both are literals or read one source.
func Join(a, b Operand) (Operand, bool) {
	switch {
	case a.Mod != b.Mod:
		return a, false
	case a.Const != nil && b.Const != nil && a.Const != b.Const:
		c, n := &Const{Scalar: a.Const.Scalar}, 0
		for _, o := range [...]Operand{a, b} {
			for i := range o.Len() {
				if c.Bits[n] = o.Bits(i); o.IsUndef(i) {
					c.Undef |= 1 << n
				}
				n++
			}
		}
		return Operand{Const: c, Selection: Selection{Identity(n), a.Mod}}, true
	case a.Const != b.Const || a.Value != b.Value || !a.Path.Equal(b.Path):
		return a, false
	}
	for i := range b.Len() {
		a.Swizzle = a.Swizzle.Append(b.Swizzle.At(i))
	}
	return a, true
}

// Load reads the whole scalar or vector at a path into a variable.
func (b *Builder) Load(p *Path) Operand {
	t := p.Type().Vector
	return b.Emit(Load, t, p.Lanes(Identity(t.Len())))
}

// Store writes value to the first lanes of the vector at p.
func (b *Builder) Store(p *Path, value Operand) *Instr {
	return b.Do(Store, p.Lanes(Identity(value.Len())), value)
}

// StoreLanes writes value to distinct lanes, in any order, of the vector at p.
func (b *Builder) StoreLanes(p *Path, lanes Swizzle, value Operand) *Instr {
	var from [MaxLanes]int
	for i := range lanes.Len() {
		from[lanes.At(i)] = i
	}
	mask := lanes.Mask().Swizzle()
	return b.Do(Store, p.Lanes(mask), value.Pick(Pick(from[:]...).Then(mask)))
}

// Copy copies everything at src, objects too, to dst.
func (b *Builder) Copy(dst, src *Path) *Instr { return b.Do(Copy, dst.Whole(), src.Whole()) }

// If adds a branch with two empty blocks, for the caller to fill and terminate.
func (b *Builder) If(cond Operand) *Instr {
	in := b.Do(If, cond)
	b.Block.Func.AddBlock(in)
	b.Block.Func.AddBlock(in)
	return in
}

// Loop adds a loop with an empty body, which has a parameter for each initial value.
func (b *Builder) Loop(initial ...Operand) *Instr {
	in := b.Do(Loop, initial...)
	body := b.Block.Func.AddBlock(in)
	for _, o := range initial {
		body.Params = append(body.Params, b.Block.Func.NewValue(o.Type(), in))
	}
	return in
}

// Call adds a call with the callee's results.
func (b *Builder) Call(callee *Func, args ...Operand) *Instr {
	in := b.Do(Call, args...)
	in.Callee = callee
	for _, t := range callee.Results {
		b.Block.Func.AddResult(in, t)
	}
	return in
}
