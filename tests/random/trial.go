package main

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/front"
	"github.com/hlslpipe/hlslpipe/internal/gen"
	"github.com/hlslpipe/hlslpipe/ir"
)

// trial is one program with the flags that it is compiled under. All follows from its seed and target.
type trial struct {
	seed    uint64
	target  ir.Target
	source  string
	flags   []string // fxc's spelling of options
	options ir.Options
}

// choice is a flag that some trials have.
type choice struct {
	flag    string
	percent int
	set     func(*ir.Options)
	// suits says whether fxc takes the flag for a trial, whose earlier flags are chosen. It is nil if it always does.
	suits func(trial) bool
}

func optimize(level ir.OptLevel) func(*ir.Options) { return func(o *ir.Options) { o.Optimize = level } }

func isEffect(t trial) bool    { return t.target.Stage == ir.Effect }
func isModel4(t trial) bool    { return !t.target.IsSM1() }
func hasRanges(t trial) bool   { return t.target.HasRanges() }
func lacksRanges(t trial) bool { return !t.target.HasRanges() }
func mayAlias(t trial) bool    { return t.target.Stage == ir.Compute && t.target.Major >= 5 }
func mayFlatten(t trial) bool  { return !t.target.HasRanges() || t.options.AllResourcesBound }

func hasPartialPrecision(t trial) bool {
	return !t.target.IsLevel9() && (!isEffect(t) || t.target.Model() != 40) // which may have level-9 shaders
}

// choices has a row for each set of flags that exclude each other.
var choices = [][]choice{
	{{"-all_resources_bound", 30, func(o *ir.Options) { o.AllResourcesBound = true }, hasRanges}},
	{
		{"-Od", 12, optimize(ir.Od), nil},
		{"-O0", 8, optimize(ir.O0), nil},
		{"-O2", 4, optimize(ir.O2), nil},
		{"-O3", 16, optimize(ir.O3), nil},
	},
	{
		{"-Gfa", 10, func(o *ir.Options) { o.AvoidFlow = true }, mayFlatten},
		{"-Gfp", 10, func(o *ir.Options) { o.PreferFlow = true }, nil},
	},
	{
		{"-Gec", 10, func(o *ir.Options) { o.Compatible = true }, lacksRanges},
		{"-Ges", 10, func(o *ir.Options) { o.Strict = true }, isModel4},
	},
	{
		{"-Zpr", 10, func(o *ir.Options) { o.RowMajor = true }, nil},
		{"-Zpc", 3, func(o *ir.Options) { o.ColumnMajor = true }, nil},
	},
	{{"-Gis", 10, func(o *ir.Options) { o.IEEEStrict = true }, nil}},
	{{"-Gpp", 5, func(o *ir.Options) { o.PartialPrecision = true }, hasPartialPrecision}},
	{{"-Zi", 2, func(o *ir.Options) { o.Debug = true }, nil}},
	{{"-Op", 20, func(o *ir.Options) { o.NoPreshader = true }, isEffect}},
	{{"-Gdp", 5, func(o *ir.Options) { o.NoEffectPerf = true }, isEffect}},
	{{"-res_may_alias", 25, func(o *ir.Options) { o.ResourcesMayAlias = true }, mayAlias}},
	{{"-enable_unbounded_descriptor_tables", 5, func(o *ir.Options) { o.UnboundedTables = true }, hasRanges}},
}

func newTrial(seed uint64, target ir.Target, forFXC bool) trial {
	t := trial{seed: seed, target: target}
	random := rand.New(rand.NewPCG(seed, ^gen.Stream(target)))
	for _, row := range choices {
		draw := random.IntN(100)
		for _, c := range row {
			if draw >= 0 && draw < c.percent && (c.suits == nil || c.suits(t)) {
				t.flags = append(t.flags, c.flag)
				c.set(&t.options)
			}
			draw -= c.percent
		}
	}
	t.source = gen.Program(seed, target, gen.Options{Compatible: t.options.Compatible, IEEEStrict: t.options.IEEEStrict, ForFXC: forFXC})
	return t
}

func (t trial) name() string { return fmt.Sprintf("%v-%d", t.target, t.seed) }

// arguments returns fxc's command line, without files.
func (t trial) arguments() string {
	return strings.Join(append([]string{"-T", t.target.String()}, t.flags...), " ")
}

func (t trial) request() front.Request {
	input := front.Input{Name: "random.hlsl", Source: []byte(t.source)}
	return front.Request{Input: input, Target: t.target, Options: t.options}
}
