package lower

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/cblayout"
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/sm4/signature"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

func (l *function) declareShared(b *ir.Builder) {
	limit, total := target.SharedBytes(l.Unit.Target), 0
	if l.Unit.Target.Model() < 50 {
		l.checkThreadElements(limit)
	}
	for n, v := range l.shared {
		register, shape := ir.Register(ir.SM4Shared, n).Whole(), l.tight.Of(v.Type)
		switch {
		case v.Type.Kind == ir.ArrayKind:
			b.Do(ir.SM4DclTGSMStructured, register, number(shape.Stride), number(v.Type.Len))
		case l.hasRawSharedMemory():
			b.Do(ir.SM4DclTGSMRaw, register, number(shape.Size))
		default:
			b.Do(ir.SM4DclTGSMStructured, register, number(shape.Size), number(1))
		}
		total += shape.Size
	}
	if total > limit {
		l.Errorf(diag.SharedTooLarge, l.shared[len(l.shared)-1].Pos, "The total amount of group shared memory (%d bytes) exceeds the %v limit of %d bytes", total, l.Unit.Target, limit)
	}
	if threads := l.Unit.Stage.Threads; l.Unit.Target.Stage == ir.Compute {
		b.Do(ir.SM4DclThreadGroup, number(threads[0]), number(threads[1]), number(threads[2]))
	}
}

// checkThreadElements holds shader model 4 to one shared array, with a small element for each thread.
func (l *function) checkThreadElements(limit int) {
	if len(l.shared) == 0 {
		return
	}
	size := l.Unit.Stage.Threads
	v, threads := l.shared[0], max(size[0]*size[1]*size[2], 1)
	largest := min(target.SM4ThreadElement, limit/threads/cblayout.Register*cblayout.Register)
	switch stride := l.tight.Of(v.Type).Stride; {
	case len(l.shared) > 1:
		l.Errorf(diag.SeveralShared, l.shared[1].Pos, "%v can only have a single group shared data item", l.Unit.Target)
	case v.Type.Kind == ir.ArrayKind && v.Type.Len != threads:
		l.Errorf(diag.SharedCountDiffers, v.Pos, "group shared data for %v must have as many elements (%d) as the group has threads (%d)",
			l.Unit.Target, v.Type.Len, threads)
	case stride > largest:
		l.Errorf(diag.SharedElementTooLarge, v.Pos, "group shared data for %v must have an element size (%d) of at most %d bytes with %d threads",
			l.Unit.Target, stride, largest, threads)
	}
}

// useOwnElement addresses a store to shared memory as shader model 4 demands: by the register with the
// thread's number, and a literal offset. diagnose has seen to it that the source's index is that number,
// but within "if (thread == 0)", say, it has since become a literal.
func (l *function) useOwnElement(b *ir.Builder, c *bufferCell) {
	if len(c.bytes.terms) > 0 {
		l.Errorf(diag.IndexNotLiteral, b.Pos, "on %v, an index within the groupshared element that is written must be a literal", l.Unit.Target)
	}
	if !slices.ContainsFunc(l.ports.list, func(p *port) bool { return p.file == ir.SM4ThreadIndex && p.lanes != 0 }) {
		e := &signature.Element{File: ir.SM4ThreadIndex}
		e.Register, e.Type, e.Row = -1, ir.U32, e
		l.ports.list = append(l.ports.list, &port{Element: e, file: e.File, lanes: 1})
	}
	c.element = b.Emit(ir.Load, ir.U32.X(1), ir.Register(ir.SM4ThreadIndex).Lanes(ir.Pick(0)))
}
