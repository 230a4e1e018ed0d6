package edit

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// Indexer replaces dynamic indices with selects among all the elements that they may pick.
//
//	before                     after
//	%x = load f32 $a[%i]       %0 = load f32 $a[0]
//	                           %c = ge i32x2 %i.xx, (1, 2)
//	                           %1 = load f32 $a[1]
//	                           %2 = select f32 %c.x, %1, %0
//	                           %3 = load f32 $a[2]
//	                           %x = select f32 %c.y, %3, %2
type Indexer struct {
	*pass.Context
	// Exact makes an index out of range pick nothing, so that a load gives zero. Otherwise such an
	// index picks any element, which takes fewer instructions.
	Exact bool
	// InRange says that the index is proved to pick an element, so an exact choice need not test for the first.
	InRange bool

	b *ir.Builder
	// accesses counts the loads and stores made so far.
	accesses int
}

// maxAccesses is more than any profile without indexable temporaries has instructions for.
const maxAccesses = 1 << 16

// Lower replaces a load or a store with accesses whose indices are all constant.
func (x *Indexer) Lower(in *ir.Instr) {
	place := in.Args[0]
	x.b = ir.Before(in)
	if in.Op == ir.Load {
		in.Replace(x.load(place))
	} else {
		x.store(place, in.Args[1], ir.Operand{})
		in.Remove()
	}
	if x.accesses > maxAccesses {
		x.Errorf(diag.NoInstruction, in.Pos, "%s has too many elements for %v to choose among by a dynamic index",
			place.Path.Var.Name, x.Unit.Target)
	}
}

func (x *Indexer) load(place ir.Operand) ir.Operand {
	if place.Path.IsConst() {
		return x.b.Emit(ir.Load, place.Type(), place)
	}
	places, index := x.elements(place)
	return x.Pick(x.b, index, len(places), func(i int) ir.Operand { return x.load(places[i]) })
}

// store writes value to place if when, which may be absent, is true.
func (x *Indexer) store(place, value, when ir.Operand) {
	if place.Path.IsConst() {
		x.b.Do(ir.Store, place, x.b.Op(ir.Select, when.Splat(value.Len()), value, x.load(place)))
		return
	}
	places, index := x.elements(place)
	for i, picked := range x.picks(index, len(places)) {
		if !when.Absent() {
			picked = x.b.Op(ir.And, when, picked)
		}
		x.store(places[i], value, picked)
	}
}

// elements returns the places that the first dynamic step of place may pick, and its index.
// Those of a uniform end where the frozen interface does.
func (x *Indexer) elements(place ir.Operand) (places []ir.Operand, index ir.Operand) {
	p := place.Path
	step := slices.IndexFunc(p.Index, func(i ir.Index) bool { return !i.IsConst() })
	array := p.Prefix(step)
	for i := range max(array.Type().Len, 1) {
		element := array.At(i).With(p.Index[step+1:]...)
		slot, _ := element.Slot()
		isUnbound := p.Var.Storage == ir.Uniform && p.Var.Indexed && slot >= analysis.UsedExtent(p.Var)
		if i > 0 && (isUnbound || x.accesses > maxAccesses) {
			break
		}
		places = append(places, element.Lanes(place.Swizzle))
		x.accesses++
	}
	return places, p.Index[step].Dynamic
}

// Pick returns the one of n elements that an integer index picks. It asks for each element once, in order.
func (x *Indexer) Pick(b *ir.Builder, index ir.Operand, n int, element func(i int) ir.Operand) ir.Operand {
	x.b = b
	first := element(0)
	t := first.Type()
	fitsRegister := t.Scalar.In(ir.Singles) && n <= ir.MaxLanes && (n > 2 || (n == 2 && x.Exact))
	isDot := fitsRegister && t.Len() == 1
	switch {
	case !x.Profile.Select && x.Profile.Tables && fitsRegister:
		row := b.Load(identityTable(x.Unit).Path().With(ir.IndexOf(index)))
		return x.sum(LanesOf(b.Convert(ir.Bool, row))[:n], first, element, isDot)
	case !x.Profile.Select && t.Scalar.In(ir.Floats), x.Profile.FloatsOnly && x.Exact && isDot:
		return x.sum(x.picks(index, n), first, element, isDot)
	}
	// Each later element overrides the result so far.
	result := first
	var overrides []ir.Operand
	if x.Exact {
		picked := x.picks(index, n)
		overrides = picked[1:]
		if !x.InRange {
			result = x.orZero(picked[0].Splat(t.Len()), first)
		}
	} else {
		overrides = x.compare(ir.Ge, x.comparable(index), 1, n)
	}
	for i, cond := range overrides {
		result = b.Op(ir.Select, cond.Splat(t.Len()), element(i+1), result)
	}
	return result
}

