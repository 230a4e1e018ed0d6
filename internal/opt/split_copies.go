package opt

import (
	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/edit"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// An array of more slots than this is copied by a loop, where the profile can index it.
const maxSplitSlots = 128

// splitCopies breaks copies into a load and a store for each stored vector. Objects keep a copy each.
//
//	before              after
//	copy $b, $a         %0 = load f32x4 $a.color
//	                    store $b.color, %0
//	                    copy $b.map, $a.map
func splitCopies(c *pass.Context, f *ir.Func) {
	for in := range f.Body.Walk() {
		if in.Op != ir.Copy || in.Args[0].Path.Type().Kind == ir.ObjectKind {
			continue
		}
		c.Did(in, "split a copy")
		s := splitter{c: c, copied: in}
		s.split(ir.Before(in), in.Args[0].Path, in.Args[1].Path, in.Args[0].Path.Type())
		s.flush(ir.Before(in))
		in.Remove()
	}
}

type splitter struct {
	c      *pass.Context
	copied *ir.Instr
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
		dst.Var.Storage != ir.Output && src.Var.Storage != ir.Input:
		s.loop(b, dst, src, t)
	default:
		for i := 0; i < max(t.Len, len(t.Fields)) && t.Slots() > 0 && !s.c.Failed(); i++ {
			inner, _ := t.Step(i)
			s.split(b, dst.At(i), src.At(i), inner)
		}
	}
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
