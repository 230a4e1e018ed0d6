package ir

import (
	"fmt"
	"slices"
	"strings"
)

// Stage is a profile's prefix.
type Stage uint8

// The stages.
const (
	Vertex Stage = iota
	Pixel
	Geometry
	Hull
	Domain
	Compute
	Effect
	Expression // a preshader or a state expression of an effect
	RootSignature
)

var stageNames = [...]string{"vs", "ps", "gs", "hs", "ds", "cs", "fx", "fxlc", "rootsig"}

func (s Stage) String() string { return stageNames[s] }

// MaxStreams is the number of output streams that a geometry shader can have.
const MaxStreams = 4

// StageSet has a bit for each stage. The empty set stands for all.
type StageSet uint16

// Allows reports whether the set has a stage.
func (s StageSet) Allows(stage Stage) bool { return s == 0 || s&(1<<stage) != 0 }

// Variant is what a profile's name has in place of, or after, its minor version.
type Variant uint8

// The variants.
const (
	Plain Variant = iota
	VariantA
	VariantB
	VariantX // 2_x: what bytecode says for 2_a, 2_b and the Direct3D 9 half of level 9
	Software
	Level90
	Level91
	Level93
)

var variantNames = [...]string{"", "a", "b", "x", "sw", "0_level_9_0", "0_level_9_1", "0_level_9_3"}

// Target is a parsed profile name. Package target knows which ones exist, and their limits.
type Target struct {
	Stage        Stage
	Major, Minor uint8
	Variant      Variant
}

// ParseTarget parses a name such as "ps_5_0" or "vs_4_0_level_9_1".
func ParseTarget(name string) (Target, bool) {
	parts := strings.SplitN(name, "_", 3)
	isDigit := func(s string) bool { return len(s) == 1 && s[0] >= '0' && s[0] <= '9' }
	stage := slices.Index(stageNames[:], parts[0])
	if len(parts) < 3 || stage < 0 || !isDigit(parts[1]) {
		return Target{}, false
	}
	t := Target{Stage: Stage(stage), Major: parts[1][0] - '0'}
	if isDigit(parts[2]) {
		t.Minor = parts[2][0] - '0'
		return t, true
	}
	variant := slices.Index(variantNames[:], parts[2])
	t.Variant = Variant(max(variant, 0))
	return t, variant > 0
}

func (t Target) String() string {
	if t.Variant != Plain {
		return fmt.Sprintf("%v_%d_%s", t.Stage, t.Major, variantNames[t.Variant])
	}
	return fmt.Sprintf("%v_%d_%d", t.Stage, t.Major, t.Minor)
}

// Model returns ten times the shader model: 41 for 4.1.
func (t Target) Model() int { return int(t.Major)*10 + int(t.Minor) }

// HasRanges reports whether t binds ranges of registers in spaces, as shader model 5.1 does.
// The first index of a t, s, u or cb register is then the ID of its range.
func (t Target) HasRanges() bool { return t.Model() >= 51 }

// IsSM1 reports whether t belongs to Direct3D 9: shader models 1 to 3.
func (t Target) IsSM1() bool { return t.Major < 4 && t.Stage != RootSignature }

// IsLevel9 reports whether t is one of the 4_0_level_9 profiles.
func (t Target) IsLevel9() bool { return t.Variant >= Level90 }
