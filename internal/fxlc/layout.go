package fxlc

import (
	"github.com/hlslpipe/hlslpipe/internal/cblayout"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/fxinfo"
)

// LayOutEffect records where an effect's numbers lie in their buffers, which is where its shaders
// read them. $Globals comes first. fx_2_0 has no buffers.
func LayOutEffect(u *ir.Unit) {
	if u.Target.IsSM1() {
		return
	}
	members := map[*ir.Buffer][]cblayout.Member{}
	for _, v := range u.Vars {
		if !v.Type.HasObjects() {
			members[v.Buffer] = append(members[v.Buffer], cblayout.Member{Var: v})
		}
	}
	if u.Container == nil {
		u.Container = &fxinfo.Info{}
	}
	var layouts []fxinfo.Layout
	rules := cblayout.ConstantBuffer()
	for _, b := range append([]*ir.Buffer{nil}, u.Buffers...) {
		layout := fxinfo.Layout{Size: uint32(rules.LayOut(members[b]))}
		for _, m := range members[b] {
			layout.Members = append(layout.Members, fxinfo.Member{Name: m.Name, Offset: uint32(m.Offset), Pinned: m.Pinned})
		}
		if layout.Members != nil {
			layouts = append(layouts, layout)
		}
	}
	if info := fxinfo.Of(u); info != nil {
		info.Layouts = layouts
	}
}
