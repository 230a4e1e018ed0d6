package dxbc

import (
	"cmp"
	"math"
	"reflect"
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/format/rootsig"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/sm1info"
	"github.com/hlslpipe/hlslpipe/ir/sm4info"
)

func posOf(in *ir.Instr, u *ir.Unit) ir.Pos { return cmp.Or(in.Pos, u.EntryPos()) }

// checker aborts at the first fault of a unit, with a message at the current instruction, if any.
type checker struct {
	unit   *ir.Unit
	target ir.Target
	in     *ir.Instr
}

func (c *checker) fail(format string, args ...any) { c.failAs(diag.NoCode, format, args...) }

func (c *checker) failAs(code diag.Code, format string, args ...any) {
	if c.in == nil {
		diag.Abort(diag.Errorf(code, cmp.Or(c.unit.Pos, c.unit.EntryPos()), format, args...))
	}
	diag.Abort(diag.Errorf(code, posOf(c.in, c.unit), mnemonic(c.in.Op)+": "+format, args...))
}

// each visits the instructions, and leaves none current.
func (c *checker) each(visit func(*ir.Instr)) {
	for c.in = c.unit.Entry().Body.First(); c.in != nil; c.in = c.in.Next() {
		visit(c.in)
	}
}

// checkEncodable aborts unless the format can hold a unit, with nothing lost.
func checkEncodable(u *ir.Unit) {
	c := checker{unit: u, target: u.Target}
	c.units()
	if sm4info.Of(u) != nil {
		c.records(sm4info.Of(u))
	}
	if u.Target.Stage != ir.RootSignature {
		c.each(c.shape)
	}
}

func (c *checker) units() {
	u, t := c.unit, c.target
	switch {
	case u.Stage.RootSignature != "" || (t.Stage == ir.RootSignature && u.RootSignature == nil):
		c.fail("the root signature has not been parsed into its record")
	case u.RootSignature != nil && !rootsig.IsEncodable(u.RootSignature):
		c.fail("a parameter or a range of the root signature has a kind that does not fit its place")
	case t.Stage == ir.RootSignature && t.Major == 1 && t.Minor <= 1:
	case !isProfile(t):
		c.fail("a DXBC container cannot hold %v", t)
	case u.Level != ir.Registers:
		c.fail("the IR is at level %v, and only level registers can be encoded", u.Level)
	case len(u.Funcs) != 1 || u.Entry() == nil:
		c.fail("there must be an entry function, and no other")
	case sm4info.Of(u) == nil:
		c.fail("the unit has no dxbc record, which gives its signatures")
	case t.IsLevel9() && (u.Half == nil || sm1info.Of(u.Half) == nil || sm1info.Of(u.Half).Level9 == nil):
		c.fail("%v needs its Direct3D 9 half as a second unit, with a level9 record", t)
	case u.Half != nil:
		const maxMappings = 1024 // keeps the offsets of their tables within 16 bits
		m := sm1info.Of(u.Half).Level9
		if max(len(m.Constants), len(m.Loops), len(m.Bools), len(m.Samplers), len(m.Runtime)) > maxMappings {
			c.fail("a level-9 table has more than %d rows", maxMappings)
		}
	}
}

func (c *checker) records(info *sm4info.Info) {
	if len(info.Chunks) > maxChunks {
		c.fail("there are %d chunks; the limit is %d", len(info.Chunks), maxChunks)
	}
	for _, chunk := range info.Chunks {
		if len(chunk.Tag) != tagSize {
			c.fail("the tag %q does not have %d bytes", chunk.Tag, tagSize)
		}
	}
	for _, m := range info.Miscounts {
		if m.Word < 0 || m.Word >= statLength(c.target) {
			c.fail("the statistics have no word %d", m.Word)
		}
	}
	if info.Classes != nil {
		for i, s := range info.Classes.Slots {
			if len(s.Types) != len(s.Tables) {
				c.fail("interface slot %d has %d classes but %d tables", i, len(s.Types), len(s.Tables))
			}
		}
	}
	if info.Reflection != nil {
		c.defaults(info.Reflection.Buffers)
	}
}

func (c *checker) defaults(buffers []sm4info.Buffer) {
	for _, b := range buffers {
		for i := range b.Variables {
			if v := &b.Variables[i]; len(v.Default) != 0 && len(v.Default) != int(v.Size/4) {
				c.fail("the default value of %q has %d words, but its size is %d bytes", v.Name, len(v.Default), v.Size)
			}
		}
	}
}

func (c *checker) shape(in *ir.Instr) {
	if !isSM4(in.Op) {
		c.fail("this is no op of %v", c.target)
	}
	list := operandsOf(in.Op, c.target)
	if n, repeats := list.count(); len(in.Args) < n || len(in.Args) > n && !repeats {
		c.fail("expected %d operands, found %d", n, len(in.Args))
	}
	for i, o := range in.Args {
		if fault := c.operandFault(o, list.at(i), 0); fault != "" {
			c.fail("operand %d %s", i+1, fault)
		}
	}
	switch {
	case in.Saturate && (in.Op.Is(ir.Declaration) || in.Op.Info().Dsts == 0):
		c.fail("the op cannot saturate")
	case in.Op == ir.SM4DclInterface && max(uint32(len(in.Args)), index(in.Args[0], 1)) > math.MaxUint16:
		c.fail("the interface has too many elements or tables")
	case isPointCount(in.Op) && word(in.Args[0]) > target.SM4ControlPoints:
		c.fail("a patch has at most %d control points", target.SM4ControlPoints)
	case in.Op == ir.SM4CustomData && (word(in.Args[0]) == constantsClass || word(in.Args[0]) == messageClass):
		c.fail("class %d has an op of its own", word(in.Args[0]))
	case in.Attrs != nil:
		if key := differingKey(*in.Attrs, c.encodedAttrs(in)); key != "" {
			c.fail("the op takes no %s, or none of this value", key)
		}
	}
}

