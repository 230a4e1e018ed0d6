// Package rootsig translates between HLSL's root signature language and its binary form, and
// checks a root signature against what a shader binds.
package rootsig

import (
	"math"
	"strings"
)

// Signature is a root signature.
type Signature struct {
	// Version10 is set for version 1.0, which has no flags on descriptors.
	Version10  bool
	flags      uint32
	parameters []clause
	samplers   []clause
}

// clause is a root parameter, a range of a descriptor table, or a static sampler.
type clause struct {
	kind   kind
	values [fieldCount]uint32
	ranges []clause
}

// kind is a row of [kinds]. Root parameters and ranges are in the order of their binary types.
type kind uint8

const (
	table kind = iota
	constants
	rootCBV
	rootSRV
	rootUAV
	srvRange
	uavRange
	cbvRange
	samplerRange
	staticSampler
)

func (k kind) isRange() bool { return k >= srvRange && k <= samplerRange }

// field is a parameter of a clause.
type field uint8

const (
	register field = iota
	space
	visibility
	constantCount
	descriptorCount
	offset
	descriptorFlags
	rangeFlags
	filter
	addressU
	addressV
	addressW
	mipBias
	anisotropy
	comparison
	borderColor
	minLOD
	maxLOD
	fieldCount
)

var (
	descriptorFields = []field{register, space, descriptorFlags}
	rangeFields      = []field{descriptorCount, register, space, rangeFlags, offset}
)

// A kind's fields are in binary order. A root parameter has a visibility besides.
var kinds = [...]struct {
	name   string
	letter byte
	fields []field
}{
	table:        {"DescriptorTable", 0, nil},
	constants:    {"RootConstants", 'b', []field{register, space, constantCount}},
	rootCBV:      {"CBV", 'b', descriptorFields},
	rootSRV:      {"SRV", 't', descriptorFields},
	rootUAV:      {"UAV", 'u', descriptorFields},
	srvRange:     {"SRV", 't', rangeFields},
	uavRange:     {"UAV", 'u', rangeFields},
	cbvRange:     {"CBV", 'b', rangeFields},
	samplerRange: {"Sampler", 's', rangeFields},
	staticSampler: {"StaticSampler", 's', []field{filter, addressU, addressV, addressW, mipBias, anisotropy,
		comparison, borderColor, minLOD, maxLOD, register, space, visibility}},
}

// syntax is how a value is spelled.
type syntax uint8

const (
	integer syntax = iota // a number, or one of the names
	real
	choice
	flagSet
)

type name struct {
	text  string
	value uint32
}

type spelling struct {
	key     string
	syntax  syntax
	initial uint32
	prefix  string
	names   []name
}

const (
	endless = math.MaxUint32 // an unbounded count, or the offset after the previous range

	descriptorsVolatile = 1
	dataVolatile        = 2
	dataStaticWhileSet  = 4
	dataStatic          = 8
	dataFlags           = dataVolatile | dataStaticWhileSet | dataStatic

	anisotropic   = 0x55
	reductionAt   = 7
	largestFloat  = 0x7f7fffff
	maxAnisotropy = 16
)

var (
	dataNames = []name{{"DESCRIPTORS_VOLATILE", descriptorsVolatile}, {"DATA_VOLATILE", dataVolatile},
		{"DATA_STATIC_WHILE_SET_AT_EXECUTE", dataStaticWhileSet}, {"DATA_STATIC", dataStatic}}
	addressNames = []name{{"WRAP", 1}, {"MIRROR", 2}, {"CLAMP", 3}, {"BORDER", 4}, {"MIRROR_ONCE", 5}}
	reductions   = [...]string{"", "COMPARISON_", "MINIMUM_", "MAXIMUM_"}

	rootFlags = spelling{key: "RootFlags", syntax: flagSet, names: []name{{"ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT", 1},
		{"DENY_VERTEX_SHADER_ROOT_ACCESS", 2}, {"DENY_HULL_SHADER_ROOT_ACCESS", 4}, {"DENY_DOMAIN_SHADER_ROOT_ACCESS", 8},
		{"DENY_GEOMETRY_SHADER_ROOT_ACCESS", 16}, {"DENY_PIXEL_SHADER_ROOT_ACCESS", 32}, {"ALLOW_STREAM_OUTPUT", 64}}}
)

