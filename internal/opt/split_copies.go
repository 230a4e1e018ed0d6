package opt

import (
	"sync"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/edit"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// An array of more slots than this is copied by a loop, where the profile can index it and
// it would not become values anyway.
const maxSplitSlots = 128

// splitCopies breaks copies into a load and a store for each stored vector. Objects keep a copy each.
//
//	before              after
//	copy $b, $a         %0 = load f32x4 $a.color
//	                    store $b.color, %0
//	                    copy $b.map, $a.map
func splitCopies(c *pass.Context, f *ir.Func) {
	inMemory := sync.OnceValue(func() map[*ir.Var]bool { return staysInMemory(f) })
	for in := range f.Body.Walk() {
		if in.Op != ir.Copy || in.Args[0].Path.Type().Kind == ir.ObjectKind {
			continue
		}
		c.Did(in, "split a copy")
		s := splitter{c: c, copied: in, inMemory: inMemory}
		s.split(ir.Before(in), in.Args[0].Path, in.Args[1].Path, in.Args[0].Path.Type())
		s.flush(ir.Before(in))
		in.Remove()
	}
}

type splitter struct {
	c        *pass.Context
	copied   *ir.Instr
	inMemory func() map[*ir.Var]bool
	// Stores to shared memory wait for all loads, so that neighbouring loads can merge.
	waiting []waitingStore
}

type waitingStore struct {
	to    *ir.Path
	value ir.Operand
}

func (s *splitter) split(b *ir.Builder, dst, src *ir.Path, t *ir.Type) {
	switch {
	case s.c.Failed():
	case b.Block.Func.NumInstrs() > edit.MaxInstrs:
		s.c.Errorf(diag.NoCode, b.Pos, "this copy grows the shader past the limit of %d instructions", edit.MaxInstrs)
	case t.Kind == ir.ObjectKind:
		b.Copy(dst, src)
	case t.IsValue() && analysis.MemoryOf(s.copied, dst) == analysis.Shared:
		s.waiting = append(s.waiting, waitingStore{dst, b.Load(src)})
	case t.IsValue():
		b.Store(dst, b.Load(src))
	case t.Kind == ir.ArrayKind && t.Slots() > maxSplitSlots && t.Len > 1 && !t.HasObjects() && s.c.Profile.IndexedTemps &&
		dst.Var.Storage != ir.Output && src.Var.Storage != ir.Input && !s.becomesValues(dst.Var):
		s.loop(b, dst, src, t)
	default:
		for i := 0; i < max(t.Len, len(t.Fields)) && t.Slots() > 0 && !s.c.Failed(); i++ {
			inner, _ := t.Step(i)
			s.split(b, dst.At(i), src.At(i), inner)
		}
	}
}

// becomesValues reports whether copy-prop can take v apart, at a cost that leaves room for the rest of the shader.
func (s *splitter) becomesValues(v *ir.Var) bool {
	const budget = edit.MaxInstrs / 8
	return s.copied.Parent.Func.NumInstrs()+2*v.Type.Slots() < budget && !s.inMemory()[v]
}

// staysInMemory finds the variables that are not private or have a dynamic index, and those that
// are copied to such a variable.
func staysInMemory(f *ir.Func) map[*ir.Var]bool {
	found, sources := map[*ir.Var]bool{}, map[*ir.Var][]*ir.Var{}
	var work []*ir.Var
	for in := range f.Body.Walk() {
		if in.Op == ir.Copy {
			dst := in.Args[0].Path.Var
			sources[dst] = append(sources[dst], in.Args[1].Path.Var)
		}
		for _, o := range in.Args {
			if o.Path != nil && (!o.Path.IsConst() || !analysis.IsPrivate(o.Path)) {
				work = append(work, o.Path.Var)
			}
		}
	}
	for i := 0; i < len(work); i++ { // the list grows meanwhile
		if v := work[i]; !found[v] {
			found[v] = true
			work = append(work, sources[v]...)
		}
	}
	return found
}

func (s *splitter) flush(b *ir.Builder) {
	for _, w := range s.waiting {
		b.Store(w.to, w.value)
	}
	s.waiting = s.waiting[:0]
}

func (s *splitter) loop(b *ir.Builder, dst, src *ir.Path, t *ir.Type) {
	s.flush(b)
	index := ir.I32.X(1)
	loop := b.Loop(ir.Number(index, 0))
	loop.Attrs = &ir.Attrs{Hint: ir.HintLoop}
	body := ir.AtEnd(loop.Blocks[0], b.Pos)
	i := body.Block.Params[0].Use()
	edit.JumpIf(body, body.Op(ir.Ge, i, ir.Number(index, float64(t.Len))), ir.Break)
	s.split(body, dst.With(ir.IndexOf(i)), src.With(ir.IndexOf(i)), t.Elem)
	s.flush(body)
	body.Do(ir.Continue, body.Op(ir.Add, i, ir.Number(index, 1)))
}
