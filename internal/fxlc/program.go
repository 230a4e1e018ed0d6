package fxlc

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/ir"
)

// lane is where one number is: in a register, or with no file, in bits.
type lane struct {
	file           ir.RegisterFile
	register, lane int
	// index adds to the register.
	index *lane
	bits  uint64
	// isWhole marks an integer or a bool that fxlc_2 holds as a float.
	isWhole bool
}

// vector is the lanes of a value. Swizzles and moves only rearrange them, and so cost nothing.
type vector []lane

// isRun reports whether one operand can name all lanes.
func (v vector) isRun() bool {
	for i, x := range v {
		if x.file != v[0].file || x.file != 0 && (x.register != v[0].register || x.index != v[0].index || x.lane != v[0].lane+i) {
			return false
		}
	}
	return true
}

func (v vector) isSplat() bool {
	return !slices.ContainsFunc(v, func(x lane) bool { return x != v[0] })
}

type instruction struct {
	op      ir.Op
	dst     vector
	sources []vector
	pos     ir.Pos
}

// program is code in which each temp register has one value.
type program struct {
	code  []instruction
	pos   ir.Pos
	temps int
	// assigned holds the final register of each temp.
	assigned []int
	literals []ir.Lanes
	pooled   map[ir.Lanes]int
}

func newProgram() *program { return &program{pooled: map[ir.Lanes]int{}} }

// emit computes an op into a new temp.
func (p *program) emit(op ir.Op, sources ...vector) vector {
	n := len(sources[0])
	if op == ir.FXLCDot {
		for i, source := range sources {
			if !source.isRun() {
				sources[i] = p.gather(source)
			}
		}
		dst := p.newTemp(1)
		p.code = append(p.code, instruction{op, dst, sources, p.pos})
		return dst
	}
	if n > 1 && !slices.ContainsFunc(sources, func(v vector) bool { return !v.isSplat() }) {
		return slices.Repeat(p.emit(op, lanesOf(sources, 0)...), n)
	}
	dst := p.newTemp(n)
	p.emitTo(dst, op, sources...)
	return dst
}

func (p *program) gather(v vector) vector {
	dst := p.newTemp(len(v))
	p.emitTo(dst, ir.FXLCMov, v)
	return dst
}

func (p *program) newTemp(lanes int) vector {
	v := make(vector, lanes)
	for i := range v {
		v[i] = lane{file: ir.FXLCTemp, register: p.temps, lane: i}
	}
	p.temps++
	return v
}

func lanesOf(sources []vector, i int) []vector {
	single := make([]vector, len(sources))
	for j, source := range sources {
		single[j] = source[i : i+1]
	}
	return single
}

// emitTo takes one instruction if every operand is a run, and otherwise one for each lane.
func (p *program) emitTo(dst vector, op ir.Op, sources ...vector) {
	whole := slices.Clone(sources)
	if len(whole) == 2 && op <= ir.FXLCDot {
		if op.Is(ir.Commutes) && !whole[1].isRun() {
			whole[0], whole[1] = whole[1], whole[0]
		}
		if whole[0].isSplat() {
			whole[0] = whole[0][:1]
		}
	}
	if dst.isRun() && !slices.ContainsFunc(whole, func(v vector) bool { return !v.isRun() }) {
		p.code = append(p.code, instruction{op, dst, whole, p.pos})
		return
	}
	for i := range dst {
		p.code = append(p.code, instruction{op, dst[i : i+1], lanesOf(sources, i), p.pos})
	}
}

// eachTemp visits the lanes of temps that an instruction reads, its indices included.
func (in *instruction) eachTemp(visit func(lane)) {
	for _, source := range in.sources {
		for _, x := range source {
			if x.index != nil {
				x = *x.index
			}
			if x.file == ir.FXLCTemp {
				visit(x)
			}
		}
	}
}

// removeUnread drops the instructions whose lanes nothing reads.
func (p *program) removeUnread() {
	read := make([][ir.MaxLanes]bool, p.temps)
	for i := len(p.code) - 1; i >= 0; i-- {
		in := &p.code[i]
		if slices.ContainsFunc(in.dst, func(x lane) bool { return x.file != ir.FXLCTemp || read[x.register][x.lane] }) {
			in.eachTemp(func(x lane) { read[x.register][x.lane] = true })
		} else {
			in.op = ir.NoOp
		}
	}
	p.code = slices.DeleteFunc(p.code, func(in instruction) bool { return in.op == ir.NoOp })
}

