package dxbc

import (
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/format/rootsig"
	"github.com/hlslpipe/hlslpipe/internal/format/wire"
	"github.com/hlslpipe/hlslpipe/ir"
)

const rootSignature10 = "rootsig_1_0"

var visibilities = [...]rootsig.Visibility{ir.Vertex: rootsig.Vertex, ir.Pixel: rootsig.Pixel, ir.Geometry: rootsig.Geometry,
	ir.Hull: rootsig.Hull, ir.Domain: rootsig.Domain, ir.Compute: rootsig.All}

func hasRootSignature(u *ir.Unit) bool {
	return u.Stage.RootSignature != "" || u.Target.Stage == ir.RootSignature
}

func rootSignatureOf(u *ir.Unit) (*rootsig.Signature, error) {
	version := u.Options.RootSignatureVersion
	if u.Target.Stage == ir.RootSignature {
		version = u.Target.String()
	}
	return rootsig.Parse(u.Stage.RootSignature, version == rootSignature10, unitPos(u))
}

func decodeRootSignature(in *wire.Reader, u *ir.Unit) {
	s := diag.Must(rootsig.Decode(in.Data))
	u.Stage.RootSignature = s.String()
	switch standsAlone := u.Target.Stage == ir.RootSignature; {
	case standsAlone && !s.Version10:
		u.Target.Minor = 1
	case !standsAlone && s.Version10:
		u.Options.RootSignatureVersion = rootSignature10
	}
}

// VerifyRootSignature checks that the contents of an RTS0 chunk supply all that a shader binds.
func VerifyRootSignature(shader *ir.Module, rts0 []byte) error {
	if err := checkEncodable(shader); err != nil {
		return err
	}
	s, err := rootsig.Decode(rts0)
	if err != nil {
		return err
	}
	return verifyBindings(s, shader.Units[0])
}

func verifyBindings(s *rootsig.Signature, u *ir.Unit) error {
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
	return s.Verify(visibilities[u.Target.Stage], bindings)
}
