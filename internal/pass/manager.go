package pass

import (
	"errors"
	"slices"
	"sync"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/scratch"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/internal/work"
	"github.com/hlslpipe/hlslpipe/ir"
)

// Manager runs steps on units. Without an Observer, one Manager may run several units at once.
type Manager struct {
	Config *Config
	// StartAfter and StopAfter name a pass, pipeline or group, and mean the first time it is reached.
	StartAfter, StopAfter string
	Observer              Observer
}

// Observer watches each run of a pass.
type Observer interface {
	// Observe calls apply once, which runs p on u. An error ends the compilation.
	Observe(p *Pass, u *ir.Unit, log *diag.Log, apply func(Gate) (changed bool, err error)) error
}

// spaces lets one unit use the tables of the unit before.
var spaces = sync.Pool{New: func() any { return new(scratch.Space) }}

// ErrFailed says that a pass has logged an error.
var ErrFailed = errors.New("compilation failed")

// Run runs the named passes, pipelines and groups on one unit. It stops with [ErrFailed] at
// the first pass that logs an error. An unknown name gives a [*diag.Message] that is not logged,
// as does a limit of the meter, which may be nil. A panic in a pass gives a [*Crash].
func (pm *Manager) Run(meter *work.Meter, u *ir.Unit, log *diag.Log, steps ...string) (err error) {
	defer diag.Catch(&err)
	diag.Check(pm.Config.Check(steps...))
	space := spaces.Get().(*scratch.Space)
	defer spaces.Put(space)
	r := unitRun{
		Manager: pm, skipping: pm.resumes(u, steps), version: 1, idleAt: make([]int, len(pm.Config.steps)),
		context: Context{Log: log, Unit: u, Profile: target.OfUnit(u), Scratch: space, config: pm.Config, meter: meter},
	}
	for _, name := range steps {
		if err := r.run(pm.Config.steps[name]); errors.Is(err, errStop) {
			break
		} else if err != nil {
			return err
		}
	}
	r.renumber()
	return nil
}

// resumes reports whether the steps up to StartAfter are to be skipped for a unit. They are not where the
// unit never gets to that step and has yet to be lowered, as with a preshader that a later pass makes.
func (pm *Manager) resumes(u *ir.Unit, steps []string) bool {
	if pm.StartAfter == "" {
		return false
	}
	return u.Level != ir.Paths || slices.Contains(pm.endings(steps, u.Frozen), pm.StartAfter)
}

// MissesStop reports whether there is a StopAfter that a unit never gets to, so that it would run all the steps.
func (pm *Manager) MissesStop(u *ir.Unit, steps []string) bool {
	return pm.StopAfter != "" && !slices.Contains(pm.endings(steps, u.Frozen), pm.StopAfter)
}

// CheckRange reports a StartAfter or StopAfter that the steps never reach, or reach in the wrong order.
func (pm *Manager) CheckRange(steps ...string) error {
	if err := pm.Config.Check(steps...); err != nil {
		return err
	}
	order := pm.endings(steps, false)
	for _, name := range []string{pm.StartAfter, pm.StopAfter} {
		if name == "" {
			continue
		}
		at := slices.Index(order, name)
		switch {
		case at >= 0:
			order = order[at:]
		case !pm.Config.Has(name):
			return pm.Config.Check(name)
		case name == pm.StopAfter && pm.StartAfter != "":
			return diag.Errorf(diag.NoCode, ir.Pos{}, "the pipeline does not run %q after %q", name, pm.StartAfter)
		default:
			return diag.Errorf(diag.NoCode, ir.Pos{}, "the pipeline does not run %q", name)
		}
	}
	return nil
}

// endings lists the steps that a unit goes through, nested ones too, in the order in which they end.
func (pm *Manager) endings(steps []string, frozen bool) (order []string) {
	for _, name := range steps {
		order = pm.Config.steps[name].appendEndings(order, frozen)
	}
	return order
}

func (s *step) appendEndings(order []string, frozen bool) []string {
	if frozen && s.list != nil && s.list.UnlessFrozen {
		return append(order, s.name)
	}
	for _, child := range s.children {
		order = child.appendEndings(order, frozen)
	}
	return append(order, s.name)
}

var errStop = errors.New("stop")

type unitRun struct {
	*Manager
	context  Context
	skipping bool // until StartAfter
	// version counts the changes to the unit. numbered is the version last renumbered, and idleAt,
	// by step, the version in which a pass last found nothing to do.
	version, numbered int
	idleAt            []int
	// holds is what is known to be true of the unit.
	holds Properties
}

func (r *unitRun) run(s *step) error {
	var err error
	switch {
	case s.list != nil:
		err = r.runList(s)
	case s.passes != nil && !r.skipping && r.idleAt[s.id] != r.version:
		err = r.runPass(s)
	}
	if err != nil {
		return err
	}
	if s.name == r.StartAfter {
		r.skipping = false
	}
	if s.name == r.StopAfter && !r.skipping {
		return errStop
	}
	return nil
}

func (r *unitRun) runSteps(steps []*step) error {
	for _, s := range steps {
		if err := r.run(s); err != nil {
			return err
		}
	}
	return nil
}

func (r *unitRun) runList(s *step) error {
	if s.list.UnlessFrozen && r.context.Unit.Frozen {
		return nil
	}
	if s.retries != nil && !r.skipping && r.context.plan == nil && r.context.Unit.Options.Optimize != ir.Od {
		return r.runWithRetry(s)
	}
	for round := 1; ; round++ {
		version, wasSkipping := r.version, r.skipping
		if err := r.runSteps(s.children); err != nil {
			return err
		}
		// A round that was entered halfway cannot show that the unit is stable.
		if !s.list.IsGroup || round == s.list.Limit || r.version == version && wasSkipping == r.skipping {
			return nil
		}
	}
}

func (r *unitRun) renumber() {
	if r.numbered != r.version {
		r.context.NumVars, r.numbered = r.context.Unit.Renumber(), r.version
	}
}

func (r *unitRun) runPass(s *step) error {
	c := &r.context
	p := s.passFor(c.Unit, c.Log)
	if p == nil {
		return ErrFailed
	}
	r.renumber()
	for _, f := range c.Unit.Funcs {
		f.Compact()
	}
	c.Scratch.Release()
	unmet := r.unmet(p)
	c.pass, c.rewrites = p, 0
	if unmet&^advisory != 0 {
		c.Add(c.orderError(unmet, c.Unit.Pos))
		return ErrFailed
	}
	logged := len(c.Messages)
	var err error
	if r.Observer == nil {
		_, err = p.run(c)
	} else {
		err = r.Observer.Observe(p, c.Unit, c.Log, func(gate Gate) (bool, error) {
			c.gate = gate
			return p.run(c)
		})
	}
	if unmet != 0 && len(c.Messages) > logged { // the fault may be the list's, not the program's
		c.Truncate(logged)
		c.Add(c.orderError(unmet, c.Unit.Pos))
	}
	if c.rewrites > 0 {
		r.holds |= p.Leaves &^ stepwise
		r.version++
	} else {
		r.holds |= p.Leaves
		r.idleAt[s.id] = r.version
	}
	if err == nil && c.Failed() {
		return ErrFailed
	}
	return err
}

// passFor picks, among the passes of one name, the one for a unit's target.
func (s *step) passFor(u *ir.Unit, log *diag.Log) *Pass {
	for _, p := range s.passes {
		if p.set.accepts(u) {
			return p.Pass
		}
	}
	log.Errorf(diag.NoCode, u.Pos, "pass %s belongs to %s, which does not handle %v", s.name, s.passes[0].set.Name, u.Target)
	return nil
}
