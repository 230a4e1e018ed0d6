package main

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/fxinfo"
	"github.com/hlslpipe/hlslpipe/ir/sm4info"
)

// This file finds the places where fxc is plainly wrong, so that the rest can be compared.

// dropMisreaders removes the shaders that read a parameter at another offset than their effect
// writes it at, and reports whether there were any.
func dropMisreaders(m *ir.Module) bool {
	info := fxinfo.Of(m.Units[0])
	if info == nil {
		return false
	}
	offsets := map[string]uint32{}
	for _, layout := range info.Layouts {
		for _, member := range layout.Members {
			offsets[member.Name] = member.Offset
		}
	}
	isMisplaced := func(v sm4info.Variable) bool {
		offset, isParameter := offsets[v.Name]
		return isParameter && offset != v.Offset
	}
	misreads := func(b sm4info.Buffer) bool { return slices.ContainsFunc(b.Variables, isMisplaced) }
	count := len(m.Units)
	m.Units = slices.DeleteFunc(m.Units, func(u *ir.Unit) bool {
		shader := sm4info.Of(u)
		return shader != nil && shader.Reflection != nil && slices.ContainsFunc(shader.Reflection.Buffers, misreads)
	})
	return len(m.Units) < count
}

// forgetEmptyOffsets clears the offset of each member that holds no numbers. fxc's may lie outside the buffer.
func forgetEmptyOffsets(m *ir.Module) {
	for _, u := range m.Units {
		info := sm4info.Of(u)
		if info == nil || info.Reflection == nil {
			continue
		}
		for _, b := range info.Reflection.Buffers {
			for i := range b.Variables {
				forgetInside(&b.Variables[i].Type)
			}
		}
	}
}

func forgetInside(t *sm4info.Type) (hasNumbers bool) {
	for i := range t.Members {
		if m := &t.Members[i]; forgetInside(&m.Type) {
			hasNumbers = true
		} else {
			m.Offset = 0
		}
	}
	return hasNumbers || t.Class != sm4info.Struct
}
