package lower

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/edit"
	"github.com/hlslpipe/hlslpipe/ir"
)

// resumeInOuterLoop puts a loop inside another, which starts it again where its exit pause left it. It
// returns that loop, and its own such exit, whose condition is yet to be set.
//
// A loop that has ended is started again at its last iteration, which only ends it once more: a Direct3D 9
// loop writes no memory. That saves a flag, but takes time, so with stopsEarly the outer loop ends too.
//
//	before                         after
//	%r = loop (%a = %x) {          %r = loop (%b = %x, %last = undef) {
//	  if %pause { break %u }         if undef { break %last }
//	  if %c { break %v }             %s, %rest = loop (%a = %b) {
//	  continue %n                      if %pause { break %u, %a }
//	}                                  if %c { break %v, %a }
//	                                   continue %n
//	                                 }
//	                                 continue %rest, %s
//	                               }
func resumeInOuterLoop(loop, pause *ir.Instr, stopsEarly bool) (outer, outerPause *ir.Instr) {
	f, params, oldResults := loop.Parent.Func, loop.Blocks[0].Params, loop.Results
	outer = ir.Before(loop).Loop(slices.Concat(loop.Args, edit.Undefs(edit.TypesOf(oldResults)))...)
	outer.Blocks[0].Insert(loop, nil)
	resumed, lastResults := outer.Blocks[0].Params[:len(params)], outer.Blocks[0].Params[len(params):]
	loop.Args, loop.Results = edit.UsesOf(resumed), nil
	var results, nextState []ir.Operand
	for _, r := range oldResults {
		r.ReplaceUses(f.AddResult(outer, r.Type).Use())
		results = append(results, f.AddResult(loop, r.Type).Use())
	}
	for _, p := range params {
		nextState = append(nextState, f.AddResult(loop, p.Type).Use())
	}
	state, noState := edit.UsesOf(params), edit.Undefs(edit.TypesOf(params))
	atPause, atEnd := state, state
	after := ir.AtEnd(outer.Blocks[0], loop.Pos)
	if stopsEarly {
		atPause, atEnd = append(state, ir.Literal(ir.Bool, 0)), append(noState, ir.Literal(ir.Bool, ir.True))
		addExit(after, results).Args[0] = f.AddResult(loop, ir.Bool.X(1)).Use()
	}
	after.Do(ir.Continue, slices.Concat(nextState, results)...)
	for _, leave := range BreaksOf(loop) {
		if leave.Parent.Owner == pause {
			leave.Args = slices.Concat(leave.Args, atPause)
		} else {
			leave.Args = slices.Concat(leave.Args, atEnd)
		}
	}
	return outer, addExit(atHead(outer), edit.UsesOf(lastResults))
}

func atHead(loop *ir.Instr) *ir.Builder {
	return &ir.Builder{Block: loop.Blocks[0], Next: loop.Blocks[0].First(), Pos: loop.Pos}
}

// addOverrunExit adds the exit by which a loop leaves when it has run out of iterations. It gives the
// results that the loop's condition gives when it fails. The exit's condition is yet to be set.
func addOverrunExit(loop *ir.Instr) *ir.Instr {
	for _, leave := range BreaksOf(loop) {
		hoistAboveExit(leave)
	}
	if test := analysis.HeadExit(loop); test != nil && !loop.Attr().TestsLast {
		return addExit(ir.Before(test), exitResults(test))
	}
	// The condition cannot run where the count is tested, so each iteration passes on what it gave.
	var given []ir.Operand
	if loop.Attr().TestsLast {
		given = lastExitResults(loop.Blocks[0])
	} else {
		given = firstExitResults(loop.Blocks[0])
	}
	head, results := atHead(loop), make([]ir.Operand, len(loop.Results))
	for i, r := range loop.Results {
		if given != nil {
			results[i] = carryAround(head, loop, given[i].Resolved())
			continue
		}
		lanes := make([]ir.Operand, r.Type.Len())
		for lane := range lanes {
			lanes[lane] = variableBehind(loop, i, lane)
		}
		results[i] = head.Vec(lanes...)
	}
	return addExit(head, results)
}

