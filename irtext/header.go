package irtext

import (
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/fxinfo"
	"github.com/hlslpipe/hlslpipe/ir/sm1info"
	"github.com/hlslpipe/hlslpipe/ir/sm4info"
)

// header is the record at the top of a unit. It has a key for each kind of [ir.Container].
type header struct {
	Name string `ir:"name"`
	// Preshader names a unit.
	Preshader string `ir:"preshader"`
	ir.UnitAttrs
	SM1    *sm1info.Info `ir:"d3d9,block"`
	SM4    *sm4info.Info `ir:"dxbc,block"`
	Effect *fxinfo.Info  `ir:"effect,block"`
}

func headerOf(u *ir.Unit) *header {
	h := &header{u.Name, "", u.UnitAttrs, sm1info.Of(u), sm4info.Of(u), fxinfo.Of(u)}
	if u.Preshader != nil {
		h.Preshader = u.Preshader.Name
	}
	return h
}

// headerEntry reads one line or block of the unit's header.
func (p *parser) headerEntry() {
	pos, h := p.pos(), p.header
	p.entry(record(h))
	p.unit.Name, p.unit.UnitAttrs = h.Name, h.UnitAttrs
	var containers []ir.Container
	if h.SM1 != nil {
		containers = append(containers, h.SM1)
	}
	if h.SM4 != nil {
		containers = append(containers, h.SM4)
	}
	if h.Effect != nil {
		containers = append(containers, h.Effect)
	}
	if len(containers) > 1 {
		p.failAt(pos, "a unit has only one of d3d9, dxbc and effect")
	}
	if len(containers) == 1 {
		p.unit.Container = containers[0]
	}
}
