package hlslpipe

import (
	"cmp"
	"context"
	"io/fs"
	"maps"
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/driver"
	"github.com/hlslpipe/hlslpipe/internal/front"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

// Options say what to compile, and how. Only Profile is required.
type Options struct {
	// Profile is the target, such as "ps_5_0", "vs_3_0" or "fx_2_0".
	Profile string
	// Entry names the entry point. The default is "main".
	Entry string
	// Defines gives macros their text. fxc's /D NAME is the text "1".
	Defines      map[string]string
	Flags        Flags
	Optimization Optimization

	// Name is the source's name in diagnostics, and its path in Includes. The default is "shader.hlsl".
	Name string
	// Includes is where #include looks: beside the including file, beside the source, and then in
	// IncludeDirs. Nothing outside it can be reached. If it is nil, no include is found.
	Includes    fs.FS
	IncludeDirs []string
}

// Optimization is an optimisation level.
type Optimization uint8

// The levels, named as fxc's flags are. The zero value is O1, which is fxc's default too.
const (
	O1 = Optimization(ir.O1)
	Od = Optimization(ir.Od) // only what correctness needs
	O0 = Optimization(ir.O0)
	O2 = Optimization(ir.O2)
	O3 = Optimization(ir.O3)
)

// Flags is a set of switches. Each has the meaning of a flag of hlsl-fxc.
type Flags uint32

// The switches.
const (
	RowMajor                  Flags = 1 << iota // /Zpr
	ColumnMajor                                 // /Zpc
	AvoidFlowControl                            // /Gfa
	PreferFlowControl                           // /Gfp
	IEEEStrict                                  // /Gis
	PartialPrecision                            // /Gpp
	Strict                                      // /Ges
	BackwardsCompatible                         // /Gec
	ChildEffect                                 // /Gch
	NoEffectPerformanceMode                     // /Gdp
	NoPreshader                                 // /Op
	WarningsAreErrors                           // /WX
	SkipValidation                              // /Vd
	ResourcesMayAlias                           // /res_may_alias
	AllResourcesBound                           // /all_resources_bound
	UnboundedDescriptorTables                   // /enable_unbounded_descriptor_tables
	RootSignature10                             // /force_rootsig_ver rootsig_1_0
	Relaxed                                     // --relaxed
	firstUnknownFlag
)

func (f Flags) options() ir.Options {
	has := func(flag Flags) bool { return f&flag != 0 }
	o := ir.Options{
		RowMajor:          has(RowMajor),
		ColumnMajor:       has(ColumnMajor),
		AvoidFlow:         has(AvoidFlowControl),
		PreferFlow:        has(PreferFlowControl),
		IEEEStrict:        has(IEEEStrict),
		PartialPrecision:  has(PartialPrecision),
		Strict:            has(Strict),
		Compatible:        has(BackwardsCompatible),
		ChildEffect:       has(ChildEffect),
		NoEffectPerf:      has(NoEffectPerformanceMode),
		NoPreshader:       has(NoPreshader),
		WarningsAreErrors: has(WarningsAreErrors),
		SkipValidation:    has(SkipValidation),
		ResourcesMayAlias: has(ResourcesMayAlias),
		AllResourcesBound: has(AllResourcesBound),
		UnboundedTables:   has(UnboundedDescriptorTables),
		Relaxed:           has(Relaxed),
	}
	if has(RootSignature10) {
		o.RootSignatureVersion = "rootsig_1_0"
	}
	return o
}

func (o *Options) check() *diag.Message {
	switch {
	case o.Profile == "":
		return diag.Errorf(diag.NoCode, diag.Pos{}, `Options.Profile is empty; give one such as "ps_5_0"`)
	case o.Flags >= firstUnknownFlag:
		return diag.Errorf(diag.NoCode, diag.Pos{}, "Options.Flags has the unknown bits %#x", o.Flags&^(firstUnknownFlag-1))
	case o.Optimization > O3:
		return diag.Errorf(diag.NoCode, diag.Pos{}, "Options.Optimization is %d, which is no level", o.Optimization)
	}
	options := o.Flags.options()
	return driver.CheckOptions(&options)
}

func (o *Options) request(ctx context.Context, source []byte) (front.Request, error) {
	profile, isUpgraded := target.Upgrade(o.Profile, o.Flags.options().Compatible)
	t, unknown := target.Lookup(profile)
	if m := cmp.Or(o.check(), unknown); m != nil {
		return front.Request{}, m
	}
	r := front.Request{
		Input:  front.Input{Name: cmp.Or(o.Name, "shader.hlsl"), Source: source, IncludeDirs: o.IncludeDirs},
		Target: t, IsUpgraded: isUpgraded, Entry: o.Entry, Options: o.Flags.options(),
	}
	r.Options.Optimize = ir.OptLevel(o.Optimization)
	for _, name := range slices.Sorted(maps.Keys(o.Defines)) {
		r.Defines = append(r.Defines, front.Define{Name: name, Value: o.Defines[name]})
	}
	if o.Includes != nil {
		r.Files = confinedFiles{ctx, o.Includes}
	}
	return r, nil
}

// confinedFiles never asks its file system for a path that leads outside, or for what is no plain file.
// It asks for nothing once its context has ended.
type confinedFiles struct {
	ctx   context.Context
	files fs.FS
}

func (c confinedFiles) ReadFile(path string) ([]byte, error) {
	if !fs.ValidPath(path) || c.ctx.Err() != nil {
		return nil, fs.ErrNotExist
	}
	return driver.ReadInclude(c.files, path)
}

func (c confinedFiles) ReadDir(path string) ([]fs.DirEntry, error) {
	if !fs.ValidPath(path) || c.ctx.Err() != nil {
		return nil, fs.ErrNotExist
	}
	return fs.ReadDir(c.files, path)
}
