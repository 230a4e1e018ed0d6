package driver

import (
	"github.com/hlslpipe/hlslpipe/internal/dxbc"
	"github.com/hlslpipe/hlslpipe/ir"
)

func dxbcFormat() format {
	return format{
		read:     dxbc.Read,
		validate: dxbc.Validate,
		write:    dxbc.Write,
		listing:  func(m *ir.Module) ([]byte, error) { return dxbc.Listing(m, dxbc.ListingOptions{}) },
	}
}
