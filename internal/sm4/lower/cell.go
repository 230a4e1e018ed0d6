package lower

import (
	"github.com/hlslpipe/hlslpipe/internal/cblayout"
	"github.com/hlslpipe/hlslpipe/ir"
)

// cell is the place of one vector, as 32-bit words. Doubles run on into a second half of four words.
type cell interface {
	// read returns some words of a half, in ascending order.
	read(b *ir.Builder, half int, words ir.Mask, s ir.Scalar) ir.Operand
	write(b *ir.Builder, half int, words ir.Mask, value ir.Operand)
}

const doublesInHalf = 2

// readCell reads lanes of a vector. Where the application wrote it, any word but zero is a true bool.
func readCell(b *ir.Builder, c cell, s ir.Scalar, lanes ir.Mask, isExternal bool) ir.Operand {
	switch {
	case s == ir.Bool && isExternal:
		return nonZero(b, c.read(b, 0, lanes, ir.U32))
	case s != ir.F64:
		return c.read(b, 0, lanes, s)
	}
	var parts []ir.Operand
	for half := range ir.MaxLanes / doublesInHalf {
		if words := wordsOfDoubles(lanes, half); words != 0 {
			parts = append(parts, toDoubles(b, c.read(b, half, words, ir.U32)))
		}
	}
	return b.Vec(parts...)
}

func writeCell(b *ir.Builder, c cell, lanes ir.Swizzle, value ir.Operand) {
	if value.Type().Scalar != ir.F64 {
		c.write(b, 0, lanes.Mask(), value)
		return
	}
	done := 0
	for half := range ir.MaxLanes / doublesInHalf {
		if words := wordsOfDoubles(lanes.Mask(), half); words != 0 {
			n := words.Len() / 2
			c.write(b, half, words, toWords(b, value.Pick((ir.FirstLanes(n)<<done).Swizzle())))
			done += n
		}
	}
}

func wordsOfDoubles(lanes ir.Mask, half int) ir.Mask {
	lanes >>= half * doublesInHalf
	return lanes&1*0b0011 | lanes>>1&1*0b1100
}

func nonZero(b *ir.Builder, words ir.Operand) ir.Operand {
	return b.Op(ir.Ne, words, ir.Number(words.Type(), 0))
}

func toDoubles(b *ir.Builder, words ir.Operand) ir.Operand {
	first := ir.Identity(words.Len() / 2)
	return b.Emit(ir.MakeDouble, ir.F64.X(first.Len()), words.Pick(ir.Pick(0, 2).Then(first)), words.Pick(ir.Pick(1, 3).Then(first)))
}

func toWords(b *ir.Builder, doubles ir.Operand) ir.Operand {
	t := ir.U32.X(doubles.Len())
	low, high := b.Emit(ir.DoubleLow, t, doubles), b.Emit(ir.DoubleHigh, t, doubles)
	var words []ir.Operand
	for i := range doubles.Len() {
		words = append(words, low.Lane(i), high.Lane(i))
	}
	return b.Vec(words...)
}

// registerCell starts at a lane of a register. The next register is its second half.
type registerCell struct {
	path *ir.Path
	lane int
}

func (c registerCell) operand(half int, words ir.Mask, s ir.Scalar) ir.Operand {
	p := c.path.With()
	if p.File != ir.SM4ImmediateBuffer { // whose words are literals, and so have 32 bits
		p.Notes.Precision = cblayout.Precision(s)
	}
	if half > 0 {
		p.Index[len(p.Index)-1].Offset += half
	}
	return p.Lanes((words << c.lane).Swizzle())
}

func (c registerCell) read(b *ir.Builder, half int, words ir.Mask, s ir.Scalar) ir.Operand {
	return b.Emit(ir.Load, s.X(words.Len()), c.operand(half, words, s))
}

func (c registerCell) write(b *ir.Builder, half int, words ir.Mask, value ir.Operand) {
	b.Do(ir.Store, c.operand(half, words, value.Type().Scalar), value)
}

// texelCell is in a tbuffer, which has a texel for each register.
type texelCell struct {
	cell
	texture *ir.Path
	row     address
	lane    int
}

func (c texelCell) read(b *ir.Builder, half int, words ir.Mask, s ir.Scalar) ir.Operand {
	c.row.constant += half
	return b.Emit(ir.Fetch, s.X(ir.MaxLanes), c.texture.Whole(), c.row.value(b)).Pick((words << c.lane).Swizzle())
}

// bufferCell is in a structure, or in raw memory if there is no element.
type bufferCell struct {
	object  *ir.Path
	element ir.Operand
	bytes   address
	// status, if set, receives the status of a tiled resource.
	status *ir.Operand
}

// operands returns the object and the address of a word.
func (c *bufferCell) operands(b *ir.Builder, half, word int) []ir.Operand {
	bytes := c.bytes
	bytes.constant += half*cblayout.Register + word*cblayout.Word
	if c.element.Absent() {
		return []ir.Operand{c.object.Whole(), bytes.value(b)}
	}
	return []ir.Operand{c.object.Whole(), c.element, bytes.value(b)}
}

func (c *bufferCell) read(b *ir.Builder, half int, words ir.Mask, s ir.Scalar) ir.Operand {
	op, first := ir.LoadStruct, words.Swizzle().At(0)
	if c.element.Absent() {
		op = ir.LoadRaw
	}
	picks := (words >> first).Swizzle()
	loaded := b.Emit(op, s.X(picks.At(picks.Len()-1)+1), c.operands(b, half, first)...)
	if c.status != nil {
		*c.status = b.Block.Func.AddResult(loaded.Def(), ir.U32.X(1)).Use()
	}
	return loaded.Pick(picks)
}

// write stores each run of words, as a store's mask has no gaps.
func (c *bufferCell) write(b *ir.Builder, half int, words ir.Mask, value ir.Operand) {
	op := ir.StoreStruct
	if c.element.Absent() {
		op = ir.StoreRaw
	}
	for i, list := 0, words.Swizzle(); i < list.Len(); {
		first, run := list.At(i), ir.Swizzle(0)
		for ; i < list.Len() && list.At(i) == first+run.Len(); i++ {
			run = run.Append(i)
		}
		b.Do(op, append(c.operands(b, half, first), value.Pick(run))...)
	}
}
