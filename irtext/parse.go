package irtext

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/internal/textfile"
	"github.com/hlslpipe/hlslpipe/internal/work"
	"github.com/hlslpipe/hlslpipe/ir"
)

// Parse reads and verifies a module. name is the file's name in positions and errors.
// The text is UTF-8, or UTF-16 with a byte order mark. An error gives its line and column.
func Parse(name string, text []byte) (m *ir.Module, err error) {
	file := &diag.File{Name: name, IsIR: true, Text: string(textfile.Decode(text))}
	defer diag.Catch(&err)
	p := parser{
		scanner: scanner{file: file, text: file.Text, line: 1, meter: work.New(context.Background())},
		records: recordTypes{}, files: map[string]*diag.File{},
	}
	return p.module(), nil
}

type parser struct {
	scanner
	records recordTypes
	files   map[string]*diag.File

	unit     *ir.Unit
	header   *header
	hasLevel bool
	sources  map[int]*diag.File
	structs  map[label]*ir.Type
	buffers  map[label]*ir.Buffer
	globals  map[label]*ir.Var
	funcs    map[label]*ir.Func
	// calls wait for the unit's end, when every function is known.
	calls []pendingCall
	// placed holds where each item stands in the text, for the verifier's errors.
	placed []placement

	fn       *ir.Func
	locals   map[label]*ir.Var
	values   map[label]*ir.Value
	numbered []*ir.Value
	args     []ir.Operand
}

type pendingCall struct {
	call   *ir.Instr
	callee label
	pos    ir.Pos
}

type placement struct {
	item ir.Item
	pos  ir.Pos
}

func (p *parser) module() *ir.Module {
	p.advance(0)
	p.skipLines()
	if !p.acceptWord("hlslir") {
		p.expected(`IR text, which starts with "hlslir"`)
	}
	if pos, n := p.pos(), p.count("the format's version"); n != version {
		p.failAt(pos, "this is IR version %d, and this release reads version %d", n, version)
	}
	p.endLine()
	var units []parsedUnit
	for len(units) == 0 || !p.atEnd() {
		units = append(units, p.parseUnit())
	}
	return p.link(units)
}

func (p *parser) parseUnit() parsedUnit {
	start := p.pos()
	if !p.acceptWord("target") {
		p.expected(`"target"`)
	}
	pos, name := p.pos(), p.word("a profile")
	profile, ok := ir.ParseTarget(name)
	if !ok || !target.Exists(profile) {
		p.failAt(pos, "%.40q is no profile", name)
	}
	p.unit, p.calls, p.placed = &ir.Unit{Target: profile}, nil, p.placed[:0]
	p.header, p.hasLevel = &header{}, false
	p.meter.Keep(work.UnitBytes, start)
	p.sources, p.structs, p.buffers = map[int]*diag.File{}, map[label]*ir.Type{}, map[label]*ir.Buffer{}
	p.globals, p.funcs = map[label]*ir.Var{}, map[label]*ir.Func{}

	// The unit's position comes before its source is declared.
	source, unitPos, hasPos := p.rawPosition()
	p.endLine()
	for !p.atEnd() && p.peekWord() != "target" {
		p.item()
	}
	if p.unit.Pos = start; hasPos {
		unitPos.File = p.sourceFile(start, source)
		p.unit.Pos = unitPos
	}
	for _, c := range p.calls {
		if c.call.Callee = p.funcs[c.callee]; c.call.Callee == nil {
			p.failAt(c.pos, "function @%v is not defined", c.callee)
		}
	}
	p.unit.SetMeter(nil)
	p.verify(start)
	return parsedUnit{p.unit, start, p.header.Preshader}
}

// verify reports a broken rule at its place in the text, not at its HLSL position.
func (p *parser) verify(unitPos ir.Pos) {
	var broken *ir.VerifyError
	if !errors.As(ir.Verify(p.unit), &broken) {
		return
	}
	pos := unitPos
	if i := slices.IndexFunc(p.placed, func(pl placement) bool { return pl.item == broken.Item }); i >= 0 {
		pos = p.placed[i].pos
	}
	p.failAt(pos, "%s", broken.Text)
}

