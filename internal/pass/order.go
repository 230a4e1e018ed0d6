package pass

import (
	"math/bits"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/ir"
)

// Properties is a set of things that one pass leaves true of a unit, and that later passes require.
type Properties uint16

// The properties, in the order in which the built-in pipelines reach them.
const (
	Inlined Properties = 1 << iota
	CopiesSplit
	Promoted
	Folded
	LegalFlow
	Frozen
	ContinuesLowered
	IndexingLowered
	LoopsCounted
	Bound
	Expanded
	Selected
	LegalOperands
)

// propertyNames goes by the number of a property's bit. Each name completes "IR with ...".
var propertyNames = [...]string{
	"no calls",
	"no copies of arrays or structs",
	"values in place of variables",
	"its constants folded",
	"only the flow that its profile has",
	"a frozen interface",
	"no continue inside a branch",
	"only the dynamic indices that its profile has",
	"a count for each loop",
	"its uniforms bound",
	"only the ops that its profile has",
	"its instructions selected",
	"operands that can be encoded",
}

const (
	// lasting holds the properties that no later pass undoes, and which the manager therefore tracks.
	// A pass that requires any other looks for itself, and calls [Context.Lacks].
	lasting = Inlined | CopiesSplit | Promoted | Folded | LegalFlow | Frozen | Bound
	// advisory holds those without which a pass does no harm, but may find fault with a sound program.
	// A unit that lacks one is refused only if the pass then has something to report.
	advisory = Promoted | Folded
	// stepwise holds those that their pass nears one step in each run. They hold once a run changes nothing.
	stepwise = LegalFlow
)

// All yields each property of the set.
func (set Properties) All(yield func(Properties) bool) {
	for set != 0 {
		first := set & -set
		if !yield(first) {
			return
		}
		set &^= first
	}
}

// Names describes each property of the set.
func (set Properties) Names() (names []string) {
	for property := range set.All {
		names = append(names, propertyNames[bits.TrailingZeros16(uint16(property))])
	}
	return names
}

// Lacks reports that in shows the unit to be without a property that the pass requires.
func (c *Context) Lacks(property Properties, in *ir.Instr) {
	c.Add(c.orderError(property, in.Pos))
}

func (c *Context) orderError(property Properties, pos ir.Pos) *diag.Message {
	m := diag.Errorf(diag.NoCode, pos, "wrong order of passes: %s needs IR with %s", c.pass.Name, property.Names()[0])
	if provider := c.config.providerOf(property, c.Unit); provider != nil {
		m.Text += ", as " + provider.Name + " leaves it"
	}
	return m
}

// unmet returns the first property that p requires and the unit lacks, or zero. An advisory one comes last.
//
// The IR does not say which passes have run on it. So a property that no pass of this run has left
// is taken to hold if the pass that leaves it would change nothing.
func (r *unitRun) unmet(p *Pass) (advised Properties) {
	u := r.context.Unit
	if u.Frozen { // fxc's verdict on it is in
		r.holds |= advisory
	}
	for property := range (p.Requires & lasting &^ r.holds).All {
		provider := r.Config.providerOf(property, u)
		switch {
		case provider == nil || !provider.Levels.Has(u.Level):
		case property&advisory == 0 && r.wouldChange(provider, u): // no copy, as a change ends the run
			return property
		case property&advisory == 0:
			r.holds |= property
		case advised == 0 && r.wouldChange(provider, CopyOfCode(u)):
			advised = property
		}
	}
	return advised
}

func (r *unitRun) wouldChange(p *Pass, u *ir.Unit) bool {
	trial := r.context.forTrial(u)
	changed := diag.Must(p.run(trial))
	r.context.NumVars = r.context.Unit.Renumber()
	return changed || trial.Failed()
}

// providerOf returns the pass that leaves a property on a unit. It is nil if there is none, or no config.
func (c *Config) providerOf(property Properties, u *ir.Unit) *Pass {
	if c == nil {
		return nil
	}
	for _, set := range c.Sets {
		for i := range set.Passes {
			if p := &set.Passes[i]; p.Leaves&property != 0 && set.accepts(u) {
				return p
			}
		}
	}
	return nil
}