var spellings = [fieldCount]spelling{
	space: {key: "space"},
	visibility: {"visibility", choice, 0, "SHADER_VISIBILITY_",
		[]name{{"ALL", 0}, {"VERTEX", 1}, {"HULL", 2}, {"DOMAIN", 3}, {"GEOMETRY", 4}, {"PIXEL", 5}}},
	constantCount:   {key: "num32BitConstants"},
	descriptorCount: {"numDescriptors", integer, 1, "", []name{{"unbounded", endless}}},
	offset:          {"offset", integer, endless, "", []name{{"DESCRIPTOR_RANGE_OFFSET_APPEND", endless}}},
	descriptorFlags: {"flags", flagSet, 0, "", []name{{"DATA_VOLATILE", dataVolatile},
		{"DATA_STATIC_WHILE_SET_AT_EXECUTE", dataStaticWhileSet}, {"DATA_STATIC", dataStatic}}},
	rangeFlags: {"flags", flagSet, 0, "", dataNames},
	filter: {"filter", choice, anisotropic, "FILTER_", []name{{"MIN_MAG_MIP_POINT", 0}, {"MIN_MAG_POINT_MIP_LINEAR", 1},
		{"MIN_POINT_MAG_LINEAR_MIP_POINT", 4}, {"MIN_POINT_MAG_MIP_LINEAR", 5}, {"MIN_LINEAR_MAG_MIP_POINT", 0x10},
		{"MIN_LINEAR_MAG_POINT_MIP_LINEAR", 0x11}, {"MIN_MAG_LINEAR_MIP_POINT", 0x14}, {"MIN_MAG_MIP_LINEAR", 0x15},
		{"ANISOTROPIC", anisotropic}}},
	addressU:   {"addressU", choice, 1, "TEXTURE_ADDRESS_", addressNames},
	addressV:   {"addressV", choice, 1, "TEXTURE_ADDRESS_", addressNames},
	addressW:   {"addressW", choice, 1, "TEXTURE_ADDRESS_", addressNames},
	mipBias:    {key: "mipLODBias", syntax: real},
	anisotropy: {key: "maxAnisotropy", initial: maxAnisotropy},
	comparison: {"comparisonFunc", choice, 4, "COMPARISON_", []name{{"NEVER", 1}, {"LESS", 2}, {"EQUAL", 3},
		{"LESS_EQUAL", 4}, {"GREATER", 5}, {"NOT_EQUAL", 6}, {"GREATER_EQUAL", 7}, {"ALWAYS", 8}}},
	borderColor: {"borderColor", choice, 2, "STATIC_BORDER_COLOR_", []name{{"TRANSPARENT_BLACK", 0}, {"OPAQUE_BLACK", 1}, {"OPAQUE_WHITE", 2}}},
	minLOD:      {key: "minLOD", syntax: real},
	maxLOD:      {key: "maxLOD", syntax: real, initial: largestFloat},
}

// allNames yields every name of a value in full. A filter has each under four reductions.
func (s *spelling) allNames(yield func(string, uint32) bool) {
	for i, reduction := range reductions {
		for _, n := range s.names {
			if !yield(s.prefix+reduction+n.text, n.value|uint32(i)<<reductionAt) {
				return
			}
		}
		if s != &spellings[filter] {
			return
		}
	}
}

func (s *spelling) lookup(word string) (uint32, bool) {
	for text, value := range s.allNames {
		if strings.EqualFold(text, word) {
			return value, true
		}
	}
	return 0, false
}

// parameters lists the fields that the language lets a clause set.
func (k kind) parameters() []field {
	if k <= rootUAV {
		return append([]field{visibility}, kinds[k].fields...)
	}
	return kinds[k].fields
}

func (f field) isFlags() bool { return f == descriptorFlags || f == rangeFlags }

func newClause(k kind) clause {
	c := clause{kind: k}
	for f := range fieldCount {
		c.values[f] = spellings[f].initial
	}
	return c
}
