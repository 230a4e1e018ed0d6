package d3dbc

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/format/wire"
	"github.com/hlslpipe/hlslpipe/ir/sm1info"
)

// The constant table is a comment. Its offsets count from the end of the tag.
const (
	tableTag     = "CTAB"
	maxTypeDepth = 64
)

type tableHeader struct{ Size, Creator, Version, Count, Constants, Flags, Profile uint32 }

type tableConstant struct {
	Name                           uint32
	Set, Register, Count, Reserved uint16
	Type, Default                  uint32
}

type tableType struct {
	Class, Base, Rows, Columns, Elements, MemberCount uint16
	Members                                           uint32
}

type tableMember struct{ Name, Type uint32 }

const (
	tableHeaderSize   = 28
	tableConstantSize = 20
)

// isTable reports whether a comment's data is a constant table.
func isTable(comment []byte) bool { return bytes.HasPrefix(comment, []byte(tableTag)) }

// registersOf counts the float registers that a whole value takes.
func registersOf(t *sm1info.Type) int {
	n := t.Rows
	switch t.Class {
	case sm1info.ColumnMatrix:
		n = t.Columns
	case sm1info.Struct:
		n = 0
		for i := range t.Members {
			n += registersOf(&t.Members[i].Type)
		}
	}
	return min(n, math.MaxUint16) * min(t.Elements, math.MaxInt16)
}

// defaultWords returns the length of a constant's default value.
func defaultWords(c *sm1info.Constant) int {
	if c.Set == sm1info.BoolSet {
		return min(c.Type.Rows*c.Type.Columns, math.MaxUint16) * min(c.Type.Elements, math.MaxInt16)
	}
	return 4 * min(registersOf(&c.Type), math.MaxUint16)
}

// reservedField is what fxc leaves in a field that readers ignore: the first register in use, with a flag.
func reservedField(c *sm1info.Constant) uint16 {
	if !c.Reserved {
		return 0
	}
	return uint16((c.Register+c.Skipped)<<2 | 2)
}

// WriteTable encodes a constant table as the data of a comment, in fxc's layout.
// profile stands in where the table names none. It aborts with a message at pos.
func WriteTable(t *sm1info.ConstantTable, version uint32, profile string, pos diag.Pos) []byte {
	w := tableWriter{pos: pos}
	w.Zeros(tableHeaderSize + tableConstantSize*len(t.Constants))
	constants := make([]tableConstant, len(t.Constants))
	for i := range t.Constants {
		constants[i] = w.constant(&t.Constants[i])
	}
	header := tableHeader{
		Size: tableHeaderSize, Version: version, Count: uint32(len(constants)), Flags: t.Flags,
		Profile: w.Text(cmp.Or(t.Profile, profile)), Creator: w.Text(t.Creator),
	}
	if len(constants) > 0 {
		header.Constants = tableHeaderSize
	}
	copy(w.Data, wire.Encode(header, constants))
	if w.Align()/4 >= maxCommentWords {
		diag.Abortf(pos, "the constant table takes %d bytes, and a comment holds %d", w.Len(), 4*maxCommentWords)
	}
	return append([]byte(tableTag), w.Data...)
}

// tableWriter stores equal strings, values and types once.
type tableWriter struct {
	wire.Writer
	pos     diag.Pos
	current *sm1info.Constant
}

// typeKey identifies a type by its record and those of its members, and by which of its copies it is.
type typeKey struct {
	record   tableType
	members  string
	instance int
}

func (w *tableWriter) fail(format string, args ...any) {
	diag.Abortf(w.pos, "constant %q: %s", w.current.Name, fmt.Sprintf(format, args...))
}

func (w *tableWriter) half(n int) uint16 {
	if n < 0 || n > math.MaxUint16 {
		w.fail("%d does not fit a 16-bit field", n)
	}
	return uint16(n)
}

func (w *tableWriter) constant(c *sm1info.Constant) tableConstant {
	w.current = c
	out := tableConstant{
		Name: w.Text(c.Name), Set: uint16(c.Set - 1), Register: w.half(c.Register), Count: w.half(c.Count),
		Reserved: reservedField(c), Type: w.typ(&c.Type, 0),
	}
	value := wire.Encode(c.Default, c.DefaultInts)
	switch {
	case c.Set < sm1info.BoolSet || c.Set > sm1info.SamplerSet:
		w.fail("the register set must be b, i, c or s")
	case len(c.Default) > 0 && c.Set != sm1info.FloatSet || len(c.DefaultInts) > 0 && c.Set > sm1info.IntSet:
		w.fail("c registers take a default, and b and i registers default_ints")
	case len(value) > 0:
		missing := min(4*defaultWords(c), 4*maxCommentWords) - len(value)
		out.Default = w.Share(append(value, make([]byte, max(missing, 0))...), 0)
	}
	return out
}

