package main

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/hlslpipe/hlslpipe/ir"
)

// form is one thing that a driver must handle, in a shader model.
type form struct {
	model int
	text  string
}

// collector gathers the forms of a unit. Each names one operand or one mark, as drivers decode those apart.
type collector struct {
	target ir.Target
	stage  string
	forms  map[form]bool
	seen   map[parts]bool
}

// parts is a form before it is formatted, which most need not be, as they repeat.
type parts struct {
	format string
	args   [3]any
}

func formsOf(u *ir.Unit) map[form]bool {
	c := collector{target: u.Target, forms: map[form]bool{}, seen: map[parts]bool{}, stage: u.Target.String()[:2]}
	var declared []string
	for in := range u.Entry().Body.All() {
		switch {
		case in.Op >= ir.SM4HSDecls && in.Op <= ir.SM4HSJoinPhase:
			declared = []string{mnemonic(in.Op)}
		case in.Op.Is(ir.Declaration):
			declared = c.declaration(in, declared)
		default:
			c.instruction(in)
			c.succession(in)
		}
	}
	return c.forms
}

func (c *collector) add(format string, args ...any) {
	key := parts{format: format}
	copy(key.args[:], args)
	if !c.seen[key] {
		c.seen[key] = true
		c.forms[form{c.target.Model(), strings.Join(strings.Fields(fmt.Sprintf(format, args...)), " ")}] = true
	}
}

func mnemonic(op ir.Op) string { return strings.TrimPrefix(op.String(), "sm4.") }

// declaration takes the kinds that the phase has declared so far, and returns them with this one.
func (c *collector) declaration(in *ir.Instr, earlier []string) []string {
	kind := mnemonic(in.Op)
	if p := in.Arg(0).Path; p != nil {
		c.add("%s: %s %s", c.stage, kind, p.File.Info().Name)
		c.add("%s %s %s", kind, p.File.Info().Name, maskShape(in.Args[0].Swizzle))
		c.add("%s %s", kind, precision(in.Args[0]))
	}
	c.add("%s: %s", c.stage, kind)
	switch marks := attributes(in.Attr()); {
	case in.Attr().SystemValue != 0:
		c.add("%s: %s %s", c.stage, kind, strings.Join(marks, " "))
	default:
		for _, mark := range marks {
			c.add("%s %s", kind, mark)
		}
	}
	kind = orderedKind(in)
	for _, other := range earlier {
		if other != kind {
			c.add("order: %s before %s", other, kind)
		}
	}
	if slices.Contains(earlier, kind) {
		return earlier
	}
	return append(earlier, kind)
}

// orderedKind names the declarations that fxc lists together, by register.
func orderedKind(in *ir.Instr) string {
	name := mnemonic(in.Op)
	for _, prefix := range []string{"dcl_resource", "dcl_uav", "dcl_tgsm", "dcl_input", "dcl_output"} {
		p := in.Arg(0).Path
		switch {
		case p == nil || !strings.HasPrefix(name, prefix):
		case len(p.Index) == 0:
			return prefix + " without a number"
		default:
			return prefix + " " + p.File.Info().Name
		}
	}
	return name
}

var attributeFields = reflect.VisibleFields(reflect.TypeFor[ir.Attrs]())

// attributes lists those that are set, with their values unless they are plain numbers.
func attributes(a *ir.Attrs) (marks []string) {
	if *a == (ir.Attrs{}) {
		return nil
	}
	value := reflect.ValueOf(*a)
	for _, f := range attributeFields {
		key, _, _ := strings.Cut(f.Tag.Get("ir"), ",")
		switch v := value.FieldByIndex(f.Index); {
		case f.Anonymous || v.IsZero():
		case f.Name == "Returns":
			marks = append(marks, key)
		case f.Type.PkgPath() == "" || f.Name == "PreciseLanes":
			marks = append(marks, key)
		default:
			marks = append(marks, fmt.Sprintf("%s(%s)", key, nameOf(v)))
		}
	}
	return marks
}

func nameOf(v reflect.Value) string {
	if named, ok := v.Interface().(interface{ Names() []string }); ok && int(v.Uint()) < len(named.Names()) {
		return named.Names()[v.Uint()]
	}
	return fmt.Sprint(v.Uint())
}

func (c *collector) instruction(in *ir.Instr) {
	name, dsts := mnemonic(in.Op), in.Op.Info().Dsts
	a := in.Attr()
	c.add("%s", name)
	for _, mark := range attributes(a) {
		c.add("%s %s", name, mark)
	}
	if a.Dim == ir.NoDim {
		c.add("%s without dim", name)
	}
	if in.Saturate {
		c.add("%s saturated", name)
	}
	if in.Precise {
		c.add("%s precise", name)
	}
	if len(in.Args) > dsts && !slices.ContainsFunc(in.Args[dsts:], func(o ir.Operand) bool { return o.Const == nil }) {
		c.add("%s of literals alone", name)
	}
	if dsts == 2 && in.Args[1].Len() > 0 && in.Args[0].Len() > 0 && in.Op.Is(ir.PerLane) {
		c.add("%s with two results, of the same lanes: %v", name, in.Args[0].Swizzle == in.Args[1].Swizzle)
	}
	for i, o := range in.Args {
		c.operand(fmt.Sprintf("%s #%d", name, i), o, i < dsts)
	}
}

