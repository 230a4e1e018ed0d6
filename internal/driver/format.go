package driver

import (
	"bytes"
	"encoding/binary"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/format/d3dbc"
	"github.com/hlslpipe/hlslpipe/internal/format/dxbc"
	"github.com/hlslpipe/hlslpipe/internal/format/fx"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// format is a binary format. Its errors are [*diag.Message].
type format struct {
	read     func([]byte) (*ir.Module, error)
	validate func(*ir.Module) error
	write    func(*ir.Module) ([]byte, error)
	listing  func(*ir.Module, ListingOptions) ([]byte, error)
}

func effectFormat() format { return format{fx.Read, fx.Validate, fx.Write, fx.Listing} }

func dxbcFormat() format { return shaderFormat(dxbc.Read, dxbc.Validate, dxbc.Write, dxbc.Listing) }

func d3dbcFormat() format {
	return shaderFormat(d3dbc.Read, d3dbc.Validate, d3dbc.Write, d3dbc.Listing)
}

// shaderFormat is a format that holds one shader.
func shaderFormat(read func([]byte) (*ir.Unit, error), validate func(*ir.Unit) error,
	write func(*ir.Unit) ([]byte, error), listing func(*ir.Unit, ListingOptions) ([]byte, error),
) format {
	return format{
		read: func(code []byte) (*ir.Module, error) {
			u, err := read(code)
			if err != nil {
				return nil, err
			}
			return ir.NewModule(u), nil
		},
		validate: func(m *ir.Module) error { return validate(m.Units[0]) },
		write: func(m *ir.Module) ([]byte, error) {
			for _, u := range m.Units[1:] {
				if u != m.Units[0].Half {
					return nil, diag.Errorf(diag.NoCode, u.Pos, "a %v shader has no place for this unit", m.Units[0].Target)
				}
			}
			return write(m.Units[0])
		},
		listing: func(m *ir.Module, o ListingOptions) ([]byte, error) { return listing(m.Units[0], o) },
	}
}

// ListingOptions add to what a listing shows.
type ListingOptions = dxbc.ListingOptions

func formatFor(t ir.Target) format {
	switch {
	case t.Stage == ir.Effect:
		return effectFormat()
	case t.IsSM1():
		return d3dbcFormat()
	}
	return dxbcFormat()
}

// formatOf recognises bytecode by its first bytes.
func formatOf(code []byte) (format, bool) {
	const effectTag = 0xfeff
	if len(code) < 4 {
		return format{}, false
	}
	switch {
	case d3dbc.IsShader(code):
		return d3dbcFormat(), true
	case binary.LittleEndian.Uint16(code[2:]) == effectTag, isEffectContainer(code):
		return effectFormat(), true
	}
	return dxbcFormat(), IsContainer(code)
}

// IsBytecode reports whether data starts as one of the binary formats does.
func IsBytecode(data []byte) bool {
	_, ok := formatOf(data)
	return ok
}

// IsContainer reports whether code is a DXBC container.
func IsContainer(code []byte) bool { return dxbc.IsContainer(code) }

// isEffectContainer reports whether a container's first chunk is an fx_4 effect.
func isEffectContainer(code []byte) bool {
	const firstOffsetAt = 32
	if !IsContainer(code) || len(code) < firstOffsetAt+4 {
		return false
	}
	at := uint64(binary.LittleEndian.Uint32(code[firstOffsetAt:]))
	return at < uint64(len(code)) && bytes.HasPrefix(code[at:], []byte("FX10"))
}

// Assemble encodes IR with registers. It validates first, unless unchecked is set or the IR records /Vd.
func Assemble(m *ir.Module, unchecked bool) ([]byte, error) {
	return assemble(m, unchecked, formatFor(m.Units[0].Target))
}

// AssembleByHand is [Assemble] for IR that a person may have written. Where the format can, it logs
// several faults at once, and warnings. The error is then [pass.ErrFailed].
func AssembleByHand(m *ir.Module, unchecked bool, log *diag.Log) ([]byte, error) {
	f := formatFor(m.Units[0].Target)
	if t := m.Units[0].Target; t.Stage != ir.Effect && !t.IsSM1() {
		f.validate = func(m *ir.Module) error {
			if err := dxbc.Review(m.Units[0], log); err != nil || !log.Failed() {
				return err
			}
			return pass.ErrFailed
		}
	}
	return assemble(m, unchecked, f)
}

func assemble(m *ir.Module, unchecked bool, f format) ([]byte, error) {
	first := m.Units[0]
	for _, u := range m.Units {
		if u.Level != ir.Registers && u.Target.Stage != ir.Effect {
			return nil, diag.Errorf(diag.NoCode, u.Pos, "this unit is at level %v, and only level %v can be assembled; run %s first",
				u.Level, ir.Registers, BackendFor(first.Target).Tool)
		}
	}
	if !unchecked && !first.Options.SkipValidation {
		if err := f.validate(m); err != nil {
			return nil, err
		}
	}
	return f.write(m)
}

// Disassemble decodes bytecode from any compiler. name is for messages.
func Disassemble(name string, code []byte) (*ir.Module, error) {
	f, ok := formatOf(code)
	if !ok {
		return nil, inFile(name, diag.Errorf(diag.NoCode, diag.Pos{}, "not Direct3D bytecode: it starts with %q", code[:min(len(code), 8)]))
	}
	m, err := f.read(code)
	return m, inFile(name, err)
}

// Listing prints disassembled bytecode in fxc's layout.
func Listing(m *ir.Module, options ListingOptions) ([]byte, error) {
	return formatFor(m.Units[0].Target).listing(m, options)
}
