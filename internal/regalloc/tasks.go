package regalloc

import (
	"slices"
	"sync"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/scratch"
	"github.com/hlslpipe/hlslpipe/ir"
)

// scheduler holds the dependences within each block. An if, switch or loop is one task, which
// reads all that its blocks do.
type scheduler struct {
	*pass.Context
	tasks      []task     // by instruction
	values     []lifetime // by value
	fetches    map[fetchKey]*fetch
	uniformity func() *analysis.Uniformity
}

type task struct {
	in *ir.Instr
	// reads lists the values of its own block that it reads.
	reads   []read
	fetches []*fetch
	// written counts the lanes of its results that are read, and inner those that its blocks need.
	written, inner int
	// before and after are the tasks that it must follow and precede.
	before, after []*task

	waiting int
	placed  bool
}

type read struct {
	*lifetime
	lanes ir.Mask
}

type lifetime struct {
	def     *task // nil for a loop's parameter
	depth   int   // of its block
	width   int
	used    ir.Mask
	readers []*task
	// lastRead is its place among the reads of its last reader.
	lastRead int

	live ir.Mask
	left [ir.MaxLanes]int32 // readers yet to be placed
}

func newScheduler(c *pass.Context, f *ir.Func) *scheduler {
	s := &scheduler{Context: c, fetches: map[fetchKey]*fetch{}}
	s.tasks, s.values = scratch.Table[task](c.Scratch, f.NumInstrs()), scratch.Table[lifetime](c.Scratch, f.NumValues())
	s.uniformity = sync.OnceValue(func() *analysis.Uniformity { return analysis.NewUniformity(f) })
	s.findReads(f.Body, nil)
	return s
}

func (s *scheduler) findReads(b *ir.Block, enclosing []*task) {
	depth := len(enclosing)
	enclosing = append(enclosing, nil)
	for _, p := range b.Params {
		s.values[p.ID] = lifetime{depth: depth, width: widthOf(p.Type.Scalar)}
	}
	for in := range b.All() {
		t := &s.tasks[in.ID]
		t.in, enclosing[depth] = in, t
		for o := range in.Reads() {
			v := &s.values[o.Value.ID]
			enclosing[v.depth].addRead(v, o.Swizzle.Mask())
		}
		if s.Profile.PaysByLane {
			s.findFetches(t)
		}
		for _, inner := range in.Blocks {
			s.findReads(inner, enclosing)
		}
		for _, r := range in.Results {
			s.values[r.ID] = lifetime{def: t, depth: depth, width: widthOf(r.Type.Scalar)}
		}
	}
}

func (t *task) addRead(v *lifetime, lanes ir.Mask) {
	if v.def != nil {
		v.def.written += (lanes &^ v.used).Len() * v.width
	}
	v.used |= lanes
	if n := len(v.readers); n == 0 || v.readers[n-1] != t {
		v.readers, v.lastRead = append(v.readers, t), len(t.reads)
		t.reads = append(t.reads, read{lifetime: v})
	}
	t.reads[v.lastRead].lanes |= lanes
}

// mobility says how far an instruction may move within its block.
type mobility uint8

const (
	// fence keeps everything after it there, as that could otherwise run where it did not.
	fence mobility = iota
	// ordered instructions keep their order with each other and with fences.
	ordered
	// confined ones stay between the same two of those.
	confined
	// free ones may sink anywhere.
	free
)

func (s *scheduler) mobility(in *ir.Instr) mobility {
	switch {
	case len(in.Blocks) > 0 || in.Op.Is(ir.Declaration):
		return fence
	case s.Profile.FloatsOnly && usesAddressRegisters(in):
		return ordered
	case in.Op == ir.Store && in.Args[0].Path.IsConst() && analysis.MemoryOf(in, in.Args[0].Path) == analysis.Private:
		return confined
	case !analysis.IsMovable(in):
		return ordered
	case !analysis.MayEnter(in): // a derivative
		return confined
	}
	return free
}

// usesAddressRegisters reports whether an instruction may set or read a0, aL or p0. There is one of each,
// so their uses must not interleave. Where all other registers hold floats, any other type shows them.
func usesAddressRegisters(in *ir.Instr) bool {
	for o := range in.Reads() {
		if !o.Type().Scalar.In(ir.Floats) {
			return true
		}
	}
	return slices.ContainsFunc(in.Results, func(r *ir.Value) bool { return !r.Type.Scalar.In(ir.Floats) }) ||
		slices.ContainsFunc(in.Args, func(o ir.Operand) bool { return o.Path != nil && !o.Path.IsConst() })
}

func precede(first, second *task) {
	if first != nil {
		first.after, second.before = append(first.after, second), append(second.before, first)
	}
}

// link finds what must come before what in a block.
func (s *scheduler) link(order []*task) {
	var lastFence, lastOrdered *task
	var between []*task            // the confined tasks since lastOrdered
	stores := map[storeKey]*task{} // the last store to each register
	for _, t := range order {
		for _, r := range t.reads {
			precede(r.def, t)
		}
		switch m := s.mobility(t.in); m {
		case free:
			precede(lastFence, t)
		case confined:
			precede(lastOrdered, t)
			between = append(between, t)
			if t.in.Op == ir.Store {
				key := keyOf(t.in.Args[0].Path)
				precede(stores[key], t)
				stores[key] = t
			}
		default:
			precede(lastOrdered, t)
			for _, earlier := range between {
				precede(earlier, t)
			}
			if lastOrdered, between = t, between[:0]; m == fence {
				lastFence = t
			}
		}
	}
	terminator := order[len(order)-1]
	for _, t := range order[:len(order)-1] {
		if len(t.after) == 0 {
			precede(t, terminator)
		}
	}
	for _, t := range order { // so that sinking depth first keeps to the source's order where it can
		slices.SortFunc(t.before, func(x, y *task) int { return int(x.in.ID - y.in.ID) })
	}
}

// storeKey is equal for registers that may be the same.
type storeKey struct {
	file ir.RegisterFile
	last int
}

func keyOf(p *ir.Path) storeKey {
	if len(p.Index) == 0 {
		return storeKey{file: p.File}
	}
	return storeKey{p.File, p.Index[len(p.Index)-1].Offset}
}
