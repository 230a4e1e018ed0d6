package fxc

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/sm1info"
	"github.com/hlslpipe/hlslpipe/ir/sm4info"
)

// Some columns of the op table leave no trace in bytecode, but steer the passes. The tests in this file derive each
// a second way: from fxc's instructions, from the neutral op of the same meaning, or from Direct3D's names.

func targetOps() []ir.Op { return slices.DeleteFunc(ir.Ops(), ir.Op.IsNeutral) }

// is reports whether a pattern matches the whole of an op's name.
func is(op ir.Op, pattern string) bool {
	return regexp.MustCompile("^(?:" + pattern + ")$").MatchString(op.String())
}

const (
	declarations = `sm1.(dcl|def[bi]?)|fxlc.def|sm4.(dcl_.*|hs_.*|customdata)`
	// The texture instructions of ps_1_x, which the passes know nothing of.
	opaque = `sm1.(bem|texbeml?|texreg2.*|texm3x.*|texdp3.*|texdepth)`
)

// keptInstructions visits the instructions of all kept bytecode.
func keptInstructions(t *testing.T, visit func(*ir.Instr)) {
	for _, m := range keptModules(t) {
		for _, u := range m.Units {
			for _, f := range u.Funcs {
				for in := range f.Body.All() {
					visit(in)
				}
			}
		}
	}
}

func TestOperandCounts(t *testing.T) {
	t.Parallel()
	const varying = `sm1.(sgn|sincos|texcoord|texld)|fxlc.dotswiz|` +
		`sm4.(dcl_(immediateConstantBuffer|constantbuffer|function_table|interface)|customdata|message)`
	for _, op := range targetOps() {
		if is(op, varying) != (op.Info().Args < 0) {
			t.Errorf("%v has %d sources", op, op.Info().Args)
		}
	}
	keptInstructions(t, func(in *ir.Instr) {
		if info := in.Op.Info(); info.Args >= 0 && len(in.Args) != info.Dsts+info.Args {
			t.Errorf("%v has %d operands in bytecode", in.Op, len(in.Args))
		}
	})
}

func TestFlags(t *testing.T) {
	t.Parallel()
	negates := map[ir.Op]bool{}
	keptInstructions(t, func(in *ir.Instr) {
		isNegated := func(o ir.Operand) bool { return o.Mod&ir.NegMod != 0 }
		if in.Op.Info().On.In(ir.Ints) && slices.ContainsFunc(in.Args, isNegated) {
			negates[in.Op] = true
		}
	})
	for _, op := range targetOps() {
		want := expectedFlags(op)
		if negates[op] {
			want |= ir.NegatesInts
		}
		if op.Info().Flags != want {
			t.Errorf("%v has the flags %b, and should have %b", op, op.Info().Flags, want)
		}
	}
}

func expectedFlags(op ir.Op) ir.OpFlags {
	info := op.Info()
	switch {
	case is(op, `sm4.*`) && is(op, declarations):
		return ir.Declaration | ir.HasEffect
	case is(op, declarations):
		return ir.Declaration
	case is(op, `sm4.ld(ms)?(_s)?`): // a texture cannot change
		return ir.Pure
	case info.Like != ir.NoOp:
		return info.Like.Info().Flags &^ ir.HasStatus
	case info.Pair[0] != ir.NoOp:
		return info.Pair[0].Info().Flags
	case op == ir.SM1Nop:
		return 0
	case info.Dsts == 0, is(op, opaque):
		return ir.HasEffect
	}
	flags := ir.Pure
	if info.F32 != nil || info.F64 != nil || info.Bits != nil || is(op, `sm1.setp|sm4.(swapc|uaddc|usubb)`) {
		flags |= ir.PerLane
	}
	if is(op, `sm1.dp.*|sm4.uaddc`) {
		flags |= ir.Commutes
	}
	if op == ir.SM1TexLd {
		flags |= ir.Derivative
	}
	return flags
}

func TestKindsOfDirect3D9(t *testing.T) {
	t.Parallel()
	for _, op := range targetOps() {
		want := target.ArithmeticOp
		switch {
		case !is(op, `sm1.*`), op == ir.SM1Nop:
		case is(op, declarations):
			want = target.SetupOp
		case is(op, `sm1.tex.*`):
			want = target.TextureOp
		case op.Info().Dsts == 0:
			want = target.FlowOp
		}
		if target.KindOf(op) != want {
			t.Errorf("%v is of kind %d, and should be of kind %d", op, target.KindOf(op), want)
		}
	}
}

