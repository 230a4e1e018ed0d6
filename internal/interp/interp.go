// Package interp runs IR at any level on seeded inputs, and tells whether two programs behave alike.
//
// Every input is a function of the seed and of its name, so a shader sees the same values before
// and after lowering, and in another compiler's bytecode. Arithmetic is that of the op table.
package interp

import (
	"errors"
	"sync"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/ir"
)

// Program is a unit that is ready to run. The unit must not change while the program is in use.
type Program struct {
	unit    *ir.Unit
	numVars int
	// firstInstr is where each function starts among the numInstrs entries of a coverage.
	firstInstr map[*ir.Func]int
	numInstrs  int
	// varyings is indexed by variable.
	varyings [][]varying
	// reversedLanes counts, at level paths, the last lanes of a register that level 9 passes in reverse order.
	reversedLanes map[stageRegister]int
	stage         ir.StageAttrs
	backEnd       backEnd   // nil at level paths
	code          *flatCode // nil but for a shader at level registers
	narrow        narrowing
	samplers1D    map[string]bool // by a sampler's name
	// waits is set if the threads of a run may have to wait for each other.
	waits bool
	// dependence is found when a long loop first needs it.
	dependence func() *dependence
	// preshader runs first. valueScalar is the type of an expression's outputs, which its code does not say.
	preshader   *Program
	valueScalar ir.Scalar
}

// Load prepares a valid unit of m, and renumbers it. m may be nil: it only gives the type of an
// effect's expression. The error is a [*diag.Message].
func Load(m *ir.Module, u *ir.Unit) (p *Program, err error) {
	defer diag.Catch(&err)
	if u.Entry() == nil {
		diag.Abortf(u.Pos, "a unit for %v has no entry point to run", u.Target)
	}
	p = &Program{unit: u, numVars: u.Renumber(), stage: u.Stage}
	p.varyings = make([][]varying, p.numVars)
	for _, v := range u.Vars {
		if v.Storage == ir.Input || v.Storage == ir.Output {
			checkSize(v)
			for _, x := range v.Varyings() {
				p.varyings[v.ID] = append(p.varyings[v.ID], varying{p.semantic(x.Semantic, x.Index, v.Storage), x.Type, 0})
			}
		}
	}
	p.nameByRows()
	p.numberInstructions()
	for in := range p.instructions() {
		p.waits = p.waits || mayWait(in)
	}
	p.dependence = sync.OnceValue(func() *dependence { return findDependence(p) })
	p.narrow = narrowingOf(p)
	p.samplers1D = samplers1D(p)
	p.backEnd = backEndOf(p)
	p.loadEffectParts(m)
	return p, nil
}

// Options adjust one run.
type Options struct {
	// MaxSteps bounds the instructions that one invocation runs; zero means [DefaultMaxSteps].
	MaxSteps int
	// Trace hears of what each instruction of the first invocation computes or writes.
	Trace func(in *ir.Instr, values []Number)
	// ListInputs fills [Result.Inputs].
	ListInputs bool

	noise *noise
}

// DefaultMaxSteps is enough for any shader that a device would not give up on.
const DefaultMaxSteps = 10_000_000

// ErrStepLimit is wrapped by the error of a run that was cut short.
var ErrStepLimit = errors.New("step limit reached")

// Run runs one vertex, quad, primitive, patch or thread group. The error wraps a [*diag.Message].
func (p *Program) Run(in Inputs, opts Options) (result *Result, err error) {
	defer diag.Catch(&err)
	if opts.MaxSteps <= 0 {
		opts.MaxSteps = DefaultMaxSteps
	}
	r := &run{Program: p, Options: opts, seeds: newSeeds(p, in)}
	if opts.ListInputs {
		r.startListing()
	}
	r.start()
	r.reportMemory()
	r.result.Inputs, r.result.steps = r.listing(), r.steps
	return &r.result, nil
}

func (r *run) start() {
	r.shared, r.uniforms, r.resources = make([][]cell, r.numVars), map[uniformSlot]cell{}, map[resourceID]*resource{}
	r.result.coverage = make(coverage, r.numInstrs)
	if r.preshader != nil {
		r.runPreshader()
	}
	if r.backEnd != nil {
		r.bank = r.backEnd.bind(r)
	}
	if r.unit.Target.Stage == ir.Expression && r.unit.Level == ir.Registers {
		r.runExpression()
	} else {
		r.launch()
	}
}

// run is the state that the invocations of one run share.
type run struct {
	*Program
	Options
	*seeds
	bank      bank     // nil at level paths
	shared    [][]cell // by variable: groupshared memory and constant tables
	uniforms  map[uniformSlot]cell
	resources map[resourceID]*resource
	// computed holds the registers that the preshader filled.
	computed map[register]ir.Lanes
	// points holds the control points that a hull shader has put out.
	points [][]stageOutput
	steps  int // of all invocations
	// current is the instruction that is running, and mark its entry in the coverage.
	current *ir.Instr
	mark    *marks
	result  Result
}

// undefine records that nothing can be said about the run's results.
func (r *run) undefine(in *ir.Instr, why string) {
	if r.result.Undefined == nil {
		r.result.Undefined = &diag.Message{Pos: in.Pos, Severity: diag.Warning, Text: why}
	}
}

// stepLimitError is a message that is also [ErrStepLimit].
type stepLimitError struct {
	*diag.Message
	steps int // of all invocations
}

func (e stepLimitError) Unwrap() []error { return []error{e.Message, ErrStepLimit} }