// variableBehind returns what a lane of a result holds at the head of an iteration, for a loop that has
// no exit which all iterations reach. That is the parameter which some break passes or updates, or else
// a value from before the loop. A lane that only the breaks assign is zero.
func variableBehind(loop *ir.Instr, result, lane int) ir.Operand {
	var outer ir.Operand
	for _, leave := range BreaksOf(loop) {
		given := analysis.Origin(leave.Args[result].Resolved().Lane(lane))
		if given.Def() == loop {
			return given
		}
		if param := parameterReachedBy(loop, given); !param.Absent() {
			return param
		}
		if outer.Absent() && !given.IsUndef(0) && !analysis.DefinedIn(given, loop) {
			outer = given
		}
	}
	if outer.Absent() {
		return ir.Number(loop.Results[result].Type.Scalar.X(1), 0)
	}
	return outer
}

// parameterReachedBy is [parameterFedBy] for a lane that may get to the continue through the results of ifs.
func parameterReachedBy(loop *ir.Instr, lane ir.Operand) ir.Operand {
	if !analysis.DefinedIn(lane, loop) {
		return ir.Operand{}
	}
	if param := parameterFedBy(loop, lane); !param.Absent() {
		return param
	}
	for yield := range loop.Blocks[0].Walk() {
		if yield.Op != ir.Yield {
			continue
		}
		for i, o := range yield.Args {
			for k := range o.Len() {
				if analysis.Origin(o.Resolved().Lane(k)).Equal(lane) {
					return parameterReachedBy(loop, yield.Destination().Results[i].Use().Lane(k))
				}
			}
		}
	}
	return ir.Operand{}
}

// firstExitResults returns what the first exit of a block passes, as its end can read it, or nil.
func firstExitResults(b *ir.Block) []ir.Operand {
	for in := range b.All() {
		if results := resultsWithin(in, firstExitResults); results != nil {
			return results
		}
	}
	return nil
}

// lastExitResults is firstExitResults for the last exit.
func lastExitResults(b *ir.Block) []ir.Operand {
	for in := b.Last(); in != nil; in = in.Prev() {
		if results := resultsWithin(in, lastExitResults); results != nil {
			return results
		}
	}
	return nil
}

// resultsWithin returns what an if that only breaks passes. For any other if, it adds results that bring
// out what find gives for each arm that yields. It returns nil unless each of those has an exit.
func resultsWithin(in *ir.Instr, find func(arm *ir.Block) []ir.Operand) []ir.Operand {
	if in.Op != ir.If {
		return nil
	}
	for _, arm := range in.Blocks {
		if arm.First().Op == ir.Break {
			return arm.First().Args
		}
	}
	yields := slices.Collect(analysis.Jumps(in))
	found := make([][]ir.Operand, len(yields))
	for i, yield := range yields {
		found[i] = find(yield.Parent)
		if found[i] == nil {
			return nil
		}
	}
	var results []ir.Operand
	for i, yield := range yields {
		yield.Args = slices.Concat(yield.Args, found[i])
		for k := len(results); k < len(found[i]); k++ {
			results = append(results, in.Parent.Func.AddResult(in, found[i][k].Resolved().Type()).Use())
		}
	}
	return results
}

// carryAround returns, for the head of an iteration, what o was at the end of the one before. A lane
// that is a parameter is taken as it is now, as the condition of a for or while loop would find it.
func carryAround(head *ir.Builder, loop *ir.Instr, o ir.Operand) ir.Operand {
	body := loop.Blocks[0]
	lanes := make([]ir.Operand, o.Len())
	for i := range lanes {
		lane := analysis.Origin(o.Lane(i))
		switch param := parameterFedBy(loop, lane); {
		case !analysis.DefinedIn(lane, loop), lane.Def() == loop && !loop.Attr().TestsLast:
			lanes[i] = lane
		case !param.Absent():
			lanes[i] = param
		default:
			carrier := body.Func.NewValue(o.Type(), loop)
			body.Params = append(body.Params, carrier)
			loop.Args = append(loop.Args, ir.Undef(o.Type()))
			body.Last().Args = append(body.Last().Args, o)
			lanes[i] = carrier.Use().Lane(i)
		}
	}
	return head.Vec(lanes...)
}

// parameterFedBy returns the lane of a parameter that gets a lane as its next value. It may be absent.
func parameterFedBy(loop *ir.Instr, lane ir.Operand) ir.Operand {
	body := loop.Blocks[0]
	for _, p := range body.Params {
		for i := range p.Type.Len() {
			if param := p.Use().Lane(i); analysis.Origin(analysis.PassedBy(body.Last(), param)).Equal(lane) {
				return param
			}
		}
	}
	return ir.Operand{}
}
