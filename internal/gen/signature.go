package gen

import (
	"fmt"
	"strings"
)

// mostVaryings is how many vectors with a TEXCOORD every profile has room for, with one to spare.
const mostVaryings = 7

// signature hands out the TEXCOORD indices of one side of a stage.
type signature struct {
	next int
	// mayRepeat allows two fields to have one semantic, as they do in an array of structs.
	mayRepeat bool
}

// varyings declares a struct whose vectors have semantics, and a position if that has a name.
func (g *generator) varyings(position string, mayRepeat bool) *dataType {
	return g.varyingStruct(&signature{mayRepeat: mayRepeat}, position, true)
}

func (g *generator) varyingStruct(s *signature, position string, mayNest bool) *dataType {
	t := &dataType{name: g.name("Varyings")}
	var members []string
	add := func(f *dataType, modifier, semantic string) {
		members = append(members, fmt.Sprintf("%s%s%s;", modifier, f.declare(fieldName(len(t.fields))), semantic))
		t.fields = append(t.fields, f)
	}
	if position != "" {
		add(vectorOf(floatKind, 4), "", " : "+position)
	}
	for n := 1 + g.IntN(3); n > 0 && s.next < mostVaryings; n-- {
		if !mayNest || !g.oneIn(4) {
			add(g.varying(s))
			continue
		}
		inner := g.varyingStruct(s, "", false)
		if s.mayRepeat && s.next+inner.leaves() <= mostVaryings && g.oneIn(2) {
			s.next += inner.leaves()
			inner = arrayOf(inner, 2)
		}
		add(inner, "", "")
	}
	g.line("struct %s { %s };", t.name, strings.Join(members, " "))
	return t
}

// varying returns what takes one semantic and the indices after it.
func (g *generator) varying(s *signature) (t *dataType, modifier, semantic string) {
	t = vectorOf(floatKind, 1+g.IntN(4))
	room := mostVaryings - s.next
	switch choice := g.IntN(12); {
	case choice < 2 && !g.legacy:
		t, modifier = vectorOf(pick(g, intKind, uintKind), t.lanes), "nointerpolation "
	case choice == 2 && !g.legacy:
		modifier = pick(g, "nointerpolation ", "noperspective ", "centroid ", "linear ")
	case choice == 3 && room >= 2:
		t = arrayOf(t, 2)
	case choice == 4 && room >= 2 && (!g.ForFXC || !g.profile.IsLevel9()): // where fxc orders a row's lanes in another way
		t = matrixOf(2, 2)
		modifier = g.order(t)
	case choice == 5 && room >= 2: // whose fields take the indices in turn
		if g.ForFXC && !g.profile.IsSM1() { // where fxc makes one element of fields that share a register
			t = vectorOf(floatKind, 4)
		}
		t = &dataType{name: g.name("Pair"), fields: []*dataType{t, vectorOf(floatKind, 1+g.IntN(4))}}
		g.line("struct %s { %s; %s; };", t.name, t.fields[0].declare("a"), t.fields[1].declare("b"))
		if room >= 4 && g.oneIn(3) {
			t = arrayOf(t, 2)
		}
	case choice == 6:
		modifier = "precise "
	}
	semantic = fmt.Sprint(" : TEXCOORD", s.next)
	s.next += t.leaves()
	return t, modifier, semantic
}

func (g *generator) position() string {
	if g.profile.IsSM1() {
		return "POSITION"
	}
	return "SV_Position"
}

// inputs returns the parameters through which a vertex or pixel shader is given its varyings.
func (g *generator) inputs() (list []string) {
	if g.isPixel() && !g.profile.IsSM1() && (g.hasUAV || g.oneIn(2)) {
		list = append(list, "float4 position : SV_Position")
	}
	s := &signature{mayRepeat: g.isPixel()}
	for n := 1 + g.IntN(3); n > 0 && s.next < mostVaryings; n-- {
		v, modifier, semantic := variable{name: g.name("in"), writable: true, literalStores: true}, "", ""
		if g.oneIn(4) {
			v.t = g.varyingStruct(s, "", true)
		} else {
			v.t, modifier, semantic = g.varying(s)
		}
		list = append(list, modifier+v.t.declare(v.name)+semantic)
		g.see(v)
	}
	if !g.oneIn(4) {
		return list
	}
	switch {
	case g.isPixel() && !g.legacy:
		g.see(variable{name: "front", t: vectorOf(boolKind, 1)})
		return append(list, "bool front : SV_IsFrontFace")
	case g.isPixel() && g.profile.Major == 3:
		g.see(variable{name: "(face > 0)", t: vectorOf(boolKind, 1)})
		return append(list, "float face : VFACE")
	case !g.isPixel() && !g.legacy:
		g.see(variable{name: "vertex", t: vectorOf(uintKind, 1)})
		return append(list, "uint vertex : SV_VertexID")
	case !g.isPixel():
		g.see(variable{name: "bones", t: vectorOf(intKind, 4)})
		return append(list, "int4 bones : BLENDINDICES")
	}
	return list
}

// output is a variable that a vertex or pixel shader puts out.
type output struct {
	variable
	modifier, semantic string
}

func (o output) String() string { return o.modifier + "out " + o.t.declare(o.name) + o.semantic }

func (g *generator) outputs() (list []output) {
	add := func(t *dataType, modifier, semantic string) {
		v := variable{name: g.name("out"), t: t, writable: true, literalStores: true}
		list = append(list, output{v, modifier, semantic})
	}
	n, float4 := 1+g.IntN(min(g.size+1, 4)), vectorOf(floatKind, 4)
	switch {
	case g.isPixel() && g.profile.IsSM1():
		for i := range n {
			add(float4, "", fmt.Sprint(" : COLOR", i))
		}
	case g.isPixel():
		add(float4, pick(g, "", "", "", "precise "), " : SV_Target")
		for i := 1; i < n; i++ {
			t := float4
			if !g.legacy {
				t = vectorOf(pick(g, floatKind, intKind, uintKind), 4)
			}
			add(t, "", fmt.Sprint(" : SV_Target", i))
		}
	case g.oneIn(3):
		add(g.varyings(g.position(), false), "", "")
	default:
		add(float4, pick(g, "", "", "precise "), " : "+g.position())
		for s := (&signature{}); len(list) < n && s.next < mostVaryings; {
			add(g.varying(s))
		}
	}
	return list
}
