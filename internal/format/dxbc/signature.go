package dxbc

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/format/wire"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/sm4info"
)

// signatureKind is which of a shader's three signatures a chunk holds.
type signatureKind uint8

const (
	inputSignature signatureKind = iota
	outputSignature
	patchSignature
)

// signatureLayout is a row of the signature chunks' table.
type signatureLayout struct {
	tag                string
	kind               signatureKind
	streams, precision bool
}

var signatureLayouts = [...]signatureLayout{
	{"ISGN", inputSignature, false, false},
	{"ISG1", inputSignature, true, true},
	{"OSGN", outputSignature, false, false},
	{"OSG5", outputSignature, true, false},
	{"OSG1", outputSignature, true, true},
	{"PCSG", patchSignature, false, false},
	{"PSG1", patchSignature, true, true},
}

var componentTypes = [...]ir.Scalar{ir.NoScalar, ir.U32, ir.I32, ir.F32}

const allLanes ir.Mask = 1<<ir.MaxLanes - 1

func signatureLayoutOf(tag string) (signatureLayout, bool) {
	for _, l := range signatureLayouts {
		if l.tag == tag {
			return l, true
		}
	}
	return signatureLayout{}, false
}

func (k signatureKind) of(info *sm4info.Info) *[]sm4info.Element {
	return [...]*[]sm4info.Element{&info.Inputs, &info.Outputs, &info.PatchConstants}[k]
}

func (k signatureKind) isWritten(t ir.Target) bool {
	return k == outputSignature || k == patchSignature && t.Stage == ir.Hull
}

// hasReducedElements reports whether a signature has an element of minimum precision.
func hasReducedElements(info *sm4info.Info) bool {
	all := slices.Concat(info.Inputs, info.Outputs, info.PatchConstants)
	return slices.ContainsFunc(all, func(e sm4info.Element) bool { return e.Type != e.Type.Full() })
}

// layout picks the chunk that fxc would.
func (k signatureKind) layout(u *ir.Unit) signatureLayout {
	info := sm4info.Of(u)
	precision := info.Features.MinimumPrecision || hasReducedElements(info)
	want := signatureLayout{kind: k, precision: precision}
	want.streams = precision || k == outputSignature && u.Target.Stage == ir.Geometry && u.Target.Major >= 5
	for _, l := range signatureLayouts {
		if want.tag = l.tag; l == want {
			break
		}
	}
	return want
}

func (l signatureLayout) rowSize() uint32 {
	return 24 + wire.Flag(l.streams, 4) + wire.Flag(l.precision, 4)
}

// stored converts between used lanes and what the chunk has: of an output, the lanes never written.
func (l signatureLayout) stored(used ir.Mask, t ir.Target) ir.Mask {
	if l.kind.isWritten(t) {
		return allLanes &^ used
	}
	return allLanes & used
}

func (l signatureLayout) encode(u *ir.Unit) []byte {
	elements := *l.kind.of(sm4info.Of(u))
	var o wire.Writer
	o.Words(uint32(len(elements)), 8)
	at := o.Reserve(len(elements), l.rowSize())
	for _, e := range elements {
		masks := uint32(e.Mask) | uint32(l.stored(e.Used, u.Target))<<8
		row := []uint32{e.Stream, o.Text(e.Semantic), e.Index, uint32(e.SystemValue), code(componentTypes[:], e.Type.Full()),
			uint32(e.Register), masks, code(precisions[:], e.Type)}
		if !l.streams {
			row = row[1:]
		}
		o.Set(at, row[:l.rowSize()/4]...)
		at += l.rowSize()
	}
	o.Align()
	return o.Data
}

func (l signatureLayout) decode(in *wire.Reader, u *ir.Unit) {
	header := in.Record(0, 8)
	count, at := header.Word(), header.Word()
	*l.kind.of(sm4info.Of(u)) = wire.Table(in, at, count, l.rowSize(), func(f *wire.Fields) (e sm4info.Element) {
		if l.streams {
			e.Stream = f.Word()
		}
		e.Semantic, e.Index, e.SystemValue = in.Text(f.Word()), f.Word(), sm4info.SystemValue(f.Word())
		e.Type, e.Register = meaning(componentTypes[:], f.Word()), int32(f.Word())
		e.Mask, e.Used, _ = ir.Mask(f.Byte())&allLanes, l.stored(ir.Mask(f.Byte()), u.Target), f.Half()
		if reduced := meaning(precisions[:], f.Word()); reduced != ir.NoScalar {
			e.Type = reduced
		}
		return e
	})
}
