package signature

import "github.com/hlslpipe/hlslpipe/ir"

// class orders what may share a register, from left to right.
type class uint8

const (
	plainClass class = iota
	interpretedClass
	generatedClass // shares only with its like
	distanceClass  // likewise
)

// row is a register of a signature.
type row struct {
	lanes         int
	last          class
	interpolation ir.SM4Interpolation
	hasFactor     bool
}

// grid packs one signature. An element's place never depends on those after it.
type grid struct{ rows []row }

func (e *Element) class() class {
	switch {
	case e.isDistance():
		return distanceClass
	case e.SystemValue == 0 || e.isFactor():
		return plainClass
	case e.IsGenerated && (e.SystemValue != ir.SystemPrimitiveID || e.at != pixelIn):
		return generatedClass
	}
	return interpretedClass
}

func (r row) takes(e *Element) bool {
	c := e.class()
	switch {
	case r.lanes+e.declared.Len() > ir.MaxLanes, r.interpolation != e.Interpolation, r.hasFactor && e.isFactor():
		return false
	case c == interpretedClass:
		return r.last != distanceClass
	}
	return r.last == c
}

// place puts an element in the emptiest register that takes it. The rows of an array, and a
// vertex shader's inputs, each start a register.
func (g *grid) place(e *Element, isArrayRow bool) {
	e.Mask = ir.FirstLanes(e.declared.Len())
	if e.File != 0 {
		e.Register = -1
		return
	}
	if e.at == pixelOut {
		e.Register = int32(e.Index)
		return
	}
	best := len(g.rows)
	for i, r := range g.rows {
		if !isArrayRow && e.at != vertexIn && r.takes(e) && (best == len(g.rows) || r.lanes < g.rows[best].lanes) {
			best = i
		}
	}
	if best == len(g.rows) {
		g.rows = append(g.rows, row{})
	}
	r := &g.rows[best]
	e.Register, e.Lane, e.Mask = int32(best), r.lanes, e.Mask<<r.lanes
	*r = row{r.lanes + e.declared.Len(), e.class(), e.Interpolation, r.hasFactor || e.isFactor()}
}
