package dxbc

import (
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/format/rootsig"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/rootinfo"
)

var visibilities = [...]rootinfo.Visibility{ir.Vertex: rootinfo.Vertex, ir.Pixel: rootinfo.Pixel, ir.Geometry: rootinfo.Geometry,
	ir.Hull: rootinfo.Hull, ir.Domain: rootinfo.Domain, ir.Compute: rootinfo.All}

// VerifyRootSignature checks that the contents of an RTS0 chunk supply all that a shader binds.
func VerifyRootSignature(shader *ir.Unit, rts0 []byte) (err error) {
	defer diag.Catch(&err)
	checkEncodable(shader)
	return verifyBindings(rootsig.Decode(rts0), shader)
}

func verifyBindings(s *rootinfo.Signature, u *ir.Unit) error {
	if u.Target.Stage == ir.RootSignature {
		return nil
	}
	var bindings []rootsig.Binding
	for in := range u.Entry().Body.All() {
		if !declaresBinding(in.Op) {
			continue
		}
		o := in.Args[0]
		name := o.Path.File.Info().Name
		r := rootsig.Registers{Letter: name[len(name)-1], Space: in.Attr().Space, First: index(o, 0), Last: index(o, 0)}
		if u.Target.HasRanges() {
			r.First, r.Last = index(o, 1), index(o, 2)
		}
		typed := in.Op == ir.SM4DclResource || in.Op == ir.SM4DclUAVTyped
		bindings = append(bindings, rootsig.Binding{Registers: r, NeedsTable: typed || in.Attr().Counter, Pos: posOf(in, u)})
	}
	return rootsig.Verify(s, visibilities[u.Target.Stage], bindings)
}
