package fx

import (
	"bytes"
	"fmt"
	"strconv"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/format/d3dbc"
	"github.com/hlslpipe/hlslpipe/internal/format/dxbc"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/irtext"
)

// Listing prints each shader of an effect in fxc's layout. The effect itself and its expressions
// are comments that hold their IR.
func Listing(m *ir.Module, options dxbc.ListingOptions) (out []byte, err error) {
	defer diag.Catch(&err)
	e := open(m)
	for _, u := range m.Units {
		if u.Name != "" && !u.Level9 {
			out = fmt.Appendf(out, "\n// Unit %s\n", strconv.Quote(u.Name))
		}
		switch {
		case u.Level9:
		case u.Target.Stage == ir.Effect || u.Target.Stage == ir.Expression:
			_, text, _ := bytes.Cut(irtext.Print(&ir.Module{Units: []*ir.Unit{u}}), []byte("\n"))
			for line := range bytes.Lines(text) {
				out = append(append(out, bytes.TrimSpace(append([]byte("// "), line...))...), '\n')
			}
		case u.Target.IsSM1():
			out = append(out, diag.Must(d3dbc.Listing(u, d3dbc.ListingOptions(options)))...)
		default:
			out = append(out, diag.Must(dxbc.Listing(&ir.Module{Units: e.program(u.Name)}, options))...)
		}
	}
	return out, nil
}
