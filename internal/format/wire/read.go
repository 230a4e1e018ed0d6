package wire

import (
	"bytes"
	"encoding/binary"
	"fmt"

	"github.com/hlslpipe/hlslpipe/internal/diag"
)

// Reader is a place in a file, or in a part of one. It refuses to read past the end.
type Reader struct {
	Data []byte
	at   uint64
	file *file
}

// file is what the readers of one file share.
type file struct {
	label  string
	budget int
}

// NewReader starts at the beginning of data. Its messages start with label. Tables may point at
// the same bytes any number of times, so budget bounds what it and the readers made from it read in all.
func NewReader(label string, data []byte, budget int) *Reader {
	return &Reader{Data: data, file: &file{label, budget}}
}

// Fail aborts with a message about the file.
func (r *Reader) Fail(format string, args ...any) {
	diag.Abortf(diag.Pos{}, "%s: %s", r.file.label, fmt.Sprintf(format, args...))
}

// Offset returns where the next byte is.
func (r *Reader) Offset() int { return int(r.at) }

// At returns a reader at an offset into the same data.
func (r *Reader) At(offset uint32) *Reader { return &Reader{r.Data, uint64(offset), r.file} }

// Over returns a reader for another part of the same file, with offsets of its own.
func (r *Reader) Over(data []byte) *Reader { return &Reader{data, 0, r.file} }

// Spend charges the budget for n bytes.
func (r *Reader) Spend(n int) {
	r.file.budget -= n
	if r.file.budget < 0 {
		r.Fail("its parts refer to one another too often")
	}
}

// Take reads n bytes, which share the memory of Data.
func (r *Reader) Take(n uint64) []byte {
	if n == 0 {
		return nil
	}
	if r.at+n > uint64(len(r.Data)) {
		r.Fail("%d bytes at offset %d lie past the end", n, r.at)
	}
	r.Spend(int(n))
	r.at += n
	return r.Data[r.at-n : r.at]
}

// Left counts the bytes up to the end.
func (r *Reader) Left() uint64 { return max(uint64(len(r.Data)), r.at) - r.at }

// Rest reads all that is left.
func (r *Reader) Rest() []byte { return r.Take(r.Left()) }

// Word reads a 32-bit word.
func (r *Reader) Word() uint32 { return binary.LittleEndian.Uint32(r.Take(4)) }

// Sized reads what [Writer.Sized] wrote.
func (r *Reader) Sized() []byte { return r.Take(uint64(r.Word())) }

// Padded reads what [Writer.Padded] wrote.
func (r *Reader) Padded() []byte {
	data := r.Sized()
	r.at += uint64(-len(data) & 3)
	return data
}

// Text returns the string at an offset, which ends in a zero byte.
func (r *Reader) Text(at uint32) string {
	text, _, ends := bytes.Cut(r.Data[min(uint64(at), uint64(len(r.Data))):], []byte{0})
	if !ends {
		r.Fail("the string at offset %d has no end", at)
	}
	r.Spend(len(text))
	return string(text)
}

// Decode reads what [Encode] made of a T.
func Decode[T any](r *Reader) (v T) {
	_, err := binary.Decode(r.Take(uint64(binary.Size(v))), binary.LittleEndian, &v)
	if err != nil {
		panic(err) // only a type of no fixed size gets here
	}
	return v
}

// Fields is the rest of a record. Older versions of a format have shorter records, so the fields
// past its end read as zero.
type Fields []byte

func (f *Fields) take(n int) uint32 {
	var word [4]byte
	*f = (*f)[copy(word[:n], *f):]
	return binary.LittleEndian.Uint32(word[:])
}

// Byte reads an 8-bit field.
func (f *Fields) Byte() uint8 { return uint8(f.take(1)) }

// Half reads a 16-bit field.
func (f *Fields) Half() uint16 { return uint16(f.take(2)) }

// Word reads a 32-bit field.
func (f *Fields) Word() uint32 { return f.take(4) }

// Record returns the record of a size at an offset.
func (r *Reader) Record(at, size uint32) *Fields { return new(Fields(r.At(at).Take(uint64(size)))) }

// Table reads the records of a size that follow each other from an offset.
func Table[T any](r *Reader, at, rows, rowSize uint32, read func(*Fields) T) (list []T) {
	for rest := r.At(at).Take(uint64(rows) * uint64(rowSize)); len(rest) > 0; rest = rest[rowSize:] {
		list = append(list, read(new(Fields(rest[:rowSize]))))
	}
	return list
}
