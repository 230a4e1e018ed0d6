package ir

import "slices"

// Path is a variable with steps into it, or a register with its indices. Paths are immutable,
// so instructions may share one.
type Path struct {
	Var   *Var // nil for a register
	Index []Index
	File  RegisterFile
	Notes RegisterNotes
}

// Index is one step of a path. Into a variable it is Offset, or else the one-lane integer Dynamic.
// Into a register file it is their sum.
type Index struct {
	Offset  int
	Dynamic Operand
}

// IsConst reports whether the step is known.
func (x Index) IsConst() bool { return x.Dynamic.Absent() }

// Path returns the path to v, or into it by constant steps.
func (v *Var) Path(steps ...int) *Path { return (&Path{Var: v}).At(steps...) }

// Register returns the path to a register with constant indices.
func Register(file RegisterFile, indices ...int) *Path { return (&Path{File: file}).At(indices...) }

// At returns p with further constant steps.
func (p *Path) At(steps ...int) *Path {
	if len(steps) == 0 {
		return p
	}
	q := *p
	q.Index = append(make([]Index, 0, len(p.Index)+len(steps)), p.Index...)
	for _, step := range steps {
		q.Index = append(q.Index, Index{Offset: step})
	}
	return &q
}

// With returns p with further steps.
func (p *Path) With(steps ...Index) *Path {
	q := *p
	q.Index = slices.Concat(p.Index, steps)
	return &q
}

// Prefix returns the first n steps of p.
func (p *Path) Prefix(n int) *Path {
	q := *p
	q.Index = p.Index[:n:n]
	return &q
}

// Whole returns p as an operand without lanes.
func (p *Path) Whole() Operand { return Operand{Path: p} }

// Lanes returns an operand that picks lanes of the vector at p.
func (p *Path) Lanes(s Swizzle) Operand { return Operand{Path: p, Selection: Selection{Swizzle: s}} }

// Type returns the type at the end of a path into a variable.
func (p *Path) Type() *Type {
	t := p.Var.Type
	for _, x := range p.Index {
		t, _ = t.Step(x.Offset)
	}
	return t
}

// IsConst reports whether every step is known.
func (p *Path) IsConst() bool {
	for i := range p.Index {
		if d := &p.Index[i].Dynamic; d.Value != nil || d.Path != nil || d.Const != nil {
			return false
		}
	}
	return true
}

// isStale reports whether an index reads a value that has been replaced.
func (p *Path) isStale() bool {
	for i := range p.Index {
		if v := p.Index[i].Dynamic.Value; v != nil && v.replacement != nil {
			return true
		}
	}
	return false
}

// Object returns the prefix of p that names an object, and its type. Both are nil if p meets none.
func (p *Path) Object() (*Path, *Type) {
	if p.Var == nil || !p.Var.Type.hasObjects {
		return nil, nil
	}
	t := p.Var.Type
	for n, x := range p.Index {
		if t.Kind == ObjectKind {
			return p.Prefix(n), t
		}
		t, _ = t.Step(x.Offset)
	}
	if t.Kind == ObjectKind {
		return p, t
	}
	return nil, nil
}

// Slot returns the variable's slot at which p starts, with dynamic steps taken as zero.
// It stops at an object. inRange is false if a constant step is out of its array's bounds.
func (p *Path) Slot() (slot int, inRange bool) {
	t := p.Var.Type
	inRange = true
	for _, x := range p.Index {
		if t.Kind == ObjectKind {
			break
		}
		if x.Offset < 0 || t.Len > 0 && x.Offset >= t.Len {
			inRange = false
		}
		var first int
		t, first = t.Step(x.Offset)
		slot += first
	}
	return slot, inRange
}

// Equal reports whether two paths, which may be nil, are spelled the same.
func (p *Path) Equal(q *Path) bool {
	if p == q || p == nil || q == nil {
		return p == q
	}
	return p.Var == q.Var && p.File == q.File && p.Notes == q.Notes &&
		slices.EqualFunc(p.Index, q.Index, func(a, b Index) bool { return a.Offset == b.Offset && a.Dynamic.Equal(b.Dynamic) })
}

// MapIndices returns p with each dynamic index replaced by f's result, or p itself if none changes.
// An index that becomes a defined literal moves into the step's offset.
func (p *Path) MapIndices(f func(Operand) Operand) *Path {
	q := p
	for i, x := range p.Index {
		if x.IsConst() {
			continue
		}
		o := f(x.Dynamic)
		if o == x.Dynamic {
			continue
		}
		if q == p {
			q = p.With()
		}
		q.Index[i] = IndexOf(o)
		q.Index[i].Offset += x.Offset
	}
	return q
}

// IndexOf returns the step for an integer operand, which is constant if the operand is.
func IndexOf(o Operand) Index {
	if o.Const != nil && !o.IsUndef(0) {
		return Index{Offset: int(int32(Encode(I32, o.Float(0))))}
	}
	return Index{Dynamic: o}
}

// RegisterFile is a kind of register of either back end. Zero is none.
type RegisterFile uint8

const (
	firstSM1File  RegisterFile = 1
	firstSM4File  RegisterFile = 64
	firstFXLCFile RegisterFile = 192
)

// RegisterFileInfo is a row of the register table.
type RegisterFileInfo struct {
	// Name is unique within a back end, and ends in no digit. A constant first index is glued to it.
	Name string
	// Bracketed files spell their first index in brackets when there are several: v[1][2].
	Bracketed bool
	// ReadOnly registers never change while a shader runs.
	ReadOnly bool
	// Shared registers are memory that other invocations see.
	Shared bool
}

// Info returns the file's row.
func (f RegisterFile) Info() *RegisterFileInfo {
	if f >= firstFXLCFile {
		return &fxlcFiles[f-firstFXLCFile]
	}
	if f >= firstSM4File {
		return &sm4Files[f-firstSM4File]
	}
	return &sm1Files[f-firstSM1File]
}

// RegisterFileNamed finds a register file of a target's back end.
func RegisterFileNamed(t Target, name string) (RegisterFile, bool) {
	first, files := firstSM4File, sm4Files[:]
	if t.Stage == Expression {
		first, files = firstFXLCFile, fxlcFiles[:]
	} else if t.IsSM1() {
		first, files = firstSM1File, sm1Files[:]
	}
	for i := range files {
		if files[i].Name == name && name != "" {
			return first + RegisterFile(i), true
		}
	}
	return 0, false
}

// RegisterNotes is the record of a register operand, written in braces after it.
type RegisterNotes struct {
	SM1Notes
	SM4Notes
}
