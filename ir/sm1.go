package ir

// The Direct3D 9 register files. Those that are one register take no index.
// Address, loop and int registers hold i32, bool and predicate registers bool, and the rest f32.
const (
	SM1Temp           RegisterFile = firstSM1File + iota // r#
	SM1Input                                             // v#
	SM1Const                                             // c#
	SM1Address                                           // a0
	SM1Texture                                           // t#
	SM1OutPosition                                       // oPos
	SM1OutFog                                            // oFog
	SM1OutPointSize                                      // oPts
	SM1OutVertexColor                                    // oD#
	SM1OutTexCoord                                       // oT#, before vs_3_0
	SM1Output                                            // o#, in vs_3_0
	SM1IntConst                                          // i#
	SM1OutColor                                          // oC#
	SM1OutDepth                                          // oDepth
	SM1Sampler                                           // s#
	SM1BoolConst                                         // b#
	SM1LoopCounter                                       // aL
	SM1Position                                          // vPos
	SM1Face                                              // vFace
	SM1LabelFile                                         // l#
	SM1Predicate                                         // p0
)

var sm1Files = [...]RegisterFileInfo{
	{Name: "r"}, {Name: "v", ReadOnly: true}, {Name: "c", ReadOnly: true}, {Name: "a"}, {Name: "t", ReadOnly: true},
	{Name: "oPos"}, {Name: "oFog"}, {Name: "oPts"}, {Name: "oD"}, {Name: "oT"}, {Name: "o"},
	{Name: "i", ReadOnly: true}, {Name: "oC"}, {Name: "oDepth"}, {Name: "s", ReadOnly: true}, {Name: "b", ReadOnly: true},
	{Name: "aL"}, {Name: "vPos", ReadOnly: true}, {Name: "vFace", ReadOnly: true}, {Name: "l", ReadOnly: true}, {Name: "p"},
}

// SM1Attrs holds what an SM1-3 instruction encodes beside its operands. The dcl of a sampler uses [Attrs.Dim].
type SM1Attrs struct {
	// Usage and UsageIndex are the semantic of a dcl. Pixel inputs before ps_3_0, vPos and vFace have none.
	Usage      SM1Usage `ir:"usage"`
	UsageIndex int      `ir:"usage_index"`
	// Partial and AtCentroid are the destination's _pp and _centroid.
	Partial    bool `ir:"pp"`
	AtCentroid bool `ir:"centroid"`
	// Compare is the test of ifc, breakc and setp.
	Compare SM1Compare `ir:"compare"`
	// NoBoolRegister marks an if that must not read its condition from a b register, even if that is a bool uniform.
	NoBoolRegister bool `ir:"compared"`
	// ComparesCount marks a loop whose count is in a c register too, where fxc compares the counter with it.
	ComparesCount bool `ir:"compares_count"`
	// TestsLast marks a loop whose condition is its last exit, as in a do-while loop, and not its first.
	TestsLast bool `ir:"tests_last"`
	// Whole marks a product that the source takes for an integer without truncating it, as in D3DCOLORtoUBYTE4.
	Whole bool `ir:"whole"`
	// Project and Bias make texld into texldp and texldb.
	Project bool `ir:"project"`
	Bias    bool `ir:"bias"`
	// Predicate is the swizzle of p0 that guards the write: one lane for each of four, or else all zero.
	Predicate    [MaxLanes]Mask `ir:"predicate"`
	PredicateNot bool           `ir:"predicate_not"`
	// Shift scales the result by a power of two, and CoIssue pairs the instruction with the one before: ps_1_x only.
	Shift   int  `ir:"shift"`
	CoIssue bool `ir:"coissue"`
}

// SM1Usage is a Direct3D 9 semantic: one more than its D3DDECLUSAGE.
type SM1Usage uint8

// The usages.
const (
	NoUsage SM1Usage = iota
	UsagePosition
	UsageBlendWeight
	UsageBlendIndices
	UsageNormal
	UsagePointSize
	UsageTexCoord
	UsageTangent
	UsageBinormal
	UsageTessFactor
	UsagePositionT
	UsageColor
	UsageFog
	UsageDepth
	UsageSample
)

// Names implements [Enum]. The names are those of the HLSL semantics, in lower case.
func (SM1Usage) Names() []string {
	return []string{
		"none", "position", "blendweight", "blendindices", "normal", "psize", "texcoord", "tangent", "binormal",
		"tessfactor", "positiont", "color", "fog", "depth", "sample",
	}
}

// SM1Compare is a comparison, numbered as in bytecode.
type SM1Compare uint8

// The comparisons.
const (
	NoCompare SM1Compare = iota
	CompareGt
	CompareEq
	CompareGe
	CompareLt
	CompareNe
	CompareLe
)

// Names implements [Enum].
func (SM1Compare) Names() []string { return []string{"none", "gt", "eq", "ge", "lt", "ne", "le"} }

// Op returns the neutral op with the same meaning, or NoOp.
func (c SM1Compare) Op() Op {
	if c > CompareLe {
		return NoOp
	}
	return [...]Op{NoOp, Gt, Eq, Ge, Lt, Ne, Le}[c]
}

// SM1Notes holds what an SM1-3 register operand encodes beside its indices and lanes.
type SM1Notes struct {
	Adjust SM1Adjust `ir:"adjust"`
}

// SM1Adjust is a source modifier of ps_1_x. It applies before negation.
type SM1Adjust uint8

// The modifiers.
const (
	NoAdjust         SM1Adjust = iota
	AdjustBias                 // x - 0.5
	AdjustSigned               // 2x - 1
	AdjustComplement           // 1 - x
	AdjustDouble               // 2x
	AdjustDivideZ
	AdjustDivideW
)

// Names implements [Enum].
func (SM1Adjust) Names() []string {
	return []string{"none", "bias", "bx2", "complement", "x2", "dz", "dw"}
}
