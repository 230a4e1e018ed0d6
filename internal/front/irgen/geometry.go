package irgen

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/front/intrinsic"
	"github.com/hlslpipe/hlslpipe/internal/front/sema"
	"github.com/hlslpipe/hlslpipe/internal/front/types"
	"github.com/hlslpipe/hlslpipe/ir"
)

// streamIn returns the stream that t is, or that is all that it holds, or else nil. A variable of
// such a type is another name for the output.
func streamIn(t *types.Type) *types.Type {
	if t.HasObjects() && t.Components() == 1 {
		for leaf := range t.Leaves {
			if leaf.Kind == types.Stream {
				return leaf
			}
		}
	}
	return nil
}

func isStream(v *sema.Var) bool { return streamIn(v.Type) != nil }

// stream is an output stream. Like fxc, the unit declares it only as far as it is used.
type stream struct {
	*ir.Var
	isAppended, isCut bool
}

func (u *unit) addStream(param *sema.Var) *ir.Var {
	t := streamIn(param.Type)
	v := &ir.Var{Name: param.Name, Storage: ir.Output, Type: t.IR(), Pos: param.Pos}
	v.Primitive, v.Stream = t.Primitive, len(u.streams)
	u.streams = append(u.streams, &stream{Var: v})
	return v
}

func (f *function) streamMethod(e *sema.Builtin) {
	v := f.value(e.Args[0]).path.Var
	if v.Storage != ir.Output {
		f.Errorf(diag.BadGeometry, e.Pos, "a stream must be a parameter of the geometry shader")
		return
	}
	s, op := f.streams[v.Stream], ir.Cut
	if e.Sig.Stream == intrinsic.AppendVertex {
		vertex := f.value(e.Args[1])
		f.b.Pos = e.Pos
		f.store(storedAt(v.Path(), vertex.Type), vertex)
		s.isAppended, op = true, ir.Emit
	} else {
		s.isCut, f.b.Pos = true, e.Pos
	}
	if in := f.b.Do(op); v.Stream != 0 {
		in.Attrs = &ir.Attrs{Stream: v.Stream}
	}
}

func (u *unit) declareStreams() {
	used := slices.DeleteFunc(slices.Clone(u.streams), func(s *stream) bool { return !s.isAppended && !s.isCut })
	limit := ir.MaxStreams
	if u.Target.Major < 5 {
		limit = 1
	}
	for _, s := range used {
		if !s.isAppended {
			s.Type = ir.StructOf("", nil)
		}
		switch u.Vars = append(u.Vars, s.Var); {
		case s.Stream >= limit:
			u.Errorf(diag.TooManyStreams, s.Pos, "%v can only emit to %d stream(s)", u.Target, limit)
		case len(used) > 1 && s.Primitive != ir.Point:
			u.Errorf(diag.StreamsNotPoints, s.Pos, "when multiple GS output streams are used they must be pointlists")
		case s.Type.HasObjects() || lacksSemantic(s.Type):
			u.Errorf(diag.OutputLacksSemantic, s.Pos, "structure being emitted has elements with no semantic defined")
		}
	}
}
