package fx

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/format/d3dbc"
	"github.com/hlslpipe/hlslpipe/internal/format/dxbc"
	"github.com/hlslpipe/hlslpipe/internal/format/wire"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/sm1info"
	"github.com/hlslpipe/hlslpipe/ir/sm4info"
)

// readExpression decodes an expression or a preshader.
func readExpression(c *wire.Reader) *ir.Unit {
	u := &ir.Unit{Level: ir.Registers, Funcs: []*ir.Func{ir.NewFunc("main", ir.Entry)}}
	var parts []sm4info.Chunk
	if dxbc.IsContainer(c.Data) {
		u.Target, parts = ir.Target{Stage: ir.Expression, Major: 4}, diag.Must(dxbc.Chunks(c.Data))
	} else {
		version := c.Word()
		if version&^1 != expressionVersion|2<<8 {
			malformed("an expression has the unknown version %#x", version)
		}
		u.Target = ir.Target{Stage: ir.Expression, Major: 2, Minor: uint8(version)}
		for token := c.Word(); token&0xffff == commentToken; token = c.Word() {
			comment := c.Over(c.Take(4 * uint64(token>>16)))
			parts = append(parts, sm4info.Chunk{Tag: string(comment.Take(4)), Data: comment.Rest()})
		}
	}
	part := func(tag string) *wire.Reader {
		at := slices.IndexFunc(parts, func(p sm4info.Chunk) bool { return p.Tag == tag })
		if at < 0 {
			malformed("an expression lacks its %s", tag)
		}
		return c.Over(parts[at].Data)
	}
	table := d3dbc.ReadTable(part(tableTag).Rest())
	const versionAt = 8
	if !u.Target.IsSM1() {
		version := part(tableTag).At(versionAt).Word()
		if u.Target.Major, u.Target.Minor = uint8(version>>8), uint8(version); version&^0x101 != expressionVersion|4<<8 {
			malformed("an expression has the unknown version %#x", version)
		}
	}
	if table.Profile == tableProfile {
		table.Profile = ""
	}
	u.Container = &sm1info.Info{Table: table}
	b := ir.AtEnd(u.Entry().Body, ir.Pos{})
	if u.Target.IsSM1() {
		readLiterals(b, part(doublesTag), ir.F64)
	} else {
		readLiterals(b, part(wordsTag), ir.U32)
	}
	code := part(codeTag)
	for range code.Word() {
		readInstruction(b, code)
		checkLength(u.Entry().NumInstrs())
	}
	return u
}

// readLiterals leaves out the registers of zeros, but for the last, which gives the pool's size.
func readLiterals(b *ir.Builder, c *wire.Reader, s ir.Scalar) {
	var value ir.Lanes
	for i, n := uint32(0), c.Word(); i < n; i++ {
		if value[i%ir.MaxLanes] = uint64(c.Word()); s == ir.F64 {
			value[i%ir.MaxLanes] |= uint64(c.Word()) << 32
		}
		if i == n-1 || i%ir.MaxLanes == ir.MaxLanes-1 && value != (ir.Lanes{}) {
			b.Do(ir.FXLCDef, ir.Register(ir.FXLCLiteral, int(i/ir.MaxLanes)).Whole(), ir.Literal(s, value[:]...))
			value = ir.Lanes{}
		}
	}
}

func readInstruction(b *ir.Builder, c *wire.Reader) {
	token := c.Word()
	row, lanes := slices.Index(opcodes[:], token&^spreadBit>>opcodeShift), int(token&0xffff)
	if row <= 0 || lanes == 0 || lanes > ir.MaxLanes {
		malformed("an expression has the unknown instruction %#08x", token)
	}
	op := ir.FirstFXLCOp + ir.Op(row)
	sources := int(c.Word())
	if !takes(op, sources) {
		malformed("%v cannot have %d sources", op, sources)
	}
	args := make([]ir.Operand, 1+sources)
	for i := 1; i < len(args); i++ {
		if i == 1 && token&spreadBit != 0 {
			args[i] = readOperand(c, 1)
		} else {
			args[i] = readOperand(c, lanes)
		}
	}
	if op == ir.FXLCDot {
		lanes = 1
	}
	args[0] = readOperand(c, lanes)
	b.Do(op, args...)
}

func readOperand(c *wire.Reader, lanes int) (o ir.Operand) {
	for left := int64(c.Word()); left >= 0; left-- {
		file, offset, n := c.Word(), c.Word(), 1
		if left == 0 {
			n = lanes
		}
		if left > mostIndices || file >= count(files[:]) || files[file] == 0 || offset/ir.MaxLanes >= mostRegisters || int(offset%ir.MaxLanes)+n > ir.MaxLanes {
			malformed("an expression reads %d lanes at offset %d of file %d, which is no register", n, offset, file)
		}
		p := &ir.Path{File: files[file], Index: []ir.Index{{Offset: int(offset / ir.MaxLanes), Dynamic: o}}}
		o = p.Lanes((ir.FirstLanes(n) << (offset % ir.MaxLanes)).Swizzle())
	}
	return o
}