func (w *tableWriter) typ(t *sm1info.Type, depth int) uint32 {
	if depth > maxTypeDepth || t.Class > sm1info.Struct || t.Base > sm1info.VertexShader {
		w.fail("the type is unknown, or nested too deep")
	}
	out := tableType{uint16(t.Class), uint16(t.Base), w.half(t.Rows), w.half(t.Columns), w.half(t.Elements), w.half(len(t.Members)), 0}
	members := make([]tableMember, len(t.Members))
	for i := range members {
		members[i] = tableMember{w.Text(t.Members[i].Name), w.typ(&t.Members[i].Type, depth+1)}
	}
	rows := wire.Encode(members)
	return w.Once(typeKey{out, string(rows), t.Copy}, func() uint32 {
		w.Align()
		if len(rows) > 0 {
			out.Members = w.Bytes(rows...)
		}
		return w.Bytes(wire.Encode(out)...)
	})
}

// ReadTable decodes the data of a constant table, which follows its tag. It aborts at a fault.
func ReadTable(data []byte) *sm1info.ConstantTable {
	const budget = 1 << 22
	r := tableReader{wire.NewReader("malformed constant table", data, budget), map[typeKey][]uint32{}}
	header := wire.Decode[tableHeader](r.Reader)
	t := &sm1info.ConstantTable{Creator: r.Text(header.Creator), Profile: r.Text(header.Profile), Flags: header.Flags}
	rows := r.At(header.Constants)
	for range header.Count {
		t.Constants = append(t.Constants, r.constant(wire.Decode[tableConstant](rows)))
	}
	return t
}

type tableReader struct {
	*wire.Reader
	// copies lists the offsets of each distinct type.
	copies map[typeKey][]uint32
}

func (r *tableReader) constant(from tableConstant) sm1info.Constant {
	c := sm1info.Constant{
		Name: r.Text(from.Name), Set: sm1info.RegisterSet(from.Set + 1), Register: int(from.Register), Count: int(from.Count),
		Reserved: from.Reserved != 0, Type: r.typ(from.Type, 0),
	}
	if c.Reserved {
		c.Skipped = int(from.Reserved>>2) - c.Register
	}
	if from.Set >= uint16(sm1info.SamplerSet) {
		r.Fail("constant %q is in the unknown register set %d", c.Name, from.Set)
	}
	if from.Default == 0 || c.Set == sm1info.SamplerSet {
		return c
	}
	value := r.At(from.Default)
	for range min(defaultWords(&c), int(value.Left()/4)) {
		bits := value.Word()
		if c.Set == sm1info.FloatSet {
			c.Default = append(c.Default, math.Float32frombits(bits))
		} else {
			c.DefaultInts = append(c.DefaultInts, int32(bits))
		}
	}
	return c
}

func (r *tableReader) typ(at uint32, depth int) sm1info.Type {
	from := wire.Decode[tableType](r.At(at))
	if depth > maxTypeDepth || from.Class > uint16(sm1info.Struct) || from.Base > uint16(sm1info.VertexShader) {
		r.Fail("a type is unknown, or nested too deep")
	}
	t := sm1info.Type{Class: sm1info.Class(from.Class), Base: sm1info.Base(from.Base), Rows: int(from.Rows), Columns: int(from.Columns), Elements: int(from.Elements)}
	var members []tableMember
	rows := r.At(from.Members)
	for i := range from.MemberCount {
		members = append(members, wire.Decode[tableMember](rows))
		t.Members = append(t.Members, sm1info.Member{Name: r.Text(members[i].Name), Type: r.typ(members[i].Type, depth+1)})
	}
	from.Members = 0
	key := typeKey{record: from, members: string(wire.Encode(members))}
	if t.Copy = slices.Index(r.copies[key], at); t.Copy < 0 {
		t.Copy, r.copies[key] = len(r.copies[key]), append(r.copies[key], at)
	}
	return t
}