func isPointCount(op ir.Op) bool {
	return op == ir.SM4DclInputControlPointCount || op == ir.SM4DclOutputControlPointCount
}

// operandFault says what keeps an operand from being encoded, if anything.
func (c *checker) operandFault(o ir.Operand, k kind, depth int) string {
	isData := k.in(source, scalarSource)
	switch {
	case o.Mod&ir.NotMod != 0, o.Mod != 0 && !isData && k != interpolant:
		return "cannot have this modifier"
	case k == number || k == row:
		return numberFault(o, k)
	case o.Const == nil:
		return c.registerFault(o, k, depth)
	case !isData || depth > 0:
		return "cannot be a literal"
	case o.Const.Scalar == ir.F64 && o.Len() > 2:
		return "has more than two doubles"
	case o.Const.Scalar != ir.F64 && o.Len() != 1 && o.Len() != ir.MaxLanes:
		return "must have one lane or four"
	}
	return ""
}

func numberFault(o ir.Operand, k kind) string {
	switch isWords := o.Const != nil && o.Const.Scalar != ir.F64; {
	case k == number && (!isWords || o.Len() != 1):
		return "must be a number"
	case k == row && (!isWords || o.Len() != ir.MaxLanes):
		return "must be a literal of four lanes"
	}
	return ""
}

func (c *checker) registerFault(o ir.Operand, k kind, depth int) string {
	p := o.Path
	switch {
	case p == nil || !isSM4File(p.File):
		return "must be a register"
	case !k.accepts(p.File):
		return "cannot be in register file " + p.File.Info().Name
	case k.isMasked() && o.Swizzle != o.Swizzle.Mask().Swizzle():
		return "must list its lanes in order, each once"
	case !k.isMasked() && o.Len() > 1 && o.Len() < ir.MaxLanes:
		return "must have one lane or four"
	case fileFormOf(p.File).scalar && o.Swizzle.Mask() > 1:
		return "has only lane x"
	case p.Notes != (ir.RegisterNotes{SM4Notes: p.Notes.SM4Notes}), precisions[code(precisions[:], p.Notes.Precision)] != p.Notes.Precision:
		return "has a note that shader model 4 lacks"
	}
	want := indexCount(p.File, k, c.target)
	if c.in.Op == ir.SM4DclInterface && k == interfaceSlot {
		want++
	}
	if len(p.Index) != want {
		return "must have " + [...]string{"no index", "one index", "two indices", "three indices"}[want]
	}
	return c.indexFault(p, depth)
}

func (c *checker) indexFault(p *ir.Path, depth int) string {
	for _, x := range p.Index {
		switch {
		case int64(x.Offset) < math.MinInt32 || int64(x.Offset) > math.MaxUint32:
			return "has an index that does not fit 32 bits"
		case x.IsConst():
		case c.in.Op.Is(ir.Declaration):
			return "cannot have a dynamic index"
		case depth == maxIndexNesting || x.Dynamic.Len() > 1:
			return "has an index that is nested too deep, or has several lanes"
		default:
			if fault := c.operandFault(x.Dynamic, scalarSource, depth+1); fault != "" {
				return "has an index that " + fault
			}
		}
	}
	return ""
}

// encodedAttrs returns the attributes that survive in bytecode.
func (c *checker) encodedAttrs(in *ir.Instr) ir.Attrs {
	given, kept := in.Attrs, ir.Attrs{Hint: in.Attrs.Hint}
	if in.Op == ir.SM4Message {
		kept.Text, kept.IsError = given.Text, given.IsError
		return kept
	}
	var token bitfields
	token.controls(in.Op, given)
	token.reading = true
	token.controls(in.Op, &kept)
	words := trailer(in.Op, c.target, given, nil, false)
	trailer(in.Op, c.target, &kept, words, true)
	if in.Op.Is(ir.Declaration) {
		return kept
	}
	for what := uint32(extendsOffset); what <= extendsReturns; what++ {
		token = bitfields{word: what}
		token.extension(given)
		token.reading = true
		token.extension(&kept)
	}
	kept.Padding = given.Padding
	kept.ZeroOffset = kept.ZeroOffset && given.ZeroOffset
	return kept
}

// differingKey names the first attribute in which a and b differ, if any.
func differingKey(a, b ir.Attrs) string {
	if a == b {
		return ""
	}
	x, y := reflect.ValueOf(a), reflect.ValueOf(b)
	for _, f := range reflect.VisibleFields(x.Type()) {
		if !f.Anonymous && !x.FieldByIndex(f.Index).Equal(y.FieldByIndex(f.Index)) {
			key, _, _ := strings.Cut(f.Tag.Get("ir"), ",")
			return key
		}
	}
	return "such attribute"
}
