package bind

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/cblayout"
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/sm1info"
	"github.com/hlslpipe/hlslpipe/ir/sm4info"
)

// pinHalf hands the bindings to the Direct3D 9 half of a level-9 shader, as pins on its own uniforms.
// What is not bound has no pin there. A combined sampler has two.
//
//	before                    after
//	@k = uniform f32          cbuffer @"$Globals" register(set(b) at(0))
//	@s = uniform sampler2d    @k = uniform f32 in @"$Globals" packoffset(0)
//	                          @s = uniform sampler2d register(set(s) at(0)) register(set(t) at(0))
func (b *binder) pinHalf() {
	half := b.Unit.Half
	if half == nil {
		return
	}
	ours, theirs := uniformsOf(b.Unit), uniformsOf(half)
	if !slices.EqualFunc(ours, theirs, func(v, w *ir.Var) bool { return v.Name == w.Name && v.Type.Slots() == w.Type.Slots() }) {
		b.Errorf(diag.NoCode, half.Pos, "the two halves of a level-9 shader must declare the same uniforms, in the same order")
		return
	}
	half.Buffers, half.Container = nil, &sm1info.Info{Level9: &sm4info.Level9{}}
	twins := map[*ir.Var]*ir.Var{}
	for i, v := range ours {
		twin := theirs[i]
		twins[v], twin.Buffer, twin.PackOffset, twin.Registers = twin, nil, nil, nil
		for _, p := range b.parts[v.ID] {
			for ; p != nil; p = b.textures[p] {
				twin.Registers = append(twin.Registers, p.pin()...)
			}
		}
	}
	for _, f := range b.buffers {
		pinned := &ir.Buffer{Name: f.Name, Kind: f.Kind, Pos: f.Pos, Registers: f.claim.parts[0].pin()}
		half.Buffers = append(half.Buffers, pinned)
		for _, m := range f.members {
			twins[m.Var].Buffer, twins[m.Var].PackOffset = pinned, new(m.Offset/cblayout.Word)
			twins[m.Var].MixesPrecisions = m.MixesPrecisions
		}
	}
}

func uniformsOf(u *ir.Unit) []*ir.Var {
	return slices.DeleteFunc(slices.Clone(u.Vars), func(v *ir.Var) bool { return v.Storage != ir.Uniform })
}
