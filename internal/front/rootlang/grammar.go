package rootlang

import (
	"math"
	"strings"

	"github.com/hlslpipe/hlslpipe/ir/rootinfo"
)

// clause is a root parameter, a range of a descriptor table, or a static sampler.
type clause struct {
	kind   kind
	values [fieldCount]uint32
	ranges []clause
}

// kind is a row of [kinds].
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

// kinds has the clauses. A root parameter takes a visibility besides its fields.
var kinds = [...]struct {
	name   string
	holds  rootinfo.Kind
	letter byte
	fields []field
}{
	table:        {"DescriptorTable", rootinfo.Table, 0, nil},
	constants:    {"RootConstants", rootinfo.Constants, 'b', []field{register, space, constantCount}},
	rootCBV:      {"CBV", rootinfo.CBV, 'b', descriptorFields},
	rootSRV:      {"SRV", rootinfo.SRV, 't', descriptorFields},
	rootUAV:      {"UAV", rootinfo.UAV, 'u', descriptorFields},
	srvRange:     {"SRV", rootinfo.SRV, 't', rangeFields},
	uavRange:     {"UAV", rootinfo.UAV, 'u', rangeFields},
	cbvRange:     {"CBV", rootinfo.CBV, 'b', rangeFields},
	samplerRange: {"Sampler", rootinfo.Samplers, 's', rangeFields},
	staticSampler: {"StaticSampler", rootinfo.Samplers, 's', []field{filter, addressU, addressV, addressW, mipBias, anisotropy,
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
	anisotropic   = 0x55
	reductionAt   = 7
	largestFloat  = 0x7f7fffff
	maxAnisotropy = 16
)

var (
	dataNames = []name{{"DESCRIPTORS_VOLATILE", rootinfo.DescriptorsVolatile}, {"DATA_VOLATILE", rootinfo.DataVolatile},
		{"DATA_STATIC_WHILE_SET_AT_EXECUTE", rootinfo.DataStaticWhileSet}, {"DATA_STATIC", rootinfo.DataStatic}}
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
	descriptorCount: {"numDescriptors", integer, 1, "", []name{{"unbounded", rootinfo.Endless}}},
	offset:          {"offset", integer, rootinfo.Endless, "", []name{{"DESCRIPTOR_RANGE_OFFSET_APPEND", rootinfo.Endless}}},
	descriptorFlags: {"flags", flagSet, 0, "", dataNames[1:]},
	rangeFlags:      {"flags", flagSet, 0, "", dataNames},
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

// lookup finds the value that a word names. Each filter has a name under each of four reductions.
func (s *spelling) lookup(word string) (uint32, bool) {
	variants := reductions[:1]
	if s == &spellings[filter] {
		variants = reductions[:]
	}
	for i, reduction := range variants {
		for _, n := range s.names {
			if strings.EqualFold(s.prefix+reduction+n.text, word) {
				return n.value | uint32(i)<<reductionAt, true
			}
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

func (c clause) rootParameter() rootinfo.Parameter {
	v := &c.values
	p := rootinfo.Parameter{
		Kind: kinds[c.kind].holds, Visibility: rootinfo.Visibility(v[visibility]),
		Register: v[register], Space: v[space], Constants: v[constantCount], Flags: v[descriptorFlags],
	}
	for _, r := range c.ranges {
		p.Ranges = append(p.Ranges, rootinfo.Range{
			Kind: kinds[r.kind].holds, Count: r.values[descriptorCount], Register: r.values[register],
			Space: r.values[space], Flags: r.values[rangeFlags], Offset: r.values[offset],
		})
	}
	return p
}

func (c clause) sampler() rootinfo.Sampler {
	v, float := &c.values, math.Float32frombits
	return rootinfo.Sampler{
		Filter: v[filter], AddressU: v[addressU], AddressV: v[addressV], AddressW: v[addressW], MipBias: float(v[mipBias]),
		Anisotropy: v[anisotropy], Comparison: v[comparison], BorderColor: v[borderColor], MinLOD: float(v[minLOD]),
		MaxLOD: float(v[maxLOD]), Register: v[register], Space: v[space], Visibility: rootinfo.Visibility(v[visibility]),
	}
}
