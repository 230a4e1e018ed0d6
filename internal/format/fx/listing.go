package fx

import (
	"fmt"
	"strconv"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/format/d3dbc"
	"github.com/hlslpipe/hlslpipe/internal/format/dxbc"
	"github.com/hlslpipe/hlslpipe/ir"
)

// Listing prints each shader of an effect in fxc's layout. The effect itself and its expressions
// are comments that hold their IR.
func Listing(m *ir.Module, options dxbc.ListingOptions) (out []byte, err error) {
	defer diag.Catch(&err)
	for _, u := range m.Units {
		if u.Level9 { // it is listed within its owner
			continue
		}
		if u.Name != "" {
			out = fmt.Appendf(out, "\n// Unit %s\n", strconv.Quote(u.Name))
		}
		switch {
		case u.Target.Stage == ir.Effect || u.Target.Stage == ir.Expression:
			out = append(out, dxbc.ListIR(u)...)
		case u.Target.IsSM1():
			out = append(out, diag.Must(d3dbc.Listing(u, options))...)
		default:
			out = append(out, diag.Must(dxbc.Listing(u, options))...)
		}
	}
	return out, nil
}
