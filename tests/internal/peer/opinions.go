package peer

import (
	"context"
	"errors"
	"fmt"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/driver"
	"github.com/hlslpipe/hlslpipe/internal/front"
	"github.com/hlslpipe/hlslpipe/internal/interp"
	"github.com/hlslpipe/hlslpipe/ir"
)

// ErrInconsistent marks a difference in values that is fxc's fault: another of its builds of the same
// source computes what we do.
var ErrInconsistent = errors.New("fxc disagrees with itself")

// opinion is another way to have fxc build a source.
type opinion struct {
	name string
	// change makes the request for it, and reports whether it is another.
	change func(*front.Request) bool
}

var opinions = []opinion{
	{"under -Od", unoptimised},
	{"under -O1", optimised},
	{"for shader model 4", forModel4},
	{"for shader model 4 under -Od", func(req *front.Request) bool { return forModel4(req) && unoptimised(req) }},
	{"under -Gfp", func(req *front.Request) bool { return withFlow(req, true) }},
	{"under -Gfa", func(req *front.Request) bool { return withFlow(req, false) }},
}

func unoptimised(req *front.Request) (changed bool) {
	changed, req.Options.Optimize = req.Options.Optimize != ir.Od, ir.Od
	return changed
}

func optimised(req *front.Request) (changed bool) {
	changed, req.Options.Optimize = req.Options.Optimize == ir.Od || req.Options.Optimize == ir.O0, ir.O1
	return changed
}

func withFlow(req *front.Request, prefers bool) (changed bool) {
	o := &req.Options
	changed = o.PreferFlow != prefers || o.AvoidFlow == prefers
	o.PreferFlow, o.AvoidFlow = prefers, !prefers
	return changed
}

// forModel4 leaves Direct3D 9, where fxc cuts loops short, approximates sines and rounds integers.
func forModel4(req *front.Request) bool {
	t := req.Target
	if t.Stage == ir.Effect || (!t.IsSM1() && !t.IsLevel9()) {
		return false
	}
	req.Target = ir.Target{Stage: t.Stage, Major: 4}
	req.Options.Compatible = req.Options.Compatible || t.IsSM1()
	return true
}

// secondOpinion adds [ErrInconsistent] to a difference in values, if one of the opinions agrees with us.
func (c *Compiler) secondOpinion(ctx context.Context, req front.Request, meaning *Meaning, difference error) (judged, err error) {
	for _, o := range opinions {
		other := req
		if !o.change(&other) {
			continue
		}
		code, err := c.Compile(ctx, other)
		if GivesUp(err) {
			continue
		}
		if err != nil {
			return difference, err
		}
		expected := meaning.finite
		if req.Target.IsSM1() && !other.Target.IsSM1() {
			expected = expected.asModel4(ctx, req, other.Target)
		}
		if agrees(code, promisesOf(req.Input), expected) {
			return fmt.Errorf("%w, and agrees with us %s: %w", ErrInconsistent, o.name, difference), nil
		}
	}
	return difference, nil
}

func agrees(code []byte, promises []promise, expected references) bool {
	m, err := driver.Disassemble("fxc's bytecode", code)
	if err != nil {
		return false
	}
	for _, p := range promises {
		p.keep(m)
	}
	agreed, err := expected.check(m)
	return err == nil && agreed > 0
}

// asModel4 returns the same Direct3D 9 IR and edge values, under the names that shader model 4 has for system values.
func (r references) asModel4(ctx context.Context, req front.Request, model4 ir.Target) references {
	m, err := (&driver.Compilation{Log: &diag.Log{}}).Parse(ctx, req)
	if err != nil {
		return nil
	}
	u := m.Units[0]
	u.Target, u.Options.Compatible = model4, true
	program, err := interp.Load(m, u)
	if err != nil {
		return nil
	}
	how := r[""].Comparison
	how.Inputs.Declared = nil
	return references{"": how.Against(program)}
}
