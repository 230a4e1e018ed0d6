package regalloc

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// word is 32 bits, or undefined.
type word int64

const undefined word = -1

func mix(words ...word) word {
	h := uint64(1)
	for _, w := range words {
		if w == undefined {
			return undefined
		}
		h = (h ^ uint64(w)) * 0x9e3779b97f4a7c15
		h ^= h >> 29
	}
	return word(uint32(h))
}

type place struct {
	file        ir.RegisterFile
	index, lane int
}

// simulator runs a random program: on its values, or with an allocation on registers.
type simulator struct {
	t         *testing.T
	a         *Allocation
	values    map[*ir.Value][]word
	registers map[place]word
	// seen holds the outputs at each emit and return.
	seen []map[place]word
	// choices are the blocks that the run on values took. The run on registers repeats them, as
	// a condition may be undefined.
	choices []word
	trips   []int
}

func (s *simulator) read(o ir.Operand, t ir.Scalar) []word {
	var words []word
	width := widthOf(t)
	if o.Path != nil {
		width = 1
	}
	for i := range o.Len() * width {
		lane, half := o.Swizzle.At(i/width), i%width
		switch {
		case o.Value != nil:
			words = append(words, s.values[o.Value][lane*width+half])
		case o.IsUndef(i / width):
			words = append(words, undefined)
		case o.Const != nil:
			words = append(words, word(uint32(o.Const.Bits[lane]>>(32*half))))
		default:
			words = append(words, s.readRegister(o.Path, lane))
		}
	}
	return words
}

func (s *simulator) readRegister(p *ir.Path, lane int) word {
	x := p.Index[0]
	switch {
	case !x.IsConst():
		return mix(s.read(x.Dynamic, ir.U32)[0], word(lane))
	case p.File == ir.SM4Input:
		return mix(word(x.Offset), word(lane))
	case p.File != ir.SM4Temp || x.Offset >= s.a.Temps():
		s.t.Fatalf("%s%d is read", p.File.Info().Name, x.Offset)
	}
	if w, ok := s.registers[place{p.File, x.Offset, lane}]; ok {
		return w
	}
	return undefined
}

func (s *simulator) write(dst ir.Operand, at func(k, position int) word) {
	for k := range dst.Len() {
		s.registers[place{dst.Path.File, dst.Path.Index[0].Offset, dst.Swizzle.At(k)}] = at(k, dst.Swizzle.At(k))
	}
}

func (s *simulator) encoded(o ir.Operand, t ir.Scalar) []word {
	if legal := s.a.machine.Swizzles; legal != nil && o.Path != nil && o.Swizzle.Mask().Len() > 1 && !slices.Contains(legal, o.Swizzle) {
		s.t.Fatalf("the swizzle %v cannot be encoded", o.Swizzle)
	}
	return s.read(o, t)
}

// whole reads all the lanes of operand i, in order.
func (s *simulator) whole(in *ir.Instr, i int) []word {
	o := in.Args[i]
	t := o.Type().Scalar
	if s.a == nil {
		return s.read(o, t)
	}
	source := s.a.Operand(in, i)
	if testRule(in).Plain.has(i) && source.Path != nil && source.Swizzle != ir.Identity(4) {
		s.t.Fatalf("a plain operand has the swizzle %v", source.Swizzle)
	}
	return s.encoded(source, t)[:o.Len()*widthOf(t)]
}

// block returns the terminator that ended it.
func (s *simulator) block(b *ir.Block) *ir.Instr {
	for in := range b.All() {
		if s.a != nil {
			for _, m := range s.a.Moves(in) {
				words := s.encoded(m.Src, m.Scalar)
				s.write(m.Dst, func(_, position int) word { return words[position] })
			}
			if in.Op == ir.Break && testRule(in).Tied && len(s.a.Moves(in))+len(s.a.Moves(b.Owner)) > 0 {
				s.t.Fatal("a tied break has moves")
			}
			if !s.a.Emits(in) {
				continue
			}
		} else if passesOperands(in) {
			s.pass(in)
		}
		if in.Op == ir.Return || in.Op == ir.Emit {
			s.observe()
		}
		if in.Op.Is(ir.Terminator) {
			return in
		}
		if len(in.Blocks) == 0 {
			s.compute(in)
		} else if jump := s.construct(in); jump.Destination() != in {
			return jump
		}
	}
	return nil
}

func (s *simulator) pass(in *ir.Instr) {
	var all [][]word
	for i, v := range joinedValues(in) {
		all = append(all, s.read(in.Args[i], v.Type.Scalar))
	}
	for i, v := range joinedValues(in) {
		s.values[v] = all[i]
	}
}

func (s *simulator) observe() {
	outputs := maps.Clone(s.registers)
	maps.DeleteFunc(outputs, func(p place, w word) bool { return p.file == ir.SM4Temp || w == undefined })
	maps.DeleteFunc(s.registers, func(p place, _ word) bool { return p.file == ir.SM4Output })
	s.seen = append(s.seen, outputs)
}

func (s *simulator) construct(in *ir.Instr) *ir.Instr {
	if in.Op != ir.Loop {
		return s.block(in.Blocks[s.choose(in)])
	}
	s.trips = append(s.trips, 0)
	defer func() { s.trips = s.trips[:len(s.trips)-1] }()
	for {
		s.trips[len(s.trips)-1]++
		if jump := s.block(in.Blocks[0]); jump.Op != ir.Continue {
			return jump
		}
	}
}

