package signature

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/sm4info"
)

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
	lanes           ir.Mask
	last            class
	interpolation   ir.SM4Interpolation
	hasIdleCentroid bool
	hasFactor       bool
}

// grid packs one signature. An element's place never depends on those after it.
type grid struct {
	rows []row
	// register and lane are the place of the last element.
	register, lane int
	// needsNewRow is set from the start of a struct, or of an array's element, until the next vector is
	// placed. If they only repeat semantics, that is the vector after them.
	needsNewRow bool
}

func (e *Element) class() class {
	switch {
	case isDistance(e.system.Value):
		return distanceClass
	case e.at&target.VertexData != 0 && target.SystemValueOf(e.Semantic) == target.InstanceID:
		return interpretedClass // though nothing interprets it there
	case e.SystemValue == 0 || e.isFactor():
		return plainClass
	case e.IsGenerated && (e.SystemValue != sm4info.SystemPrimitiveID || e.at != target.PixelIn):
		return generatedClass
	}
	return interpretedClass
}

func (r row) takes(e *Element, lane int) bool {
	c := e.class()
	switch {
	case r.lanes&(e.Mask<<lane) != 0, r.hasFactor && e.isFactor():
		return false
	case r.interpolation != e.Interpolation, r.hasIdleCentroid != e.hasIdleCentroid:
		return false
	case c == interpretedClass:
		return r.last != distanceClass
	}
	return r.last == c
}

// place puts an element at the lowest lane that any register takes it at. The rows of a matrix lie
// above one another. Structs, the elements of an array, and a vertex shader's inputs, each start a register.
func (g *grid) place(e *Element, x ir.Varying) {
	e.Mask = ir.FirstLanes(e.declared.Len())
	switch {
	case e.File != 0:
		e.Register = -1
		return
	case e.at == target.PixelOut:
		e.Register = int32(e.Index)
		return
	case g.needsNewRow || e.at == target.VertexIn:
		g.register, g.lane = len(g.rows), 0
	case x.Row > 0:
		g.register++
	default:
		g.register, g.lane = g.lowest(e, x.Rows)
	}
	g.needsNewRow = false
	if g.register == len(g.rows) {
		g.rows = append(g.rows, row{})
	}
	r := &g.rows[g.register]
	e.Register, e.Lane, e.Mask = int32(g.register), g.lane, e.Mask<<g.lane
	*r = row{r.lanes | e.Mask, e.class(), e.Interpolation, e.hasIdleCentroid, r.hasFactor || e.isFactor()}
}

// lowest returns the first of n registers that take e at the lowest lane, or else a new one.
func (g *grid) lowest(e *Element, n int) (register, lane int) {
	for lane := range ir.MaxLanes - e.declared.Len() + 1 {
		for i := range len(g.rows) - n + 1 {
			if !slices.ContainsFunc(g.rows[i:i+n], func(r row) bool { return !r.takes(e, lane) }) {
				return i, lane
			}
		}
	}
	return len(g.rows), 0
}