func (c *collector) operand(place string, o ir.Operand, isWritten bool) {
	lanes := swizzleShape(o)
	if isWritten {
		lanes = maskShape(o.Swizzle)
	}
	c.add("%s %s", place, class(o))
	c.add("%s %s", place, modifiers[o.Mod])
	c.add("%s %s", place, precision(o))
	if o.Path == nil {
		c.add("%s literal %s", place, lanes)
		c.add("literal %s", modifiers[o.Mod])
		return
	}
	if o.Len() > 0 {
		c.add("%s %s", place, lanes)
	}
	file := o.Path.File.Info().Name
	if isWritten {
		file = "written " + file
	}
	c.add("%s: %s", c.stage, file)
	c.add("%s %s", file, lanes)
	c.add("%s %s", file, modifiers[o.Mod])
	c.add("%s %s", file, precision(o))
	if o.Path.Notes.NonUniformIndex {
		c.add("%s nonuniform", file)
	}
	for i, x := range o.Path.Index {
		c.index(fmt.Sprintf("%s index %d of %d", file, i+1, len(o.Path.Index)), x)
	}
	if !o.Path.IsConst() && isWritten {
		c.add("%s indexed", place)
	}
}

func (c *collector) index(place string, x ir.Index) {
	switch {
	case x.Offset < 0:
		c.add("%s with a negative literal", place)
	case x.Offset > 0 && !x.IsConst():
		c.add("%s with a register and a literal", place)
	}
	if p := x.Dynamic.Path; p != nil {
		c.add("%s by %s %s", place, p.File.Info().Name, modifiers[x.Dynamic.Mod])
		c.add("index %s", precision(x.Dynamic))
		if !p.IsConst() {
			c.add("%s by an indexed register", place)
		}
	}
}

var modifiers = map[ir.Modifier]string{ir.NegMod: "negated", ir.AbsMod: "absolute", ir.NegMod | ir.AbsMod: "absolute"}

// class is an operand's file, with all inputs as one, and all outputs.
func class(o ir.Operand) string {
	if o.Path == nil {
		return "literal"
	}
	switch name := o.Path.File.Info().Name; name[0] {
	case 'v':
		return "input"
	case 'o':
		return "output"
	default:
		return name
	}
}

func precision(o ir.Operand) string {
	switch {
	case o.Path == nil || o.Path.Notes.Precision == ir.NoScalar:
		return ""
	case o.Path.Notes.Precision.In(ir.Floats):
		return "of a minimum float"
	}
	return "of a minimum integer"
}

func maskShape(s ir.Swizzle) string {
	switch {
	case s.Len() == 0:
		return "without lanes"
	case s.Len() == ir.MaxLanes:
		return "with all lanes"
	case s == ir.Pick(0):
		return "with lane x"
	case s == ir.Identity(s.Len()):
		return "with the first lanes"
	}
	return "with other lanes"
}

// views are the files whose swizzle picks from a result, and which some instructions take without one.
var views = []ir.RegisterFile{ir.SM4Resource, ir.SM4UAV, ir.SM4Shared}

func swizzleShape(o ir.Operand) string {
	switch {
	case o.Len() == 0:
		return "without lanes"
	case o.Len() == 1:
		return "with one lane"
	case o.Path != nil && slices.Contains(views, o.Path.File) && o.Swizzle != ir.Identity(ir.MaxLanes):
		return "with a swizzle"
	}
	return "with four lanes"
}

var flowOps = []ir.Op{
	ir.SM4If, ir.SM4Else, ir.SM4EndIf, ir.SM4Loop, ir.SM4EndLoop, ir.SM4Switch, ir.SM4Case, ir.SM4Default, ir.SM4EndSwitch,
	ir.SM4Break, ir.SM4BreakC, ir.SM4Continue, ir.SM4ContinueC, ir.SM4Ret, ir.SM4RetC, ir.SM4Label,
}

// succession notes empty blocks, and what follows a jump.
func (c *collector) succession(in *ir.Instr) {
	next := in.Next()
	if next == nil {
		return
	}
	switch in.Op {
	case ir.SM4Break, ir.SM4Continue, ir.SM4Ret:
		if slices.Contains(flowOps, next.Op) || next.Op.Is(ir.Declaration) {
			c.add("flow: %s then %s", mnemonic(in.Op), mnemonic(next.Op))
		} else {
			c.add("flow: %s then code", mnemonic(in.Op))
		}
	case ir.SM4If, ir.SM4Else, ir.SM4Loop, ir.SM4Switch, ir.SM4Case, ir.SM4Default:
		if slices.Contains(blockEnds, next.Op) {
			c.add("flow: %s then %s", mnemonic(in.Op), mnemonic(next.Op))
		}
	}
}

var blockEnds = []ir.Op{
	ir.SM4Else, ir.SM4EndIf, ir.SM4EndLoop, ir.SM4Case, ir.SM4Default, ir.SM4EndSwitch, ir.SM4Break, ir.SM4Continue, ir.SM4Ret,
}
