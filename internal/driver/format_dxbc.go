package driver

import (
	"github.com/hlslpipe/hlslpipe/internal/dxbc"
)

func dxbcFormat() format {
	return format{
		read:     dxbc.Read,
		validate: dxbc.Validate,
		write:    dxbc.Write,
		listing:  dxbc.Listing,
	}
}
