package d3dbc

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/hlslpipe/hlslpipe/ir/sm1info"
)

// The constant table is a comment. Its offsets count from the end of the tag.
const (
	tableTag     = "CTAB"
	tablePadding = 0xab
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
	tableMemberSize   = 8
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
// profile stands in where the table names none.
func WriteTable(t *sm1info.ConstantTable, version uint32, profile string) ([]byte, error) {
	w := tableWriter{out: make([]byte, tableHeaderSize+tableConstantSize*len(t.Constants)), offsets: map[stored]uint32{}}
	constants := make([]tableConstant, len(t.Constants))
	for i := range t.Constants {
		if constants[i] = w.constant(&t.Constants[i]); w.err != nil {
			return nil, fmt.Errorf("constant %q: %w", t.Constants[i].Name, w.err)
		}
	}
	if t.Profile != "" {
		profile = t.Profile
	}
	header := tableHeader{Size: tableHeaderSize, Version: version, Count: uint32(len(constants)), Flags: t.Flags, Profile: w.text(profile), Creator: w.text(t.Creator)}
	if len(constants) > 0 {
		header.Constants = tableHeaderSize
	}
	w.align()
	copy(w.out, encode(header))
	copy(w.out[tableHeaderSize:], encode(constants))
	if len(w.out)/4 >= maxCommentWords {
		return nil, fmt.Errorf("the constant table takes %d bytes, and a comment holds %d", len(w.out), 4*maxCommentWords)
	}
	return append([]byte(tableTag), w.out...), w.err
}

// encode lays out fixed-size data, which cannot fail.
func encode[T any](data T) []byte {
	out, _ := binary.Append(nil, binary.LittleEndian, data)
	return out
}

// tableWriter stores equal strings, values and types once.
type tableWriter struct {
	out     []byte
	offsets map[stored]uint32
	err     error
}

type stored struct {
	text, value string
	typ         tableType
	copy        int
}

func (w *tableWriter) align() {
	for len(w.out)%4 != 0 {
		w.out = append(w.out, tablePadding)
	}
}

func (w *tableWriter) addAligned(data []byte) uint32 {
	w.align()
	w.out = append(w.out, data...)
	return uint32(len(w.out) - len(data))
}

func (w *tableWriter) text(s string) uint32 {
	if strings.ContainsRune(s, 0) {
		w.err = errors.New("a string of the constant table contains a zero byte")
	}
	key := stored{text: s + "\x00"}
	if w.offsets[key] == 0 {
		w.offsets[key], w.out = uint32(len(w.out)), append(w.out, key.text...)
	}
	return w.offsets[key]
}

func (w *tableWriter) value(data []byte) uint32 {
	key := stored{value: string(data)}
	if w.offsets[key] == 0 {
		w.offsets[key] = w.addAligned(data)
	}
	return w.offsets[key]
}

func (w *tableWriter) half(n int) uint16 {
	if n < 0 || n > math.MaxUint16 {
		w.err = fmt.Errorf("%d does not fit a 16-bit field", n)
	}
	return uint16(n)
}

func (w *tableWriter) constant(c *sm1info.Constant) tableConstant {
	out := tableConstant{
		Name: w.text(c.Name), Set: uint16(c.Set - 1), Register: w.half(c.Register), Count: w.half(c.Count),
		Reserved: reservedField(c), Type: w.typ(&c.Type, 0),
	}
	value := append(encode(c.Default), encode(c.DefaultInts)...)
	switch {
	case c.Set < sm1info.BoolSet || c.Set > sm1info.SamplerSet:
		w.err = errors.New("the register set must be b, i, c or s")
	case len(c.Default) > 0 && c.Set != sm1info.FloatSet || len(c.DefaultInts) > 0 && c.Set > sm1info.IntSet:
		w.err = errors.New("c registers take a default, and b and i registers default_ints")
	case len(value) > 0 && w.err == nil:
		missing := min(4*defaultWords(c), 4*maxCommentWords) - len(value)
		out.Default = w.value(append(value, make([]byte, max(missing, 0))...))
	}
	return out
}

func (w *tableWriter) typ(t *sm1info.Type, depth int) uint32 {
	if depth > maxTypeDepth || t.Class > sm1info.Struct || t.Base > sm1info.VertexShader {
		w.err = errors.New("the type is unknown, or nested too deep")
		return 0
	}
	out := tableType{uint16(t.Class), uint16(t.Base), w.half(t.Rows), w.half(t.Columns), w.half(t.Elements), w.half(len(t.Members)), 0}
	members := make([]tableMember, len(t.Members))
	for i := range members {
		members[i] = tableMember{w.text(t.Members[i].Name), w.typ(&t.Members[i].Type, depth+1)}
	}
	key := stored{text: string(encode(members)), typ: out, copy: t.Copy}
	if w.offsets[key] == 0 {
		if len(members) > 0 {
			out.Members = w.addAligned([]byte(key.text))
		}
		w.offsets[key] = w.addAligned(encode(out))
	}
	return w.offsets[key]
}

// ReadTable decodes the data of a comment for which isTable holds.
func ReadTable(comment []byte) (*sm1info.ConstantTable, error) {
	r := &tableReader{data: comment[len(tableTag):], budget: 1 << 22, copies: map[stored][]uint32{}}
	header := decode[tableHeader](r, 0)
	t := &sm1info.ConstantTable{Creator: r.text(header.Creator), Profile: r.text(header.Profile), Flags: header.Flags}
	for i := uint32(0); i < header.Count && r.err == nil; i++ {
		t.Constants = append(t.Constants, r.constant(decode[tableConstant](r, header.Constants+i*tableConstantSize)))
	}
	return t, r.err
}

type tableReader struct {
	data []byte
	// budget bounds the bytes decoded, as parts that share their data can multiply.
	budget int
	// copies lists the offsets of each distinct type.
	copies map[stored][]uint32
	err    error
}

func (r *tableReader) from(at uint32) []byte { return r.data[min(uint64(at), uint64(len(r.data))):] }

func (r *tableReader) spend(n int) {
	if r.budget -= n; r.budget < 0 {
		r.err = errors.New("the constant table expands beyond reason")
	}
}

func decode[T any](r *tableReader, at uint32) (v T) {
	n, err := binary.Decode(r.from(at), binary.LittleEndian, &v)
	if r.spend(n); err != nil {
		r.err = fmt.Errorf("offset %d is outside the constant table", at)
	}
	return v
}

func (r *tableReader) text(at uint32) string {
	text, _, ok := bytes.Cut(r.from(at), []byte{0})
	if r.spend(len(text)); !ok {
		r.err = fmt.Errorf("the constant table's string at offset %d has no end", at)
	}
	return string(text)
}

func (r *tableReader) constant(from tableConstant) sm1info.Constant {
	c := sm1info.Constant{
		Name: r.text(from.Name), Set: sm1info.RegisterSet(from.Set + 1), Register: int(from.Register), Count: int(from.Count),
		Reserved: from.Reserved != 0, Type: r.typ(from.Type, 0),
	}
	if c.Reserved {
		c.Skipped = int(from.Reserved>>2) - c.Register
	}
	if from.Set >= uint16(sm1info.SamplerSet) {
		r.err = fmt.Errorf("constant %q is in the unknown register set %d", c.Name, from.Set)
	}
	if from.Default == 0 || c.Set == sm1info.SamplerSet || r.err != nil {
		return c
	}
	value := r.from(from.Default)
	for i := range min(defaultWords(&c), len(value)/4) {
		bits := binary.LittleEndian.Uint32(value[4*i:])
		if r.spend(4); c.Set == sm1info.FloatSet {
			c.Default = append(c.Default, math.Float32frombits(bits))
		} else {
			c.DefaultInts = append(c.DefaultInts, int32(bits))
		}
	}
	return c
}

func (r *tableReader) typ(at uint32, depth int) sm1info.Type {
	from := decode[tableType](r, at)
	if depth > maxTypeDepth || from.Class > uint16(sm1info.Struct) || from.Base > uint16(sm1info.VertexShader) {
		r.err = errors.New("a type of the constant table is unknown, or nested too deep")
	}
	t := sm1info.Type{Class: sm1info.Class(from.Class), Base: sm1info.Base(from.Base), Rows: int(from.Rows), Columns: int(from.Columns), Elements: int(from.Elements)}
	var members []tableMember
	for i := uint32(0); i < uint32(from.MemberCount) && r.err == nil; i++ {
		members = append(members, decode[tableMember](r, from.Members+i*tableMemberSize))
		t.Members = append(t.Members, sm1info.Member{Name: r.text(members[i].Name), Type: r.typ(members[i].Type, depth+1)})
	}
	from.Members = 0
	key := stored{text: string(encode(members)), typ: from}
	if t.Copy = slices.Index(r.copies[key], at); t.Copy < 0 {
		t.Copy, r.copies[key] = len(r.copies[key]), append(r.copies[key], at)
	}
	return t
}