// writeOutputsDirectly drops each move to an output from a temp that nothing else reads.
func (p *program) writeOutputsDirectly() {
	reads, writers := make([][ir.MaxLanes]int, p.temps), make([][ir.MaxLanes]*instruction, p.temps)
	writes := map[lane]int{}
	for i := range p.code {
		in := &p.code[i]
		in.eachTemp(func(x lane) { reads[x.register][x.lane]++ })
		for _, x := range in.dst {
			if x.file == ir.FXLCTemp {
				writers[x.register][x.lane] = in
			} else {
				writes[x]++
			}
		}
	}
	for i := range p.code {
		move := &p.code[i]
		from := move.sources[0]
		if move.op != ir.FXLCMov || move.dst[0].file != ir.FXLCOutput || from[0].file != ir.FXLCTemp ||
			slices.ContainsFunc(move.dst, func(x lane) bool { return writes[x] > 1 }) {
			continue
		}
		first, end := from[0].lane, from[0].lane+len(from)
		if slices.ContainsFunc(from, func(x lane) bool {
			written := writers[x.register][x.lane].dst
			return reads[x.register][x.lane] > 1 || written[0].lane < first || written[0].lane+len(written) > end
		}) {
			continue
		}
		for _, x := range from {
			if w := writers[x.register][x.lane]; w.dst[0].file == ir.FXLCTemp {
				w.dst = move.dst[w.dst[0].lane-first:][:len(w.dst)]
			}
		}
		move.op = ir.NoOp
	}
	p.code = slices.DeleteFunc(p.code, func(in instruction) bool { return in.op == ir.NoOp })
}

// reuseTemps renumbers the temps. No instruction writes one that it reads, as D3DX works lane by lane in place.
func (p *program) reuseTemps() {
	last, assigned := make([]int, p.temps), slices.Repeat([]int{-1}, p.temps)
	for i := range p.code {
		if dst := p.code[i].dst[0]; dst.file == ir.FXLCTemp {
			last[dst.register] = i
		}
		p.code[i].eachTemp(func(x lane) { last[x.register] = i })
	}
	var free []int
	count := 0
	for i := range p.code {
		in := &p.code[i]
		release := func(x lane) {
			if x.file == ir.FXLCTemp && last[x.register] == i {
				free, last[x.register] = append(free, assigned[x.register]), -1
			}
		}
		if dst := in.dst[0]; dst.file == ir.FXLCTemp && assigned[dst.register] < 0 {
			if len(free) == 0 {
				free, count = append(free, count), count+1
			}
			assigned[dst.register], free = free[len(free)-1], free[:len(free)-1]
		}
		in.eachTemp(release)
		release(in.dst[0])
	}
	p.assigned = assigned
}

// function returns the code as IR, after the definitions of its literals.
func (p *program) function(doubles bool) *ir.Func {
	f := ir.NewFunc("main", ir.Entry)
	args := make([][]ir.Operand, len(p.code))
	for i, in := range p.code {
		for _, v := range slices.Concat([]vector{in.dst}, in.sources) {
			args[i] = append(args[i], p.register(v))
		}
	}
	b, scalar := ir.AtEnd(f.Body, ir.Pos{}), ir.U32
	if doubles {
		scalar = ir.F64
	}
	for i, value := range p.literals {
		b.Do(ir.FXLCDef, ir.Register(ir.FXLCLiteral, i).Whole(), ir.Literal(scalar, value[:]...))
	}
	for i, in := range p.code {
		b.Pos = in.pos
		b.Do(in.op, args[i]...)
	}
	return f
}

// register returns the operand for a run.
func (p *program) register(v vector) ir.Operand {
	x := v[0]
	switch x.file {
	case 0:
		var value ir.Lanes
		for i := range v {
			value[i] = v[i].bits
		}
		if _, ok := p.pooled[value]; !ok {
			p.pooled[value], p.literals = len(p.literals), append(p.literals, value)
		}
		x.file, x.register = ir.FXLCLiteral, p.pooled[value]
	case ir.FXLCTemp:
		x.register = p.assigned[x.register]
	}
	path := ir.Register(x.file, x.register)
	if x.index != nil {
		path.Index[0].Dynamic = p.register(vector{*x.index})
	}
	return path.Lanes((ir.FirstLanes(len(v)) << x.lane).Swizzle())
}