// An op has one meaning at most, and it fits the op's operands.
func TestMeanings(t *testing.T) {
	t.Parallel()
	const withoutMeaning = declarations + `|` + opaque + `|sm1.(m\dx\d|setp|texcoord|texld.?)|` +
		`sm4.(swapc|uaddc|usubb)|fxlc.dotswiz`
	const likeWithoutResult = `sm4.(discard|emit.*|cut.*|sync|abort)`
	for _, op := range targetOps() {
		info, meanings := op.Info(), 0
		for _, has := range []bool{
			info.Like != ir.NoOp, info.Pair[0] != ir.NoOp,
			info.F32 != nil, info.F64 != nil, info.Bits != nil, info.Whole != nil,
		} {
			if has {
				meanings++
			}
		}
		want := 1
		if is(op, withoutMeaning) || (info.Dsts == 0 && !is(op, likeWithoutResult)) {
			want = 0
		} else if is(op, `sm4.dp\d`) { // like dot, on a number of lanes that the name gives
			want = 2
		}
		if meanings != want {
			t.Errorf("%v has %d meanings, and should have %d", op, meanings, want)
		}
		if info.Like != ir.NoOp && is(op, likeWithoutResult) && op != ir.SM4Sync &&
			!strings.HasPrefix(op.String(), "sm4."+info.Like.String()) {
			t.Errorf("%v is not like %v", op, info.Like)
		}
		isAccess := info.Like != ir.NoOp && len(info.Like.Info().Operands) > 0
		if isAccess != (info.From != "") || (isAccess && len(info.From) != info.Dsts+info.Args-info.Results()) {
			t.Errorf("%v cannot take its operands from %q", op, info.From)
		}
		isPlain := op.Is(ir.PerLane) || info.Like == ir.Dot || (info.Dsts == 0 && info.Args == 0) || !is(op, `sm4.*`)
		if isPlain != (info.Kinds == "") {
			t.Errorf("%v cannot have operands of the kinds %q", op, info.Kinds)
		}
	}
}

// scalarByName has the first scalar whose pattern matches an op's name.
type scalarByName []struct {
	scalar  ir.Scalar
	pattern string
}

func (list scalarByName) of(op ir.Op) ir.Scalar {
	for _, row := range list {
		if is(op, row.pattern) {
			return row.scalar
		}
	}
	return ir.NoScalar
}

var (
	operandScalars = scalarByName{
		{ir.F32, `sm1.(def|ifc|breakc|texkill)|sm4.dcl_hs_max_tessfactor`},
		{ir.Bool, `sm1.defb|fxlc.(bto.|movc)`},
		{ir.U32, `sm4.(dcl_(constantbuffer|index.*|temps|maxout|.*_count))`},
		{ir.U32, `sm4.dcl_(thread_group|tgsm_.*|.*_structured|gsinstances)`},
		{ir.U32, `sm4.(customdata|fcall|u.*|and|or|xor|not|countbits|firstbit_(hi|lo))`},
		{ir.U32, `sm4.(bfi|bfrev|msad|f16tof32|check_.*)`},
		{ir.U32, `sm4.(imm_)?atomic_(u.*|and|or|xor)|fxlc.(u.*|bu..|and|or|xor|not)`},
		{ir.I32, `sm1.defi|sm4.(breakc|callc|continuec|retc|if|switch|case|discard)`},
		{ir.NoScalar, `sm4.(movc?|swapc|gather4_po.*|bufinfo|sampleinfo|store_.*)`},
		{ir.NoScalar, `sm4.(eval_centroid|imm_atomic_(alloc|consume))`},
		{ir.NoScalar, `sm4.(emit.*|cut.*|default|continue|(end)?switch|sync|abort|debug_break|message)|fxlc.dotswiz`},
		{ir.NoScalar, `sm..(nop|call(nz)?|label|ret|(end)?(loop|rep|if)|else|breakp?|phase)`},
		{ir.NoScalar, declarations + `|` + opaque},
		{ir.I32, `sm4.(i.*|atomic_.*|ld.*|firstbit_shi|resinfo|samplepos|eval_.*)|fxlc.(i.*|bi..)`},
		{ir.F64, `sm4.d(add|max|min|mul|eq|ge|lt|ne|movc?|div|fma|rcp|to.)`},
		{ir.F32, `.*`},
	}
	// Only the ops whose result has another scalar than their operands name it.
	resultScalars = scalarByName{
		{ir.Bool, `.*\..tob|sm4.([diu]?(eq|ne|lt|ge)|check_.*)|sm1.setp`},
		{ir.I32, `.*\..toi|sm1.mova`},
		{ir.U32, `.*\..tou|sm4.f32tof16|fxlc.movc`},
		{ir.F32, `.*\..tof|sm4.f16tof32`},
		{ir.F64, `.*\..tod`},
	}
)