func (p *parser) item() {
	switch word := p.peekWord(); {
	case p.peek() == '@':
		p.unit.Vars = append(p.unit.Vars, p.variable(p.globals))
	case word == "func" || word == "entry" || word == "patch":
		p.function()
	case word == "cbuffer" || word == "tbuffer":
		p.buffer()
	case p.acceptWord("type"):
		p.structType()
	case p.acceptWord("level"):
		if len(p.unit.Funcs) > 0 {
			p.failAt(p.pos(), "the level comes before the functions")
		}
		if p.hasLevel {
			p.failAt(p.pos(), "the level is given twice")
		}
		p.hasLevel = true
		p.unit.Level = ir.Level(p.oneOf("level", ir.Paths.Names()))
	case p.acceptWord("source"):
		pos, n, name := p.pos(), p.count("a source's number"), p.str("a file name")
		if p.sources[n] != nil {
			p.failAt(pos, "source %d is declared twice", n)
		}
		if p.files[name] == nil {
			p.files[name] = &diag.File{Name: name}
		}
		p.meter.Keep(work.VarBytes, pos)
		p.sources[n] = p.files[name]
	case word == "":
		p.expected("a declaration")
	default:
		p.headerEntry()
	}
	p.endLine()
}

func (p *parser) oneOf(what string, names []string) int {
	pos, word := p.pos(), p.word("a "+what)
	i := slices.Index(names, word)
	if i < 0 {
		p.unknown(pos, what, word, names)
	}
	return i
}

// declare reads a label after its sigil, and enters it in a namespace.
func declare[T any](p *parser, names map[label]*T, thing *T) string {
	pos, l := p.pos(), p.label()
	p.meter.Keep(work.VarBytes, pos)
	if names[l] != nil {
		p.failAt(pos, "%v is declared twice", l)
	}
	names[l] = thing
	return l.name
}

// lookUp reads a label after its sigil, and finds it in a namespace.
func lookUp[T any](p *parser, what string, names map[label]*T) *T {
	pos, l := p.pos(), p.label()
	if names[l] == nil {
		p.failAt(pos, "%s%v is not declared", what, l)
	}
	return names[l]
}

func (p *parser) buffer() {
	start := p.pos()
	b := &ir.Buffer{Kind: ir.BufferKind(p.oneOf("buffer", ir.NoBuffer.Names()))}
	p.expect('@')
	b.Name = declare(p, p.buffers, b)
	p.inlineRecord(record(b))
	b.Pos = p.position(start)
	p.unit.Buffers = append(p.unit.Buffers, b)
}

func (p *parser) variable(names map[label]*ir.Var) *ir.Var {
	start, v := p.pos(), &ir.Var{}
	p.advance(1)
	v.Name = declare(p, names, v)
	p.expect('=')
	v.Storage = ir.Storage(p.oneOf("storage class", ir.Uniform.Names()))
	v.Type = p.typ()
	if p.acceptWord("in") {
		p.expect('@')
		v.Buffer = lookUp(p, "buffer @", p.buffers)
	}
	p.inlineRecord(record(&v.VarAttrs))
	if p.accept('=') {
		for p.expect('('); len(v.Init) == 0 || p.accept(','); {
			if len(v.Init) == v.Type.Components() {
				p.failAt(p.pos(), "%v has only %d components", v.Type, len(v.Init))
			}
			p.meter.Keep(work.ComponentBytes, start)
			v.Init = append(v.Init, p.laneBits(p.pos(), componentScalar(v.Type, len(v.Init)), p.token("a literal")))
		}
		p.expect(')')
	}
	v.Pos = p.position(start)
	p.placed = append(p.placed, placement{v, start})
	return v
}

// position reads an optional position. Without one, the item stands where it is in the text.
func (p *parser) position(inText ir.Pos) ir.Pos {
	at := p.pos()
	source, pos, ok := p.rawPosition()
	if !ok {
		return inText
	}
	pos.File = p.sourceFile(at, source)
	return pos
}

func (p *parser) rawPosition() (source int, pos ir.Pos, ok bool) {
	if !p.accept('!') {
		return 0, pos, false
	}
	line := p.count("a line")
	if p.accept('/') {
		source, line = line, p.count("a line")
	}
	p.expect(':')
	col, width := p.count("a column"), 1
	if p.accept('-') {
		width = p.count("a column") - col + 1
	}
	return source, diag.At(nil, line, col, width), true
}

func (p *parser) sourceFile(at ir.Pos, n int) *diag.File {
	if p.sources[n] == nil {
		p.failAt(at, "source %d is not declared", n)
	}
	return p.sources[n]
}

