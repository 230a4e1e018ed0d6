package driver

import (
	"github.com/hlslpipe/hlslpipe/internal/d3dbc"
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/ir"
)

func d3dbcFormat() format {
	return format{
		read: func(code []byte) (*ir.Module, error) {
			u, err := d3dbc.Read(code)
			if err != nil {
				return nil, err
			}
			return &ir.Module{Units: []*ir.Unit{u}}, nil
		},
		validate: func(m *ir.Module) error { return d3dbc.Validate(m.Units[0]) },
		write: func(m *ir.Module) ([]byte, error) {
			if len(m.Units) > 1 {
				return nil, diag.Errorf(diag.NoCode, m.Units[1].Pos, "a Direct3D 9 shader is one unit")
			}
			return d3dbc.Write(m.Units[0])
		},
		listing: func(m *ir.Module, o ListingOptions) ([]byte, error) {
			return d3dbc.Listing(m.Units[0], d3dbc.ListingOptions(o))
		},
	}
}
