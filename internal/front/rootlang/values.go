package rootlang

import (
	"strconv"
	"strings"

	"github.com/hlslpipe/hlslpipe/ir/rootinfo"
)

// valueSet is how the values of a parameter are spelled. Their names ignore case.
type valueSet struct {
	prefix string
	names  map[string]uint32
	// numeric allows any number too, and flags allows 0, or several names with | between.
	numeric, flags bool
}

var (
	numbers = valueSet{numeric: true}
	counts  = valueSet{numeric: true, names: map[string]uint32{"UNBOUNDED": rootinfo.Endless}}
	offsets = valueSet{numeric: true, names: map[string]uint32{"DESCRIPTOR_RANGE_OFFSET_APPEND": rootinfo.Endless}}

	rootFlags = valueSet{flags: true, names: map[string]uint32{
		"ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT": 1, "DENY_VERTEX_SHADER_ROOT_ACCESS": 2, "DENY_HULL_SHADER_ROOT_ACCESS": 4,
		"DENY_DOMAIN_SHADER_ROOT_ACCESS": 8, "DENY_GEOMETRY_SHADER_ROOT_ACCESS": 16, "DENY_PIXEL_SHADER_ROOT_ACCESS": 32,
		"ALLOW_STREAM_OUTPUT": 64,
	}}
	descriptorFlags = valueSet{flags: true, prefix: "DATA_", names: map[string]uint32{
		"VOLATILE": rootinfo.DataVolatile, "STATIC": rootinfo.DataStatic,
		"STATIC_WHILE_SET_AT_EXECUTE": rootinfo.DataStaticWhileSet,
	}}
	rangeFlags = valueSet{flags: true, names: map[string]uint32{
		"DATA_VOLATILE": rootinfo.DataVolatile, "DATA_STATIC": rootinfo.DataStatic,
		"DATA_STATIC_WHILE_SET_AT_EXECUTE": rootinfo.DataStaticWhileSet, "DESCRIPTORS_VOLATILE": rootinfo.DescriptorsVolatile,
	}}

	visibilities = valueSet{prefix: "SHADER_VISIBILITY_", names: map[string]uint32{
		"ALL": 0, "VERTEX": 1, "HULL": 2, "DOMAIN": 3, "GEOMETRY": 4, "PIXEL": 5,
	}}
	addressModes = valueSet{prefix: "TEXTURE_ADDRESS_", names: map[string]uint32{
		"WRAP": 1, "MIRROR": 2, "CLAMP": 3, "BORDER": 4, "MIRROR_ONCE": 5,
	}}
	comparisons = valueSet{prefix: "COMPARISON_", names: map[string]uint32{
		"NEVER": 1, "LESS": 2, "EQUAL": 3, "LESS_EQUAL": 4, "GREATER": 5, "NOT_EQUAL": 6, "GREATER_EQUAL": 7, "ALWAYS": 8,
	}}
	borderColors = valueSet{prefix: "STATIC_BORDER_COLOR_", names: map[string]uint32{
		"TRANSPARENT_BLACK": 0, "OPAQUE_BLACK": 1, "OPAQUE_WHITE": 2,
	}}
	filters = valueSet{prefix: "FILTER_", names: map[string]uint32{
		"MIN_MAG_MIP_POINT": 0, "MIN_MAG_POINT_MIP_LINEAR": 1, "MIN_POINT_MAG_LINEAR_MIP_POINT": 4,
		"MIN_POINT_MAG_MIP_LINEAR": 5, "MIN_LINEAR_MAG_MIP_POINT": 0x10, "MIN_LINEAR_MAG_POINT_MIP_LINEAR": 0x11,
		"MIN_MAG_LINEAR_MIP_POINT": 0x14, "MIN_MAG_MIP_LINEAR": 0x15, "ANISOTROPIC": 0x55,
	}}
	// reductions may stand between the prefix of a filter and its name, and add to its value.
	reductions = map[string]uint32{"COMPARISON": 0x80, "MINIMUM": 0x100, "MAXIMUM": 0x180}
)

// lookup finds the value that one word spells.
func (s *valueSet) lookup(word string) (uint32, bool) {
	n, err := strconv.ParseUint(strings.TrimPrefix(word, "+"), 10, 32)
	if s.numeric && err == nil {
		return uint32(n), true
	}
	name, hasPrefix := strings.CutPrefix(strings.ToUpper(word), s.prefix)
	reduction := uint32(0)
	if first, rest, _ := strings.Cut(name, "_"); s.prefix == filters.prefix && reductions[first] != 0 {
		name, reduction = rest, reductions[first]
	}
	value, isName := s.names[name]
	return value | reduction, hasPrefix && isName
}
