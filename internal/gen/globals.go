package gen

import "fmt"

// uniforms declares the struct types and the numbers that a program is given. Every program has
// float4 params, bool enabled and int count.
func (g *generator) uniforms() {
	for range g.IntN(g.size + 1) {
		g.structType()
	}
	g.line("float4 params%s;", pick(g, "", "", "", " : register(c3)"))
	g.see(variable{name: "params", t: vectorOf(floatKind, 4), uniform: true})
	g.looseUniform(vectorOf(intKind, 1+g.IntN(4)))
	g.line("bool enabled;")
	g.line("int count;")
	if !g.profile.IsSM1() {
		g.line("SamplerState filter;")
		g.line("SamplerComparisonState comparer;")
	}
	if g.oneIn(2) {
		g.looseUniform(g.table())
	}
	switch choice := g.IntN(8); {
	case choice < 3 && !g.profile.IsSM1():
		g.buffer("cbuffer")
	case choice == 3 && !g.legacy:
		g.buffer("tbuffer")
	case choice == 4 && g.profile.HasRanges() && len(g.structs) > 0:
		v := variable{name: g.name("u"), t: pick(g, g.structs...)}
		g.line("ConstantBuffer<%s> %s;", v.t.name, v.name)
		g.see(v)
	default:
		for range g.size {
			g.looseUniform(g.anyType(2))
		}
	}
}

// table returns the type of an array such as weights or bones come in.
func (g *generator) table() *dataType {
	length := 3 + g.IntN(4)
	if !g.legacy && g.oneIn(6) {
		length = pick(g, 16, 40, 140)
	}
	return arrayOf(vectorOf(pick(g, floatKind, floatKind, g.anyKind()), pick(g, 1, 2, 4)), length)
}

func (g *generator) buffer(keyword string) {
	g.line("%s Constants {", keyword)
	for range g.size {
		g.member(g.anyType(2))
	}
	g.line("};")
}

// member declares a uniform within a buffer.
func (g *generator) member(t *dataType) {
	v := variable{name: g.name("u"), t: t, uniform: true}
	g.line("%s%s;", g.order(t), t.declare(v.name))
	g.see(v)
}

// looseUniform declares a uniform outside any buffer. An initializer is only its default value.
func (g *generator) looseUniform(t *dataType) {
	v := variable{name: g.name("u"), t: t, uniform: true}
	storage, initial := pick(g, "", "", "", "uniform ", "extern ", "const "), ""
	if t.isVector() && t.kind != doubleKind && g.oneIn(4) {
		initial = " = " + g.initializer(t, literalsOnly)
	}
	if g.Compatible && storage == "" && t.leaves() <= mostLeaves && g.oneIn(2) {
		v.writable, v.static, v.literalStores, v.uniform = true, true, true, false
	}
	g.line("%s%s%s%s;", storage, g.order(t), t.declare(v.name), initial)
	g.see(v)
}

func (g *generator) statics() {
	for range g.IntN(g.size + 1) {
		v := variable{name: g.name("s"), t: g.anyType(1), static: true}
		switch g.IntN(9) {
		case 0, 1:
			g.holdIndex("static ")
			continue
		case 5:
			g.repack("static const ")
			continue
		case 2:
			v.t = g.visibleType()
			g.line("static const %s = %s;", v.t.declare(v.name), g.initializer(v.t, 1))
		case 3, 4:
			g.line("static const %s = %s;", v.t.declare(v.name), g.initializer(v.t, literalsOnly))
		default:
			v.writable = true
			initial := fmt.Sprint(" = ", g.initializer(v.t, 1))
			g.line("static %s%s;", v.t.declare(v.name), pick(g, initial, initial, initial, "")) // which is zero
		}
		g.see(v)
	}
}