func (s *simulator) choose(in *ir.Instr) int {
	var choice word
	switch cond := in.Args[0]; {
	case cond.Type().Scalar == ir.Bool:
		return min(3-s.trips[len(s.trips)-1], 1)
	case in.Op == ir.If:
		choice = mix(s.whole(cond.Def(), 0)[0], s.whole(cond.Def(), 1)[0])
	default:
		choice = s.whole(in, 0)[0]
	}
	if s.a == nil {
		s.choices = append(s.choices, choice)
	} else if want := s.choices[0]; want != undefined && want != choice {
		s.t.Fatalf("instruction %d has a wrong condition", in.ID)
	} else {
		choice, s.choices = want, s.choices[1:]
	}
	return int(choice+1) % len(in.Blocks)
}

func (s *simulator) compute(in *ir.Instr) {
	switch {
	case in.Op == ir.Emit || in.Op == foldedOp:
	case in.Op == ir.Store && s.a == nil:
		words := s.whole(in, 1)
		s.write(in.Args[0], func(k, _ int) word { return words[k] })
	case in.Op == ir.Store:
		words := s.encoded(s.a.Operand(in, 1), ir.U32)
		s.write(in.Args[0], func(_, position int) word { return words[position] })
	case s.a == nil:
		s.computeValues(in)
	default:
		s.computeRegisters(in)
	}
}

// laneWord gives word k of result r from the operands' words at a position, or from all of them.
func laneWord(in *ir.Instr, args [][]word, r, k, position int) word {
	switch {
	case in.Op == ir.MakeDouble:
		return args[position%2][position/2]
	case in.Op == ir.DoubleLow:
		return args[0][2*position]
	case in.Op == ir.DoubleHigh:
		return args[0][2*position+1]
	case in.Op == ir.Vec || in.Op == ir.Load:
		return slices.Concat(args...)[position]
	case in.Op.Is(ir.PerLane):
		return mix(word(r), args[0][position], args[1][position])
	}
	return mix(append(slices.Concat(args...), word(k))...)
}

func (s *simulator) computeValues(in *ir.Instr) {
	var args [][]word
	for i := range in.Args {
		args = append(args, s.whole(in, i))
	}
	for r, v := range in.Results {
		s.values[v] = nil
		for k := range v.Type.Len() * widthOf(v.Type.Scalar) {
			s.values[v] = append(s.values[v], laneWord(in, args, r, k, k))
		}
	}
}

func (s *simulator) computeRegisters(in *ir.Instr) {
	rule := testRule(in)
	var args [][]word
	for i, o := range in.Args {
		if in.Op.Is(ir.PerLane) || in.Op == ir.Load {
			args = append(args, s.encoded(s.a.Operand(in, i), o.Type().Scalar))
		} else {
			args = append(args, s.whole(in, i))
		}
	}
	for r, v := range in.Results {
		dst, lanes := s.a.Dest(v)
		if dst.Absent() {
			continue
		}
		width := widthOf(v.Type.Scalar)
		switch {
		case rule.Fixed && width == 1 && lanes != dst.Swizzle, rule.Writes != 0 && lanes != ir.Identity(4):
			s.t.Fatalf("instruction %d writes its lanes %v to %v", in.ID, lanes, dst.Swizzle)
		case width == 2 && dst.Swizzle.Mask()&0b0101*3 != dst.Swizzle.Mask():
			s.t.Fatalf("a double is written to %v", dst.Swizzle)
		case rule.TempOnly && dst.Path.File != ir.SM4Temp:
			s.t.Fatalf("instruction %d writes an output", in.ID)
		case rule.Apart != 0 && (dst.Path.Equal(s.a.Operand(in, 0).Path) || dst.Path.Equal(s.a.Operand(in, 1).Path)):
			s.t.Fatalf("instruction %d overwrites a source", in.ID)
		}
		s.write(dst, func(k, position int) word { return laneWord(in, args, r, lanes.At(k/width), position) })
	}
}

func testContext() *pass.Context {
	return &pass.Context{Log: &diag.Log{}, Unit: &ir.Unit{Target: ir.Target{Major: 5}, Level: ir.Offsets}}
}

func allocate(t testing.TB, f *ir.Func, m *Machine) *Allocation {
	c := testContext()
	a := Allocate(c, f, m)
	if a == nil {
		t.Fatal(c.Messages[0])
	}
	return a
}

func TestRegistersComputeWhatValuesDo(t *testing.T) {
	for seed := range uint64(1500) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			machine, scalars := testMachine(nil), []ir.Scalar{ir.U32}
			switch seed % 3 {
			case 1:
				machine = testMachine(pixel20Swizzles())
			case 2:
				scalars = append(scalars, ir.U32, ir.F64, ir.Min16U)
			}
			f := randomProgram(seed, 4+int(seed%47), scalars...)
			want := simulator{t: t, values: map[*ir.Value][]word{}, registers: map[place]word{}}
			want.block(f.Body)
			if seed%2 == 0 {
				f.Renumber()
				Schedule(testContext(), f)
			}
			got := simulator{t: t, a: allocate(t, f, machine), registers: map[place]word{}, choices: want.choices}
			got.block(f.Body)
			for i, outputs := range want.seen {
				for p, w := range outputs {
					if got.seen[i][p] != w {
						t.Fatalf("at observation %d, %v is %x, want %x", i, p, got.seen[i][p], w)
					}
				}
			}
		})
	}
}

func BenchmarkAllocate(b *testing.B) {
	for _, size := range []int{1000, 10000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for b.Loop() {
				b.StopTimer()
				f := randomProgram(1, size, ir.U32)
				b.StartTimer()
				allocate(b, f, testMachine(nil))
			}
		})
	}
}
