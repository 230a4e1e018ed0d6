package sema

import (
	"slices"
	"strconv"
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/format/states"
	"github.com/hlslpipe/hlslpipe/internal/front/syntax"
	"github.com/hlslpipe/hlslpipe/internal/front/types"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/fxinfo"
)

// block is a list of states that is being checked.
type block struct {
	*effectChecker
	place string
	// owner is the [states.State.Block] of its states.
	owner ir.ObjectClass
	list  []fxinfo.State
}

// stateList keeps only the last assignment to each state.
func (e *effectChecker) stateList(place string, owner ir.ObjectClass, list []*syntax.State) []fxinfo.State {
	b := block{effectChecker: e, place: place, owner: owner}
	for _, s := range e.withoutReplacedWords(list) {
		if s.IsCall {
			b.call(s)
		} else {
			b.assignment(s)
		}
	}
	type key struct {
		name  string
		index int
	}
	var kept []fxinfo.State
	seen := map[key]bool{}
	for _, s := range slices.Backward(b.list) {
		if k := (key{s.Name, s.Index}); !seen[k] {
			seen[k], kept = true, append(kept, s)
		}
	}
	slices.Reverse(kept)
	return kept
}

// withoutReplacedWords leaves out a state that is set to a word or a number, and later set again.
// fx_2_0 does not check such a value.
func (e *effectChecker) withoutReplacedWords(list []*syntax.State) []*syntax.State {
	if !e.isFX2() {
		return list
	}
	var kept []*syntax.State
	isSetLater := map[string]bool{}
	for _, s := range slices.Backward(list) {
		name := strings.ToLower(s.Text)
		if s.Index != nil {
			name += "[" + strconv.Itoa(*s.Index) + "]"
		}
		switch s.Value.(type) {
		case *syntax.Name, *syntax.Number:
			if isSetLater[name] && e.states.Find(s.Text) >= 0 {
				continue
			}
		}
		isSetLater[name], kept = true, append(kept, s)
	}
	slices.Reverse(kept)
	return kept
}

func (b *block) call(s *syntax.State) {
	names := stateCalls[findStateCall(s.Text)].states
	for i := range s.Args {
		i = (i + 1) % len(s.Args) // fxc puts the first argument last
		state := &syntax.State{Name: syntax.Name{At: s.At}, Value: s.Args[i]}
		switch {
		case names != nil:
			state.Text = names[i]
		case i == len(s.Args)-1:
			state.Text = "DepthStencilView"
		default:
			state.Text, state.Index = "RenderTargetView", &i
		}
		b.assignment(state)
	}
}

func (b *block) assignment(s *syntax.State) {
	number := b.states.Find(s.Text)
	if number < 0 {
		b.foreignState(s)
		return
	}
	row := &b.states[number]
	indices := b.indices(s, row)
	if indices == nil {
		return
	}
	var state fxinfo.State
	if place := b.place + "." + row.Name; row.Object != ir.NoObject {
		state = b.object(s.Value, row, place)
	} else {
		state = b.numbers(s.Value, row, place)
	}
	for _, state.Index = range indices {
		state.Name = row.Name
		b.list = append(b.list, state)
	}
}

// indices returns those that an assignment sets, or nil after an error.
func (b *block) indices(s *syntax.State, row *states.State) []int {
	const pixelSamplers, displacementSampler = 16, 256
	count := row.Indices
	if b.isFX2() && b.owner == ir.Sampler || row.PerTarget && b.Target.Model() == 40 {
		count = 0
	}
	switch {
	case row.Block != b.owner && (!b.isFX2() || b.owner != ir.NoObject):
		b.errorf(s.Pos, "state %s does not belong in this block", row.Name)
	case row.Name == "GenerateMips":
		b.errorf(s.Pos, "%v has no state %s", b.Target, row.Name)
	case s.Index == nil && count == 0:
		return []int{0}
	case s.Index == nil && row.PerTarget:
		all := make([]int, count)
		for i := range all {
			all[i] = i
		}
		return all
	case s.Index == nil:
		b.errorf(s.Pos, "state %s needs an index", row.Name)
	case count == 0:
		b.errorf(s.Pos, "state %s takes no index here", row.Name)
	case *s.Index < 0 || *s.Index >= count:
		b.errorf(s.Pos, "the highest index of state %s is %d", row.Name, count-1)
	case row.Indices == states.Samplers && *s.Index >= pixelSamplers && *s.Index < displacementSampler:
		b.errorf(s.Pos, "there is no sampler %d: a pixel shader's end at %d, and the others start at %d",
			*s.Index, pixelSamplers-1, displacementSampler)
	case row.Name == "DMapOffset" && *s.Index != displacementSampler:
		b.errorf(s.Pos, "state %s belongs to sampler %d alone", row.Name, displacementSampler)
	default:
		return []int{*s.Index}
	}
	return nil
}

