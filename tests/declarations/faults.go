package main

import (
	"regexp"
	"slices"
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/front"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/fxinfo"
	"github.com/hlslpipe/hlslpipe/ir/sm1info"
	"github.com/hlslpipe/hlslpipe/ir/sm4info"
)

// This file finds the places where fxc is plainly wrong, so that the rest can be compared.

// faultyRefusals holds the errors that fxc gives for sound sources.
var faultyRefusals = [...]struct {
	message string
	// cause matches what the source must have. Without it, the flag -Od is the cause.
	cause *regexp.Regexp
}{
	// In shader model 5.1, an array of arrays in the element of a structured buffer is taken for one of resources.
	{"X3512", regexp.MustCompile(`\[1\]\.[\w.\[\]]*\]\[\d\]`)},
	// An effect's state is given a member of an array's element.
	{"Left-hand side type does not match", regexp.MustCompile(`\[\d\]\.\w+\)`)},
	// A loop's count has only an i register.
	{"X4509: invalid register semantic 'i", nil},
}

func isFaultyRefusal(req front.Request, message string) bool {
	for _, fault := range faultyRefusals {
		if !strings.Contains(message, fault.message) {
			continue
		}
		if fault.cause == nil {
			return req.Options.Optimize == ir.Od
		}
		return fault.cause.Match(req.Source)
	}
	return false
}

// isInternalError reports whether fxc failed by itself, or wrote bytecode that its own validator refuses.
func isInternalError(message string) bool {
	return strings.Contains(message, "internal error") || strings.Contains(message, "Internal Compiler Error")
}

// dropOverlapping removes from both constant tables each constant that overlaps another in ours, and reports
// whether there were any. fxc's table may then lack registers that its code reads.
func dropOverlapping(theirs, ours *ir.Module) bool {
	their, our := sm1info.Of(theirs.Units[0]), sm1info.Of(ours.Units[0])
	if their == nil || our == nil || their.Table == nil || our.Table == nil {
		return false
	}
	names := map[string]bool{}
	for _, a := range our.Table.Constants {
		for _, b := range our.Table.Constants {
			if a.Name != b.Name && a.Set == b.Set && a.Register < b.Register+b.Count && b.Register < a.Register+a.Count {
				names[a.Name] = true
			}
		}
	}
	for _, table := range []*sm1info.ConstantTable{their.Table, our.Table} {
		table.Constants = slices.DeleteFunc(table.Constants, func(c sm1info.Constant) bool { return names[c.Name] })
	}
	return len(names) > 0
}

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

// forgetEmptyOffsets clears the offset of each member that holds no numbers, and all offsets in a struct
// that starts with one. fxc's may lie outside the buffer.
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
	startsEmpty := false
	for i := range t.Members {
		m := &t.Members[i]
		holdsNumbers := forgetInside(&m.Type)
		startsEmpty = startsEmpty || (i == 0 && !holdsNumbers)
		if !holdsNumbers || startsEmpty {
			m.Offset = 0
		}
		hasNumbers = hasNumbers || holdsNumbers
	}
	return hasNumbers || t.Class != sm4info.Struct
}
