package rewrite

import (
	"fmt"
	"slices"

	pp "github.com/hlslpipe/hlslpipe/internal/front/preprocess"
	"github.com/hlslpipe/hlslpipe/internal/front/sema"
	"github.com/hlslpipe/hlslpipe/internal/front/types"
)

// The forms of an expression have ${X} for its text, ${T} for its type, and ${OTHER} for a wrong value.
// Those of a vector also have ${LANES} for its length and ${LANE} for the number of one lane.

const call = "${N}(${X})"

var valueForms = []form{
	{name: "helper", global: "${T} ${N}(${T} v) { return v; }", use: call},
	{name: "const-parameter", global: "${T} ${N}(const ${T} v) { return v; }", use: call},
	{name: "default-replaced", use: "${N}(${X}, true)",
		global: "${T} ${N}(${T} v, const bool keep = false) { if (keep) return v; return ${OTHER}; }"},
	{name: "default-taken", use: call,
		global: "${T} ${N}(${T} v, const int n = 3) { ${T} r = ${OTHER}; if (n == 3) r = v; return r; }"},
	{name: "uniform-parameter", use: "${N}(${X}, 2)",
		global: "${T} ${N}(${T} v, uniform int n = 1) { if (n != 2) v = ${OTHER}; return v; }"},
	{name: "out-parameter", use: call,
		global: "void ${N}_copy(${T} a, out ${T} b) { b = a; a = ${OTHER}; }\n" +
			"${T} ${N}(${T} v) { ${T} r; ${N}_copy(v, r); ${N}_copy(v, v); return r; }"},
	{name: "swap", use: call,
		global: "void ${N}_swap(inout ${T} a, inout ${T} b) { ${T} t = a; a = b; b = t; }\n" +
			"${T} ${N}(${T} v) { ${T} r = ${OTHER}; ${LOOP}for (int i = 0; i < 3; i++) ${N}_swap(v, r); return r; }"},
	{name: "early-return", use: call,
		global: "${T} ${N}(${T} v) { ${BRANCH}if (${FALSE}) return ${OTHER}; return v; }"},
	{name: "return-from-loop", use: call,
		global: "${T} ${N}(${T} v) { ${LOOP}for (int i = 0; i < 3; i++) { if (i == 1 && ${TRUE}) return v; } return ${OTHER}; }"},
	{name: "set-on-exit", use: call,
		global: "${T} ${N}(${T} v) { ${T} r = v;\n" +
			"${LOOP}for (int i = 0; i < 2; i++) { if (${FALSE}) { r = ${OTHER}; break; } } return r; }"},
	{name: "through-static", use: call,
		global: "static ${T} ${N}_held;\n${T} ${N}(${T} v) { ${N}_held = v; v = ${OTHER}; return ${N}_held; }"},
	{name: "through-struct", use: call,
		global: "struct ${N}_box { float before; ${T} v; int after; };\n" +
			"${T} ${N}(${T} v) { ${N}_box a = (${N}_box)1; a.v = v; ${N}_box b = a; a.v = ${OTHER}; return b.v; }"},
	{name: "through-array", use: call,
		global: "${T} ${N}(${T} v) { ${T} a[2]; int i = ${ONE}; a[0] = ${OTHER}; a[1] = ${OTHER}; a[i] = v;\n" +
			"if (${FALSE}) a[1] = a[0]; return a[${ONE}]; }"},
	{name: "guarded-index", use: call,
		global: "${T} ${N}(${T} v) { ${T} a[2] = { ${OTHER}, v }; ${T} r = ${OTHER};\n" +
			"for (int i = 0; i < 3; i++) { if (i == 0) continue; r = a[i - 1]; } return r; }"},
}

var numberForms = []form{
	{name: "select", use: "(${TRUE} ? ${X} : ${OTHER})"},
	{name: "select-other", use: "(${FALSE} ? ${OTHER} : ${X})"},
}

var vectorForms = []form{
	{name: "lane-by-lane", use: call,
		global: "${T} ${N}(${T} v) { ${T} r = ${OTHER}; for (int i = ${LANES} - 1; i >= 0; i--) r[i] = v[i]; return r; }"},
	{name: "lane-in-variable", use: call,
		global: "${T} ${N}(${T} v) { int lane = ${LANE}; ${T} r = v; if (${FALSE}) v[${LANE}] = 7; r[lane] = v[lane]; return r; }"},
	{name: "lane-restored", use: call,
		global: "static int ${N}_lane = ${LANE};\n" +
			"${T} ${N}(${T} v) { ${T} r = v; r[${N}_lane] = 7; if (${TRUE}) r[${LANE}] = v[${N}_lane]; return r; }"},
}