func TestScalars(t *testing.T) {
	t.Parallel()
	for _, op := range targetOps() {
		info, on, to := op.Info(), operandScalars.of(op), resultScalars.of(op)
		if info.On != on || info.To != to {
			t.Errorf("%v goes from %v to %v, and its name says from %v to %v", op, info.On, info.To, on, to)
		}
	}
}

// constantsIn returns the names of the constants of a type in a source file, without their prefix and in lower case.
func constantsIn(t *testing.T, path, typeName, prefix string) (names []string) {
	file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
	if err != nil {
		t.Fatal(err)
	}
	for _, declaration := range file.Decls {
		block, ok := declaration.(*ast.GenDecl)
		if !ok || block.Tok != token.CONST || fmt.Sprint(block.Specs[0].(*ast.ValueSpec).Type) != typeName {
			continue
		}
		for _, spec := range block.Specs {
			if name := spec.(*ast.ValueSpec).Names[0].Name; name != "_" {
				names = append(names, strings.ToLower(strings.TrimPrefix(name, prefix)))
			}
		}
	}
	return names
}

func opNames(set string) (names []string) {
	for _, op := range targetOps() {
		if name, ok := strings.CutPrefix(op.String(), set); ok {
			names = append(names, name)
		}
	}
	return names
}

// A row that goes by position would take another constant's place unnoticed, if no code used the two constants.
func TestConstantsNameTheirRows(t *testing.T) {
	t.Parallel()
	// These are the constants that are not spelled as their rows are.
	spellings := map[string]string{
		"dotlanes": "dotswiz", "ilt": "bilt", "ige": "bige", "ieq": "bieq", "ine": "bine", "uge": "buge", "ult": "bult",
		"nousage": "none", "pointsize": "psize", "nocompare": "none",
		"rendertargetindex": "rendertargetarrayindex", "viewportindex": "viewportarrayindex",
	}
	for _, table := range []struct {
		path, typeName, prefix string
		rows                   []string
	}{
		{"ops_sm1.go", "Op", "SM1", opNames("sm1.")},
		{"ops_fxlc.go", "Op", "FXLC", opNames("fxlc.")},
		{"sm1.go", "SM1Usage", "Usage", ir.NoUsage.Names()},
		{"sm1.go", "SM1Compare", "Compare", ir.NoCompare.Names()},
		{"sm4.go", "SM4Name", "Name", ir.NamePosition.Names()[ir.NamePosition:ir.NameQuadEdge]},
		{"sm1info/sm1info.go", "Base", "", sm1info.Void.Names()},
		{"sm4info/sm4info.go", "Class", "", sm4info.Scalar.Names()},
	} {
		constants := constantsIn(t, "../../ir/"+table.path, table.typeName, table.prefix)
		for i, row := range table.rows {
			if cmp.Or(spellings[constants[i]], constants[i]) != strings.ToLower(strings.ReplaceAll(row, "_", "")) {
				t.Errorf("%s: the constant for %s has the row of %s", table.path, constants[i], row)
			}
		}
	}
}

func TestRegisterFiles(t *testing.T) {
	t.Parallel()
	// ps_1_x writes to t, and the loop counter and the cycle counter change by themselves.
	changes := map[ir.RegisterFile]bool{ir.SM1LoopCounter: true, ir.SM4CycleCounter: true, ir.FXLCIntOutput: true}
	keptInstructions(t, func(in *ir.Instr) {
		for _, o := range in.Args[:in.Op.Info().Dsts] {
			if !in.Op.Is(ir.Declaration) && o.Path.File != ir.SM1Texture {
				changes[o.Path.File] = true
			}
		}
	})
	for _, file := range registerFiles() {
		want := ir.RegisterFileInfo{
			Name:      file.Info().Name,
			Bracketed: file == ir.SM4Input || file == ir.SM4InputPoint || file == ir.SM4OutputPoint,
			ReadOnly:  !changes[file],
			Shared:    file == ir.SM4UAV || file == ir.SM4Shared,
		}
		if *file.Info() != want {
			t.Errorf("%s is %+v, and should be %+v", fileName(file), *file.Info(), want)
		}
	}
}