func (p *parser) structType() {
	pos, l := p.pos(), p.label()
	p.meter.Keep(work.VarBytes, pos)
	if p.structs[l] != nil || l.suffix == 0 && isTypeWord(l.name) {
		p.failAt(pos, "%v is a type already", l)
	}
	p.expect('=')
	p.expect('{')
	var fields []ir.Field
	for p.skipLines(); p.peek() != '}' && (len(fields) == 0 || p.accept(',')); p.skipLines() {
		p.skipLines()
		p.meter.Keep(work.VarBytes, p.pos())
		f := ir.Field{Name: p.str("a field's name")}
		p.expect(':')
		f.Type = p.typ()
		p.inlineRecord(record(&f.Linkage))
		fields = append(fields, f)
	}
	p.expect('}')
	p.structs[l] = ir.StructOf(l.name, fields)
}

// numericType splits a word such as f32x3x4 into its scalar and its sizes, which are zero if absent.
func numericType(word string) (s ir.Scalar, first, second int) {
	name, sizes := word, ""
	if i := strings.IndexByte(word, 'x'); i >= 0 {
		name, sizes = word[:i], word[i:]
	}
	size := func(i int) int {
		if sizes[i] != 'x' || sizes[i+1] < '1' || sizes[i+1] > '4' {
			s = ir.NoScalar
		}
		return int(sizes[i+1] - '0')
	}
	s = ir.Scalar(max(slices.Index(s.Names(), name), 0))
	switch len(sizes) {
	case 0:
	case len("x4"):
		first = size(0)
	case len("x4x4"):
		first, second = size(0), size(2)
	default:
		s = ir.NoScalar
	}
	return s, first, second
}

func objectClass(word string) ir.ObjectClass {
	return ir.ObjectClass(max(slices.Index(ir.NoObject.Names(), word), 0))
}

// isTypeWord reports whether a struct of this name would read as something else.
func isTypeWord(word string) bool {
	s, _, _ := numericType(word)
	return s != ir.NoScalar || objectClass(word) != ir.NoObject ||
		word == "row_major" || word == "column_major" || word == "unorm" || word == "snorm"
}

func (p *parser) vector() ir.Vector {
	s, lanes, cols := numericType(p.peekWord())
	if s == ir.NoScalar || cols != 0 {
		p.expected("a scalar or vector type")
	}
	p.word("")
	return s.X(max(lanes, 1))
}

func (p *parser) typ() *ir.Type {
	p.enter()
	defer p.leave()
	if p.accept('[') {
		n := p.count("an array's length")
		if !p.acceptWord("x") {
			p.expected(`"x"`)
		}
		p.meter.Keep(work.InstrBytes, p.pos())
		elem := p.typ()
		p.expect(']')
		return ir.ArrayOf(elem, n)
	}
	if p.peek() != '"' && p.peekWord() == "" {
		p.expected("a type")
	}
	pos, l := p.pos(), p.label()
	if t := p.structs[l]; t != nil {
		return t
	}
	switch s, lanes, cols := numericType(l.name); {
	case l.name == "row_major" || l.name == "column_major":
		s, rows, cols := numericType(p.peekWord())
		if s == ir.NoScalar || cols == 0 {
			p.expected("a matrix type")
		}
		p.word("")
		return ir.MatrixOf(s, rows, cols, l.name == "row_major")
	case objectClass(l.name) != ir.NoObject:
		return p.objectType(objectClass(l.name))
	case s == ir.NoScalar:
		p.failAt(pos, "type %v is not declared", l)
	case cols != 0:
		p.failAt(pos, "a matrix type starts with row_major or column_major")
	case lanes != 0:
		return ir.VectorOf(s.X(lanes))
	default:
		return ir.TypeOf(s.X(1))
	}
	return nil
}

func (p *parser) objectType(class ir.ObjectClass) *ir.Type {
	object := ir.Object{Kind: class}
	if !p.accept('<') {
		return ir.ObjectOf(object, nil)
	}
	if p.acceptWord("unorm") {
		object.Norm = ir.Unorm
	} else if p.acceptWord("snorm") {
		object.Norm = ir.Snorm
	}
	elem := p.typ()
	if p.accept(',') {
		object.Samples = p.count("a sample count")
	}
	p.expect('>')
	return ir.ObjectOf(object, elem)
}
