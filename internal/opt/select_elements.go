package opt

import (
	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/edit"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// selectElements keeps a small private array out of memory: a dynamic index chooses among its elements
// by selects, and copy-prop then makes values of them. An index out of range reads zero and writes nothing.
//
//	before                          after
//	%x = load f32 $t[%i]            %0 = load f32 $t[0]
//	                                %1 = load f32 $t[1]
//	                                %c = eq u32 %i, 1
//	                                %x = select f32 %c, %1, %0
func selectElements(c *pass.Context, f *ir.Func) {
	if !c.Profile.IndexedTemps || (len(f.Locals) == 0 && !hasStatics(c.Unit)) {
		return
	}
	const mostChoices = 4 // for one access; with more, the selects cost more than they save
	tracked := newElementTable(c, f).first
	var indexed []*ir.Instr
	for in := range f.Body.Walk() {
		p := in.Arg(0).Path
		if p == nil || p.IsConst() {
			continue
		}
		if _, isTracked := tracked[p.Var]; !isTracked {
			continue
		}
		indexed = append(indexed, in)
		if choicesOf(p) > mostChoices || isPrecise(p) {
			delete(tracked, p.Var)
		}
	}
	var ranges *analysis.Ranges
	for _, in := range indexed {
		in.Resolve()
		p := in.Args[0].Path
		if _, isSmall := tracked[p.Var]; !isSmall || !c.Allow(in, "selected an element") {
			continue
		}
		if ranges == nil {
			ranges = analysis.NewRanges(c.Scratch, c.Unit, f)
		}
		indexer := edit.Indexer{Context: c, Exact: true, InRange: ranges.StaysInRange(p)}
		indexer.Lower(in)
	}
	if ranges != nil { // few shaders get here, so these two are no steps of the pipeline
		f.Renumber()
		copyProp(c, f)
		f.Renumber()
		scalarize(c, f)
	}
}

// choicesOf counts the places that a path may mean.
func choicesOf(p *ir.Path) int {
	n, t := 1, p.Var.Type
	for _, x := range p.Index {
		if !x.IsConst() {
			n *= t.Len
		}
		t, _ = t.Step(x.Offset)
	}
	return n
}
