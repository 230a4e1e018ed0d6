package d3dbc

import (
	"encoding/binary"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/sm1info"
)

// Write encodes a unit at level registers. It refuses only what has no encoding: see [Validate].
// The error is a *diag.Message.
func Write(u *ir.Unit) ([]byte, error) {
	p, err := newProgram(u)
	if err != nil {
		return nil, err
	}
	code, _, err := p.encode()
	if err != nil {
		return nil, err
	}
	return code, nil
}

// encode returns the bytecode, and where each instruction starts in it.
func (p *program) encode() (code []byte, offsets []int, err *diag.Message) {
	comments, err := p.comments()
	if err != nil {
		return nil, nil, err
	}
	w := writer{program: p, out: make([]byte, 0, 1024+20*len(p.code))}
	w.put(versionToken(p.Target))
	offsets = make([]int, len(p.code))
	for i := 0; ; i++ {
		for ; len(comments) > 0 && comments[0].At == i; comments = comments[1:] {
			w.out = AppendComment(w.out, comments[0].Data)
		}
		if i == len(p.code) {
			w.put(endToken)
			return w.out, offsets, nil
		}
		offsets[i] = len(w.out)
		w.instruction(&p.code[i])
	}
}

// AppendComment appends a comment token and its data, which is a whole number of words.
func AppendComment(out, data []byte) []byte {
	return append(binary.LittleEndian.AppendUint32(out, uint32(len(data)/4)<<16|commentOpcode), data...)
}

// comments lists the comments in order, the constant table among them.
func (p *program) comments() ([]sm1info.Comment, *diag.Message) {
	info := sm1info.Of(p.unit)
	if info == nil {
		return nil, nil
	}
	list := info.Comments
	if info.Table != nil {
		table, err := WriteTable(info.Table, versionToken(p.Target), p.String())
		if err != nil {
			return nil, diag.Errorf(diag.NoCode, p.unit.Pos, "%v", err)
		}
		n := 0
		for n < len(list) && list[n].First {
			n++
		}
		list = append(append(list[:n:n], sm1info.Comment{Data: table}), list[n:]...)
	}
	at := 0
	for _, c := range list {
		if c.At < at || c.At > len(p.code) || len(c.Data)%4 != 0 || len(c.Data) > 4*maxCommentWords {
			return nil, diag.Errorf(diag.NoCode, p.unit.Pos, "comments must be in order, within the code, and at most %d whole words long", maxCommentWords)
		}
		at = c.At
	}
	return list, nil
}

type writer struct {
	*program
	out []byte
}

func (w *writer) put(token uint32) { w.out = binary.LittleEndian.AppendUint32(w.out, token) }

func (w *writer) instruction(in *instruction) {
	start, a := len(w.out), in.attrs
	w.put(0)
	if in.Op == ir.SM1Dcl {
		dim, _ := dimCode(a.Dim)
		w.put(operandBit | uint32(max(a.Usage, 1)-1) | uint32(a.UsageIndex)<<usageIndexShift | dim<<dimShift)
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
	for _, bits := range in.literal {
		w.put(bits)
	}
	token := uint32(in.Op - first)
	if in.Op == ir.SM1Phase {
		token = phaseOpcode
	}
	token |= (uint32(a.Compare) | bitIf(a.Project, controlProject) | bitIf(a.Bias, controlBias)) << controlShift
	token |= bitIf(in.predicate.exists(), predicatedBit) | bitIf(a.CoIssue, coIssueBit)
	token |= bitIf(w.Major > 1, uint32((len(w.out)-start)/4-1)<<lengthShift)
	binary.LittleEndian.PutUint32(w.out[start:], token)
}

func (w *writer) destination(in *instruction, r register) {
	w.put(r.token() | r.precisionBits() | uint32(r.mask)<<laneShift | uint32(in.attrs.Shift&15)<<modifierShift |
		bitIf(in.Saturate, saturateBit) | bitIf(in.attrs.Partial, partialBit) | bitIf(in.attrs.AtCentroid, centroidBit))
	w.relative(r.address)
}

func (w *writer) source(r register) {
	modifier, _ := modifierCode(r)
	w.put(r.token() | r.precisionBits() | swizzleBits(r.swizzle)<<laneShift | modifier<<modifierShift)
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
	w.put(address{file: a.relative}.token() | swizzleBits(lanes)<<laneShift)
}
