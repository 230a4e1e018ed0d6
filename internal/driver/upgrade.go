package driver

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/format/dxbc"
	"github.com/hlslpipe/hlslpipe/internal/front/rootlang"
	"github.com/hlslpipe/hlslpipe/internal/fxlc"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/fxinfo"
	"github.com/hlslpipe/hlslpipe/ir/sm1info"
	"github.com/hlslpipe/hlslpipe/ir/sm4info"
	"github.com/hlslpipe/hlslpipe/irtext"
)

// ReadIR parses IR text, supplies the records that the first release did not write, and mends its invalid forms.
// The text has only gained keys since, so package irtext and the filters built on it pass old files on as they are.
func ReadIR(name string, text []byte) (*ir.Module, error) {
	m, err := irtext.Parse(name, text)
	if err != nil {
		return nil, err
	}
	for _, u := range m.Units {
		if err := rootlang.Resolve(u); err != nil {
			return nil, err
		}
		if info := sm4info.Of(u); u.Half != nil && info != nil && info.OldLevel9 != nil {
			moveLevel9Tables(info, u.Half)
		}
		dxbc.Upgrade(u)
	}
	first := m.Units[0]
	isLowered := !slices.ContainsFunc(m.Units[1:], func(u *ir.Unit) bool { return u.Level != ir.Registers })
	if info := fxinfo.Of(first); first.Target.Stage == ir.Effect && isLowered && (info == nil || info.Layouts == nil) {
		fxlc.LayOutEffect(first)
	}
	return m, nil
}

// moveLevel9Tables moves the runtime's tables from the record of a level-9 shader to that of its half.
func moveLevel9Tables(owner *sm4info.Info, half *ir.Unit) {
	if half.Container == nil {
		half.Container = &sm1info.Info{}
	}
	if info := sm1info.Of(half); info != nil {
		info.Level9, owner.OldLevel9 = owner.OldLevel9, nil
	}
}
