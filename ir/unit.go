package ir

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/ir/rootinfo"
)

// Module is a stream of units: one for a plain shader, two for level 9, several for an effect.
type Module struct {
	// Units lists them all, also those that are a part of another.
	Units []*Unit
}

// NewModule returns a module of some units and their parts.
func NewModule(units ...*Unit) *Module {
	m := &Module{}
	for _, u := range units {
		m.Units = append(append(m.Units, u), u.Parts()...)
	}
	return m
}

// TopLevel returns the units that are no part of another.
func (m *Module) TopLevel() []*Unit {
	return slices.DeleteFunc(slices.Clone(m.Units), func(u *Unit) bool { return u.Owner != nil })
}

// Level says how far a unit has been lowered.
type Level uint8

// The levels.
const (
	// Paths is target-neutral SSA over variables.
	Paths Level = iota
	// Offsets is SSA in which paths name registers. Arithmetic may be target ops, which may
	// read read-only registers directly. Control flow, vec, load, store and resource ops stay neutral.
	Offsets
	// Registers is one flat list of target ops, declarations and control flow included, with no values.
	Registers
)

var levelNames = [...]string{"paths", "offsets", "registers"}

// Names implements [Enum].
func (Level) Names() []string { return levelNames[:] }

func (l Level) String() string { return levelNames[l] }

// Unit is one program with its interface.
type Unit struct {
	// Name tells the units of an effect apart.
	Name   string
	Target Target
	Level  Level
	Pos    Pos
	// Buffers and Vars are in declaration order, which decides layouts and bindings.
	Buffers []*Buffer
	Vars    []*Var
	Funcs   []*Func
	// Container is nil until a back end has laid out the interface.
	Container Container
	// Half and Preshader are the unit's parts, and Owner leads back from a part. Half is the Direct3D 9 half
	// of a level-9 shader. Preshader fills the computed uniforms of a shader in an fx_2_0 effect.
	Half, Preshader, Owner *Unit
	UnitAttrs
}

// Attach makes a unit the Half of u if it is marked Level9, and otherwise its Preshader.
func (u *Unit) Attach(part *Unit) {
	part.Owner = u
	if part.Level9 {
		u.Half = part
	} else {
		u.Preshader = part
	}
}

// Parts returns the units that u owns.
func (u *Unit) Parts() []*Unit {
	return slices.DeleteFunc([]*Unit{u.Half, u.Preshader}, func(part *Unit) bool { return part == nil })
}

// IsPreshader reports whether u runs only as a part of its owner.
func (u *Unit) IsPreshader() bool { return u.Owner != nil && !u.Level9 }

// Label is the name of a unit in an effect. The half of a level-9 shader goes by that of its owner.
func (u *Unit) Label() string {
	if u.Level9 && u.Owner != nil && u.Owner.Name != "" {
		return u.Owner.Name + " (level 9)"
	}
	return u.Name
}

// Container is the record of what a unit's file holds beside its code: the Info of package
// sm1info, sm4info or fxinfo. A tool that only changes code can pass it on unread.
type Container interface {
	IsContainer()
}

// UnitAttrs is the record of a unit. Each field is a line of its header.
type UnitAttrs struct {
	// Level9 marks the Direct3D 9 half of a level-9 shader. It has the uniforms of its owner, in the same order.
	Level9  bool       `ir:"level9"`
	Options Options    `ir:"options"`
	Stage   StageAttrs `ir:"stage"`
	Classes []Class    `ir:"class"`
	// RootSignature is the entry point's, or all that a unit of a rootsig profile holds.
	RootSignature *rootinfo.Signature `ir:"root_signature,block"`
	// Frozen is set by freeze-interface, once each variable's Used is recorded.
	Frozen bool `ir:"frozen"`
}

// Class names the interfaces that a struct type declares.
type Class struct {
	Name       string  `ir:"name"`
	Implements []Class `ir:"implements"`
}

// OptLevel is the optimisation level. Its name is that of its pipeline in passes.toml.
type OptLevel uint8

// The levels. As in fxc, the default is O1.
const (
	O1 OptLevel = iota
	Od
	O0
	O2
	O3
)

// Names implements [Enum].
func (OptLevel) Names() []string { return []string{"O1", "Od", "O0", "O2", "O3"} }