// sum adds up the elements, each taken as zero unless it is picked. Without an instruction that
// selects, that is one mad for each, where a choice between two takes two. Single lanes need only a dot.
func (x *Indexer) sum(picked []ir.Operand, first ir.Operand, element func(int) ir.Operand, isDot bool) ir.Operand {
	values := []ir.Operand{first}
	for i := 1; i < len(picked); i++ {
		values = append(values, element(i))
	}
	if isDot && x.Exact && !x.Profile.Select { // as in fxc, an infinity in another lane spoils the result
		return x.b.Op(ir.Dot, x.b.Vec(values...), x.b.Convert(first.Type().Scalar, x.b.Vec(picked...)))
	}
	if isDot {
		terms := x.orZero(x.b.Vec(picked...), x.b.Vec(values...))
		return x.b.Op(ir.Dot, terms, ir.Number(terms.Type(), 1))
	}
	sum := x.orZero(picked[0].Splat(first.Len()), first)
	for i := 1; i < len(values); i++ {
		sum = x.b.Op(ir.Add, x.orZero(picked[i].Splat(first.Len()), values[i]), sum)
	}
	return sum
}

func (x *Indexer) orZero(cond, o ir.Operand) ir.Operand {
	return x.b.Op(ir.Select, cond, o, ir.Number(o.Type(), 0))
}

// picks returns, for each of n elements, whether the index picks it.
func (x *Indexer) picks(index ir.Operand, n int) []ir.Operand {
	index = x.comparable(index)
	if x.Exact {
		return x.compare(ir.Eq, index, 0, n)
	}
	if n == 1 {
		return []ir.Operand{ir.Literal(ir.Bool, ir.True)}
	}
	reached, before := x.compare(ir.Ge, index, 1, n), x.compare(ir.Lt, index, 1, n)
	picked := []ir.Operand{before[0]}
	for first := 1; first < n-1; first += ir.MaxLanes {
		end := min(first+ir.MaxLanes, n-1)
		group := x.b.Op(ir.And, x.b.Vec(reached[first-1:end-1]...), x.b.Vec(before[first:end]...))
		picked = append(picked, LanesOf(group)...)
	}
	return append(picked, reached[n-2])
}

// comparable returns the index as a float where integers are floats. Unless it must be exact, the
// float from before its truncation serves: int(f) >= 2 holds just when f >= 2 does.
func (x *Indexer) comparable(index ir.Operand) ir.Operand {
	if !x.Profile.FloatsOnly {
		return index
	}
	from := analysis.Origin(index)
	isFrom := func(op ir.Op) bool { return from.Def() != nil && from.Def().Op == op }
	if !x.Exact && isFrom(ir.Convert) && analysis.LaneArg(from, 0).Type().Scalar.In(ir.Singles) {
		from = analysis.LaneArg(from, 0)
		if isFrom(ir.Trunc) || isFrom(ir.Floor) {
			from = analysis.LaneArg(from, 0)
		}
	}
	return x.b.Convert(ir.F32, from)
}

// compare tests the index against each number from first up to but without end, four at a time.
func (x *Indexer) compare(op ir.Op, index ir.Operand, first, end int) []ir.Operand {
	var tests []ir.Operand
	for scalar := index.Type().Scalar; first < end; first += ir.MaxLanes {
		var numbers []uint64
		for n := first; n < min(first+ir.MaxLanes, end); n++ {
			numbers = append(numbers, ir.Encode(scalar, float64(n)))
		}
		tests = append(tests, LanesOf(x.b.Op(op, index.Splat(len(numbers)), ir.Literal(scalar, numbers...)))...)
	}
	return tests
}

// identityTable returns the unit's table whose row i is true in lane i alone. It adds one if there is none.
func identityTable(u *ir.Unit) *ir.Var {
	const name = "$identity" // no name in HLSL
	for _, v := range u.Vars {
		if v.Name == name && v.Storage == ir.Constant {
			return v
		}
	}
	v := &ir.Var{Name: name, Storage: ir.Constant, Type: ir.ArrayOf(ir.TypeOf(ir.Bool.X(ir.MaxLanes)), ir.MaxLanes)}
	v.Init = make([]uint64, ir.MaxLanes*ir.MaxLanes)
	for i := range ir.MaxLanes {
		v.Init[i*(ir.MaxLanes+1)] = ir.True
	}
	u.Vars = append(u.Vars, v)
	return v
}