// foreignState handles a state that the profile's table lacks.
func (b *block) foreignState(s *syntax.State) {
	direct3D9 := states.For(ir.Target{Major: 2})
	switch old := direct3D9.Find(s.Text); {
	case b.isFX2() && b.owner == ir.Sampler && strings.EqualFold(s.Text, "Filter"):
		b.splitFilter(s)
	case b.isFX2() && b.owner == ir.NoObject && strings.EqualFold(s.Text, "StateBlock"):
		b.stateBlock(s.Value)
	case old >= 0 && b.owner == ir.Sampler && direct3D9[old].Block == ir.Sampler && b.Options.Compatible: // ignored
	case old >= 0 && b.owner == ir.Sampler && direct3D9[old].Block == ir.Sampler:
		b.errorf(s.Pos, "%v does not have the Direct3D 9 state %s", b.Target, direct3D9[old].Name).Help("/Gec ignores it")
	default:
		m := b.errorf(s.Pos, "unrecognized state '%s'", s.Text)
		if near := diag.Nearest(s.Text, b.states.Names()); near != "" {
			m.Help("did you mean %s?", near)
		}
	}
}

// splitFilter turns the one filter of Direct3D 10 into the three of Direct3D 9.
func (b *block) splitFilter(s *syntax.State) {
	const point, anisotropic, anisotropicFilter = 1, 3, 0x55
	direct3D10 := states.For(ir.Target{Major: 4})
	filter, ok := b.namedValue(s.Value, &direct3D10[direct3D10.Find(s.Text)])
	if !ok || filter > anisotropicFilter || s.Index != nil {
		b.errorf(s.Value.Position(), "in fx_2_0, Filter takes the name of a filter that does not compare")
		return
	}
	for _, part := range [...]struct {
		name string
		bit  int
	}{{"MagFilter", 2}, {"MinFilter", 4}, {"MipFilter", 0}} {
		state := fxinfo.State{Name: part.name}
		if state.Ints = []int32{point + int32(filter>>part.bit&1)}; filter == anisotropicFilter {
			state.Ints[0] = anisotropic
		}
		b.list = append(b.list, state)
	}
}

// stateBlock copies the states of a stateblock variable into a pass.
func (b *block) stateBlock(x syntax.Expr) {
	value := b.expr(x)
	if v, index := variableIn(value); v != nil && index == nil && v.Type.Object.Kind == ir.StateBlock {
		for _, o := range b.objects[v] {
			b.list = append(b.list, o.States...)
		}
	} else if !isInvalid(value) {
		b.errorf(x.Position(), "state StateBlock takes a variable of type stateblock")
	}
}

func (b *block) object(x syntax.Expr, row *states.State, place string) (state fxinfo.State) {
	site := shaderSite{place, row.Object, true}
	literal, isNumber := x.(*syntax.Number)
	switch _, isBlock := x.(*syntax.StateBlock); {
	case isNull(x), isNumber && literal.Value == 0 && !b.isFX2():
	case isEffectValue(x) && !isBlock && states.IsShader(row.Object):
		state.Shader = b.shader(x, site)
	case isEffectValue(x):
		b.errorf(x.Position(), "state %s takes a parameter of the effect", row.Name)
	default:
		value := b.expr(x)
		switch v, index := variableIn(value); {
		case isInvalid(value):
		case v == nil || value.Type().Kind != types.Object || !row.Takes(value.Type().Object.Kind):
			b.errorf(x.Position(), "state %s takes a variable of type %s, not this %v", row.Name, syntax.ClassName(row.Object), value.Type())
		case !b.isParameter[v] && states.IsShader(row.Object):
			state.Shader = b.shader(x, site)
		case !b.isParameter[v]:
			b.errorf(x.Position(), "'%s' is no parameter of an effect for %v", v.Name, b.Target)
		case index != nil && row.Object == ir.Sampler:
			b.errorf(x.Position(), "state %s cannot take an element of an array", row.Name)
		default:
			return b.reference(v, index, 1, place)
		}
	}
	if state.Unit == "" {
		return fxinfo.State{Numbers: fxinfo.Numbers{Ints: []int32{0}}}
	}
	return state
}

// reference assigns a parameter, or an element of one. stride is what [fxinfo.State.Element] counts for each.
func (b *block) reference(v *Var, index Expr, stride int, place string) fxinfo.State {
	state := fxinfo.State{Parameter: v.Name}
	at, isConstant := b.constantIndex(index)
	switch by, inner := b.parameterIn(index); {
	case index == nil:
	case isConstant && (at < 0 || at >= v.Type.Len):
		b.log.Errorf(diag.OutOfBounds, index.Position(), "array index out of bounds")
	case isConstant:
		state.Element = new(at * stride)
	case by != nil && inner == nil && by.Type.Scalar == ir.U32 && !b.isFX2():
		state.By = by.Name
	case b.isFX2():
		state.Expression = b.addPart(place, &Part{Value: index})
	default:
		if cast, ok := index.(*Convert); ok && cast.X.Type().Kind == types.Scalar {
			index = cast.X
		}
		state.Expression = b.addPart(place, &Part{Value: converted(index, types.ScalarOf(ir.U32), index.Position())})
	}
	return state
}
