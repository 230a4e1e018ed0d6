// Package bind gives uniforms their registers and offsets as fxc does, and records the reflection.
package bind

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/cblayout"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/sm4info"
)

type binder struct {
	*pass.Context
	model         int
	packed, tight *cblayout.Rules
	buffers       []*buffer
	// claims are in the order in which they get their slots.
	claims []*claim
	// parts and numbers are what each variable that has objects falls into, by its ID.
	parts   [][]*part
	numbers []*ir.Var
	// textures are those that combined samplers stand for.
	textures map[*part]*part
	linkage  linkage
	stripped map[*ir.Type]*ir.Type
}

// SplitObjects makes each used object a variable of its own, and pins every used uniform to its
// register or offset. Outside shader model 5.0, an array of objects stays whole.
//
//	before                                   after
//	type S = { t: [2 x texture2d<f32x4>],    cbuffer @"$Globals" register(set(b) at(0))
//	           k: f32 }                      type S = { k: f32 }
//	@s = uniform S                           @s = uniform S in @"$Globals" packoffset(0)
//	                                         @"s.t[1]" = uniform texture2d<f32x4> register(set(t) at(1))
//	%0 = fetch f32x4 @s.t[1], %xy, 0         %0 = fetch f32x4 @"s.t[1]", %xy, 0
//
// A unit that has its reflection is left as it is.
func SplitObjects(c *pass.Context, u *ir.Unit) {
	if u.Target.Stage == ir.RootSignature || sm4info.Of(u) != nil && sm4info.Of(u).Reflection != nil {
		return
	}
	b := &binder{
		Context: c, model: u.Target.Model(), packed: cblayout.ConstantBuffer(), tight: cblayout.Tight(),
		parts: make([][]*part, c.NumVars), numbers: make([]*ir.Var, c.NumVars),
		textures: map[*part]*part{}, stripped: map[*ir.Type]*ir.Type{},
	}
	errors := c.Errors()
	for _, step := range [...]func(){
		b.collectLinks, b.collectBuffers, b.collectObjects, b.findUses, b.assignSlots,
		b.reflect, b.reflectClasses, b.pinHalf, b.rewrite, b.pinLinks,
	} {
		if step(); c.Errors() > errors {
			return
		}
	}
	c.Did(nil, "bind uniforms")
}

// moveLast moves the elements that pass a test behind the others, and keeps the order within both.
func moveLast[T any](list []T, test func(T) bool) []T {
	last := slices.DeleteFunc(slices.Clone(list), func(x T) bool { return !test(x) })
	return append(slices.DeleteFunc(list, test), last...)
}
