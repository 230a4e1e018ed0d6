package irtext

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/ir"
)

// In the text, the half of a level-9 shader comes right after its owner, and a shader names its preshader.
// Only this file knows that: in memory, owners and parts point at each other.

// parsedUnit is a unit with what its text says about its parts.
type parsedUnit struct {
	*ir.Unit
	start     ir.Pos
	preshader string
}

// link attaches each part to its owner. A half that starts the text has none, as in the dump of one unit.
func (p *parser) link(units []parsedUnit) *ir.Module {
	m, expressions := &ir.Module{}, map[string]*ir.Unit{}
	for i, u := range units {
		m.Units = append(m.Units, u.Unit)
		if u.Target.Stage == ir.Expression && !u.Level9 {
			expressions[u.Name] = u.Unit
		}
		if !u.Level9 || i == 0 {
			continue
		}
		owner := units[i-1]
		if !owner.Target.IsLevel9() || owner.Level9 || !u.Target.IsSM1() || owner.Target.Stage != u.Target.Stage {
			p.failAt(u.start, "a level9 unit is the Direct3D 9 half of the unit before it, and %v is no half of %v",
				u.Target, owner.Target)
		}
		owner.Attach(u.Unit)
	}
	for _, u := range units {
		switch preshader := expressions[u.preshader]; {
		case u.preshader == "":
		case u.Level9 || !u.Target.IsSM1() || u.Target.Stage > ir.Pixel:
			p.failAt(u.start, "only a Direct3D 9 shader has a preshader")
		case preshader == nil || preshader.Owner != nil:
			p.failAt(u.start, "the preshader %q is missing, or belongs to another shader", u.preshader)
		default:
			u.Attach(preshader)
		}
	}
	return m
}

// inTextOrder returns the units of a module, with each part right after its owner if that is among them.
func inTextOrder(m *ir.Module) (units []*ir.Unit) {
	listed := map[*ir.Unit]bool{}
	for _, u := range m.Units {
		listed[u] = true
	}
	for _, u := range m.Units {
		if !listed[u.Owner] {
			parts := slices.DeleteFunc(u.Parts(), func(part *ir.Unit) bool { return !listed[part] })
			units = append(append(units, u), parts...)
		}
	}
	return units
}
