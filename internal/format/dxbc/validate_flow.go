package dxbc

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

// flowChecker follows the control flow of one phase.
type flowChecker struct {
	open []construct
	// routines has the main one under the zero key, and current is the one being read.
	routines map[register]*routine
	current  *routine
	calls    []*ir.Instr
}

// construct is an open if, loop or switch.
type construct struct {
	start *ir.Instr
	// hasOther records an else or a default.
	hasOther bool
	cases    map[uint32]bool
}

type routine struct {
	calls []*ir.Instr
	// depth is the longest chain of calls from it; zero if not yet known, and -1 while being measured.
	depth int
}

func (v *validator) flow(in *ir.Instr) {
	if v.current == nil {
		v.current = &routine{}
		v.routines = map[register]*routine{{}: v.current}
	}
	if prev := in.Prev(); prev != nil && prev.Op == ir.SM4Switch && in.Op != ir.SM4Case && in.Op != ir.SM4Default && in.Op != ir.SM4EndSwitch {
		v.fail("code in a switch must follow a case")
	}
	switch in.Op {
	case ir.SM4If, ir.SM4Loop, ir.SM4Switch:
		v.open = append(v.open, construct{start: in, cases: map[uint32]bool{}})
		if len(v.open) > target.SM4Nesting {
			v.fail("control flow is nested more than %d deep", target.SM4Nesting)
		}
	case ir.SM4Else:
		v.alternative(v.innermost(ir.SM4If))
	case ir.SM4EndIf:
		v.close(ir.SM4If)
	case ir.SM4EndLoop:
		v.close(ir.SM4Loop)
	case ir.SM4EndSwitch:
		v.close(ir.SM4Switch)
	case ir.SM4Case, ir.SM4Default:
		v.caseLabel(in)
	case ir.SM4Break, ir.SM4BreakC:
		v.within(ir.SM4Loop, ir.SM4Switch)
	case ir.SM4Continue, ir.SM4ContinueC:
		v.within(ir.SM4Loop)
	case ir.SM4Call, ir.SM4CallC:
		v.current.calls, v.calls = append(v.current.calls, in), append(v.calls, in)
	case ir.SM4Label:
		v.label(in)
	}
}

// innermost returns the construct that the current instruction continues.
func (v *validator) innermost(op ir.Op) *construct {
	n := len(v.open)
	if n == 0 || v.open[n-1].start.Op != op {
		v.fail("it matches no %s", mnemonic(op))
	}
	return &v.open[n-1]
}

func (v *validator) close(op ir.Op) {
	v.innermost(op)
	v.open = v.open[:len(v.open)-1]
}

func (v *validator) alternative(c *construct) {
	if c.hasOther {
		v.fail("there already is one")
	}
	c.hasOther = true
}

func (v *validator) within(ops ...ir.Op) {
	if !slices.ContainsFunc(v.open, func(c construct) bool { return slices.Contains(ops, c.start.Op) }) {
		v.fail("it is outside any loop")
	}
}

func (v *validator) caseLabel(in *ir.Instr) {
	c := v.innermost(ir.SM4Switch)
	switch in.Prev().Op {
	case ir.SM4Switch, ir.SM4Case, ir.SM4Default, ir.SM4Break, ir.SM4Continue, ir.SM4Ret:
	default:
		v.fail("the case before has code, and so cannot fall through")
	}
	switch {
	case in.Op == ir.SM4Default:
		v.alternative(c)
	case in.Args[0].Const == nil || c.cases[word(in.Args[0])]:
		v.fail("the value must be a literal that no other case has")
	default:
		c.cases[word(in.Args[0])] = true
	}
}

func (v *validator) label(in *ir.Instr) {
	name := registerOf(in.Args[0].Path)
	if len(v.open) > 0 || in.Prev() == nil || in.Prev().Op != ir.SM4Ret {
		v.fail("a subroutine must follow the final ret of the one before")
	} else if v.routines[name] != nil {
		v.fail("%s is defined twice", registerName(in.Args[0].Path))
	}
	v.current = &routine{}
	v.routines[name] = v.current
}

func callee(call *ir.Instr) *ir.Path { return call.Args[len(call.Args)-1].Path }

// endPhase checks what only the end of a program, or of a hull shader's phase, can show.
func (v *validator) endPhase() {
	at := v.in
	if len(v.open) > 0 {
		v.in = v.open[len(v.open)-1].start
		v.fail("it is never closed")
	}
	for _, v.in = range v.calls {
		v.callDepth(v.in, 1)
	}
	v.in, v.flowChecker = at, flowChecker{}
}

// callDepth returns the longest chain of calls that starts with call, which is nested level deep.
func (v *validator) callDepth(call *ir.Instr, level int) int {
	r := v.routines[registerOf(callee(call))]
	switch {
	case r == nil:
		v.fail("%s has no label", registerName(callee(call)))
	case r.depth < 0:
		v.fail("%s calls itself", registerName(callee(call)))
	case r.depth == 0 && level <= target.SM4CallDepth:
		deepest := 0
		r.depth = -1
		for _, inner := range r.calls {
			deepest = max(deepest, v.callDepth(inner, level+1))
		}
		r.depth = deepest + 1
	}
	if level+max(r.depth, 1)-1 > target.SM4CallDepth {
		v.fail("calls are nested more than %d deep", target.SM4CallDepth)
	}
	return r.depth
}