var constantForms = []form{
	{name: "constant-in-local", local: "${T} ${N} = ${X};", use: "${N}"},
	{name: "constant-in-const", local: "const ${T} ${N} = ${X};", use: "${N}"},
	{name: "constant-in-static", global: "static ${T} ${N} = ${X};", use: "${N}"},
	{name: "constant-in-static-const", global: "static const ${T} ${N} = ${X};", use: "${N}"},
	{name: "constant-in-table", global: "static const ${T} ${N}[2] = { ${OTHER}, (${T})${X} };", use: "${N}[${ONE}]"},
	{name: "constant-assigned", global: "static ${T} ${N} = ${OTHER};", local: "${N} = ${X};", use: "${N}"},
	{name: "constant-under-guard", local: "${T} ${N} = ${OTHER}; if (${TRUE}) ${N} = ${X};", use: "${N}"},
	{name: "constant-as-default", global: "${T} ${N}(const ${T} v = ${X}) { return v; }", use: "${N}()"},
	{name: "constant-over-default", global: "${T} ${N}(const ${T} v = ${OTHER}) { return v; }", use: call},
}

func (e *editor) passThrough() bool {
	return tryEach(e, e.values, e.passValueThrough)
}

func (e *editor) passValueThrough(v value) bool {
	forms := valueForms
	if v.node.IsNumeric() {
		forms = slices.Concat(forms, numberForms)
	}
	if v.node.Kind == types.Vector {
		forms = slices.Concat(forms, vectorForms, vectorForms)
	}
	return e.rewriteValue(v, pick(e, forms...))
}

func (e *editor) holdConstant() bool {
	return tryEach(e, e.constants, func(v value) bool { return e.rewriteValue(v, pick(e, constantForms...)) })
}

func (e *editor) holdIndex() bool {
	return tryEach(e, e.indices, func(v value) bool {
		if e.isLiteral(v.at) {
			return e.rewriteValue(v, pick(e, constantForms...))
		}
		return e.passValueThrough(v)
	})
}

func (e *editor) rewriteValue(v value, f form) bool {
	name := e.nameType(v.node, v.in)
	lanes := max(v.node.Cols, 1)
	e.apply(f, v.in, v.at, variables{
		"X": "(" + e.textOf(v.at) + ")", "T": name, "OTHER": fmt.Sprintf("(%s)%d", name, pick(e, 0, 1, 7)),
		"LANES": fmt.Sprint(lanes), "LANE": fmt.Sprint(e.random.IntN(lanes)),
	})
	return true
}

// nameType returns one word for a type, and declares it if the type is an array.
func (e *editor) nameType(t *types.Type, in *function) string {
	if t.Kind != types.Array {
		return t.String()
	}
	name := e.name + "_type"
	e.insertBefore(in.declaration, "typedef "+declare(t, name)+";\n")
	return name
}

// mirrors gives the operator that does the same with its operands exchanged.
var mirrors = map[pp.Kind]pp.Kind{
	pp.Less: pp.Greater, pp.Greater: pp.Less, pp.LessEq: pp.GreaterEq, pp.GreaterEq: pp.LessEq,
	pp.Equal: pp.Equal, pp.NotEqual: pp.NotEqual, pp.Add: pp.Add, pp.Mul: pp.Mul,
	pp.And: pp.And, pp.Or: pp.Or, pp.Xor: pp.Xor, pp.AndAnd: pp.AndAnd, pp.OrOr: pp.OrOr,
}

func (e *editor) respell() bool {
	return pick(e, e.mirrorOperands, e.spellOutUpdate)()
}

func (e *editor) mirrorOperands() bool {
	return tryEach(e, e.operators, func(s site[*sema.Binary]) bool {
		mirror, ok := mirrors[s.node.Op]
		operator := e.operatorAfter(s.node.X, s.node.Op)
		if !ok || !s.at.has(operator) || !s.in.isPure(s.at) {
			return false
		}
		left, right := e.textOf(span{s.at.first, operator - 1}), e.textOf(span{operator + 1, s.at.last})
		e.replace(s.at, fmt.Sprintf("((%s) %v (%s))", right, mirror, left))
		e.applied = "mirror"
		return true
	})
}

// operatorAfter returns the token that follows an operand and its parentheses, or -1 if that is another operator.
func (e *editor) operatorAfter(operand sema.Expr, op pp.Kind) int {
	token := e.spanOf(operand).last + 1
	for e.tokens[token].Kind == pp.RParen {
		token++
	}
	return either(e.tokens[token].Kind == op, token, -1)
}

// spellOutUpdate turns x += y into x = x + y, and x++ likewise.
func (e *editor) spellOutUpdate() bool {
	return tryEach(e, e.updates, func(s site[*sema.Update]) bool {
		target, operand := e.spanOf(s.node.Target), "1"
		if !s.in.isPure(span{s.at.first + 1, s.at.last}) || (target.first != s.at.first && target.last != s.at.last) {
			return false
		}
		if target.first == s.at.first && target.last+1 < s.at.last {
			operand = e.textOf(span{target.last + 2, s.at.last})
		}
		e.replace(s.at, fmt.Sprintf("%s = %[1]s %v (%s)", e.textOf(target), s.node.Op, operand))
		e.applied = "spell-out"
		return true
	})
}
