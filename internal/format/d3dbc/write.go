package d3dbc

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/format/wire"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/sm1info"
)

// Write encodes a unit at level registers. It refuses only what has no encoding: see [Validate].
// The error is a *diag.Message.
func Write(u *ir.Unit) (_ []byte, err error) {
	defer diag.Catch(&err)
	code, _ := newProgram(u).encode()
	return code, nil
}

// encode returns the bytecode, and where each instruction starts in it.
func (p *program) encode() (code []byte, offsets []int) {
	comments := p.comments()
	w := writer{program: p, Writer: wire.Writer{Data: make([]byte, 0, 1024+20*len(p.code))}}
	w.Words(versionToken(p.Target))
	offsets = make([]int, len(p.code))
	for i := 0; ; i++ {
		for ; len(comments) > 0 && comments[0].At == i; comments = comments[1:] {
			WriteComment(&w.Writer, comments[0].Data)
		}
		if i == len(p.code) {
			w.Words(endToken)
			return w.Data, offsets
		}
		offsets[i] = len(w.Data)
		w.instruction(&p.code[i])
	}
}

// WriteComment adds a comment token and its data, which is a whole number of words.
func WriteComment(w *wire.Writer, data []byte) {
	w.Words(uint32(len(data)/4)<<16 | commentOpcode)
	w.Bytes(data...)
}

// comments lists the comments in order, the constant table among them.
func (p *program) comments() []sm1info.Comment {
	info := sm1info.Of(p.unit)
	if info == nil {
		return nil
	}
	list := info.Comments
	if info.Table != nil {
		table := WriteTable(info.Table, versionToken(p.Target), p.String(), p.unit.Pos)
		n := 0
		for n < len(list) && list[n].First {
			n++
		}
		list = slices.Insert(slices.Clone(list), n, sm1info.Comment{Data: table})
	}
	at := 0
	for _, c := range list {
		if c.At < at || c.At > len(p.code) || len(c.Data)%4 != 0 || len(c.Data) > 4*maxCommentWords {
			diag.Abortf(p.unit.Pos, "comments must be in order, within the code, and at most %d whole words long", maxCommentWords)
		}
		at = c.At
	}
	return list
}

type writer struct {
	*program
	wire.Writer
}

func (w *writer) instruction(in *instruction) {
	start, a := w.Words(0), in.attrs
	if in.Op == ir.SM1Dcl {
		dim := uint32(dimCode(a.Dim))
		w.Words(operandBit | uint32(max(a.Usage, 1)-1) | uint32(a.UsageIndex)<<usageIndexShift | dim<<dimShift)
	}
	sources := in.sources
	if in.dst.exists() {
		w.destination(in, in.dst)
	} else if in.Op == ir.SM1TexKill {
		w.destination(in, sources[0])
		sources = nil
	}
	if in.predicate.exists() {
		w.source(in.predicate)
	}
	for _, r := range sources {
		w.source(r)
	}
	w.Words(in.literal...)
	token := uint32(in.Op - first)
	if in.Op == ir.SM1Phase {
		token = phaseOpcode
	}
	token |= (uint32(a.Compare) | wire.Flag(a.Project, controlProject) | wire.Flag(a.Bias, controlBias)) << controlShift
	token |= wire.Flag(in.predicate.exists(), predicatedBit) | wire.Flag(a.CoIssue, coIssueBit)
	token |= wire.Flag(w.Major > 1, ((w.Len()-start)/4-1)<<lengthShift)
	w.Set(start, token)
}

func (w *writer) destination(in *instruction, r register) {
	w.Words(r.token() | r.precisionBits() | uint32(r.mask)<<laneShift | uint32(in.attrs.Shift&15)<<modifierShift |
		wire.Flag(in.Saturate, saturateBit) | wire.Flag(in.attrs.Partial, partialBit) | wire.Flag(in.attrs.AtCentroid, centroidBit))
	w.relative(r.address)
}

func (w *writer) source(r register) {
	modifier := uint32(modifierCode(r))
	w.Words(r.token() | r.precisionBits() | swizzleBits(r.swizzle)<<laneShift | modifier<<modifierShift)
	w.relative(r.address)
}

// relative writes the index register, which vs_1_1 leaves implicit.
func (w *writer) relative(a address) {
	if a.relative == 0 || w.Major == 1 {
		return
	}
	lanes := ir.Identity(4)
	if a.relative == ir.SM1Address {
		lane := int(a.lane)
		lanes = ir.Pick(lane, lane, lane, lane)
	}
	w.Words(address{file: a.relative}.token() | swizzleBits(lanes)<<laneShift)
}