// Options are the compiler flags that stages after the front end need.
type Options struct {
	Optimize          OptLevel `ir:"optimize"`
	AvoidFlow         bool     `ir:"Gfa"`
	PreferFlow        bool     `ir:"Gfp"`
	IEEEStrict        bool     `ir:"Gis"`
	PartialPrecision  bool     `ir:"Gpp"`
	Compatible        bool     `ir:"Gec"`
	Strict            bool     `ir:"Ges"`
	ChildEffect       bool     `ir:"Gch"`
	NoEffectPerf      bool     `ir:"Gdp"`
	NoPreshader       bool     `ir:"Op"`
	RowMajor          bool     `ir:"Zpr"`
	ColumnMajor       bool     `ir:"Zpc"`
	Debug             bool     `ir:"Zi"`
	WarningsAreErrors bool     `ir:"WX"`
	SkipValidation    bool     `ir:"Vd"`
	ResourcesMayAlias bool     `ir:"res_may_alias"`
	AllResourcesBound bool     `ir:"all_resources_bound"`
	UnboundedTables   bool     `ir:"enable_unbounded_descriptor_tables"`
	Relaxed           bool     `ir:"relaxed"`
	// RootSignatureVersion is a profile name such as "rootsig_1_0"; empty for the default.
	RootSignatureVersion string `ir:"force_rootsig_ver"`
	// Silenced and Promoted list the warnings that #pragma warning disabled, or made errors.
	Silenced []uint16 `ir:"silenced"`
	Promoted []uint16 `ir:"promoted"`
}

// StageAttrs are the attributes of the entry point.
type StageAttrs struct {
	Threads           [3]int       `ir:"numthreads"`
	EarlyDepthStencil bool         `ir:"earlydepthstencil"`
	MaxVertexCount    int          `ir:"maxvertexcount"`
	Instances         int          `ir:"instance"`
	Domain            TessDomain   `ir:"domain"`
	Partitioning      Partitioning `ir:"partitioning"`
	OutputTopology    TessTopology `ir:"outputtopology"`
	OutputPoints      int          `ir:"outputcontrolpoints"`
	MaxTessFactor     float32      `ir:"maxtessfactor"`
	// RootSignature is text in HLSL's root signature language. The front end replaces it by the unit's
	// record, and so does any tool that finds it in IR.
	RootSignature string `ir:"rootsignature"`
}

// TessDomain is the tessellator's domain, numbered as in bytecode.
type TessDomain uint8

// The domains.
const (
	Isoline TessDomain = iota + 1
	TriDomain
	QuadDomain
)

// Names implements [Enum].
func (TessDomain) Names() []string { return []string{"none", "isoline", "tri", "quad"} }

// Partitioning is how the tessellator divides edges, numbered as in bytecode.
type Partitioning uint8

// Names implements [Enum].
func (Partitioning) Names() []string {
	return []string{"none", "integer", "pow2", "fractional_odd", "fractional_even"}
}

// TessTopology is what the tessellator puts out, numbered as in bytecode.
type TessTopology uint8

// Names implements [Enum].
func (TessTopology) Names() []string {
	return []string{"none", "point", "line", "triangle_cw", "triangle_ccw"}
}

// Entry returns the entry function, or nil.
func (u *Unit) Entry() *Func {
	for _, f := range u.Funcs {
		if f.Role == Entry {
			return f
		}
	}
	return nil
}

// EntryPos is where a message about the whole program points: at its entry point, or else at the unit.
func (u *Unit) EntryPos() Pos {
	if f := u.Entry(); f != nil && f.Pos.File != nil {
		return f.Pos
	}
	return u.Pos
}

// Renumber renumbers every function and gives the variables dense IDs. It returns their count.
func (u *Unit) Renumber() int {
	for _, f := range u.Funcs {
		f.BuffersAlias = u.Options.ResourcesMayAlias
		f.Renumber()
		f.mayBeStale = false
	}
	return u.NumberVars()
}

// NumberVars gives dense IDs to all variables, locals and parameters, and returns their count.
func (u *Unit) NumberVars() int {
	n := 0
	number := func(v *Var) {
		v.ID = n
		n++
	}
	for _, v := range u.Vars {
		number(v)
	}
	for _, f := range u.Funcs {
		for _, p := range f.Params {
			if p.Var != nil {
				number(p.Var)
			}
		}
		for _, v := range f.Locals {
			number(v)
		}
	}
	return n
}
