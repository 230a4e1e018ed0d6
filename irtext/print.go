package irtext

import (
	"strconv"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/ir"
)

// Print returns the text of a module. It renumbers the module, which changes no meaning.
func Print(m *ir.Module) []byte {
	p := printer{records: recordTypes{}}
	p.put("hlslir ")
	p.number(version)
	for _, u := range inTextOrder(m) {
		p.put("\n")
		p.unit(u)
	}
	p.putIf(len(m.Units) == 0, "\n")
	return p.out
}

type printer struct {
	out     []byte
	records recordTypes

	// Sources and structs are declared as the unit's text first needs them.
	sources      map[string]int
	lastFile     *diag.File
	lastSource   int
	sourceLines  []byte
	structs      map[*ir.Type]string
	structLabels labeller
	structLines  []byte

	vars    []named[*ir.Var]
	values  []named[*ir.Value]
	buffers map[*ir.Buffer]label
	funcs   map[*ir.Func]label

	valueLabels labeller
	nextNumber  int
}

// named pairs a label with its bearer, which shows up a use of something that was never declared.
type named[T comparable] struct {
	bearer T
	label  label
}

func (p *printer) put(s string) { p.out = append(p.out, s...) }

func (p *printer) putIf(cond bool, s string) {
	if cond {
		p.put(s)
	}
}

func (p *printer) number(n int) { p.out = strconv.AppendInt(p.out, int64(n), 10) }

func (p *printer) separate(i int) { p.putIf(i > 0, ", ") }

func (p *printer) label(sigil string, l label) { p.out = l.appendTo(append(p.out, sigil...)) }

func (p *printer) indent(depth int) {
	for range depth {
		p.put("  ")
	}
}

// aside returns what emit prints, and leaves the output as it was.
func (p *printer) aside(capacity int, emit func()) []byte {
	saved := p.out
	p.out = make([]byte, 0, capacity)
	emit()
	text := p.out
	p.out = saved
	return text
}

func (p *printer) unit(u *ir.Unit) {
	const bytesPerLine = 48
	p.sources, p.lastFile, p.sourceLines = map[string]int{}, nil, nil
	p.structs, p.structLabels, p.structLines = map[*ir.Type]string{}, labeller{}, nil
	p.vars = make([]named[*ir.Var], u.Renumber())
	lines := len(p.vars)
	for _, f := range u.Funcs {
		lines += f.NumInstrs()
	}

	p.put("target " + u.Target.String())
	p.endLine(u.Pos)
	p.putIf(u.Level != ir.Paths, "level "+u.Level.String()+"\n")
	p.unitRecord(u, false)
	body := p.aside(lines*bytesPerLine, func() {
		p.globals(u)
		p.unitRecord(u, true)
		p.functions(u)
	})
	p.out = append(p.out, p.sourceLines...)
	p.putIf(len(p.structLines)+len(u.Buffers)+len(u.Vars) > 0, "\n")
	p.out = append(append(p.out, p.structLines...), body...)
}

// unitRecord prints the unit's small fields, or else its blocks, which may mention structs.
func (p *printer) unitRecord(u *ir.Unit, blocks bool) {
	attrs := record(headerOf(u))
	for _, f := range p.records.fields(attrs.Type()) {
		if f.block == blocks {
			p.fieldLines(attrs, f, 0)
		}
	}
}

func (p *printer) globals(u *ir.Unit) {
	p.buffers = make(map[*ir.Buffer]label, len(u.Buffers))
	labels := labeller{}
	for _, b := range u.Buffers {
		p.buffers[b] = labels.next(b.Name)
		p.label(b.Kind.Names()[b.Kind]+" @", p.buffers[b])
		p.inlineRecord(record(b), " ")
		p.endLine(b.Pos)
	}
	labels = labeller{}
	for _, v := range u.Vars {
		p.variable(v, labels)
	}
}

func (p *printer) declareVar(v *ir.Var, labels labeller) {
	p.vars[v.ID] = named[*ir.Var]{v, labels.next(v.Name)}
	p.varName(v)
}

func (p *printer) varName(v *ir.Var) {
	sigil := "@"
	if v.Storage >= ir.Local {
		sigil = "$"
	}
	if v.ID < len(p.vars) && p.vars[v.ID].bearer == v {
		p.label(sigil, p.vars[v.ID].label)
	} else {
		p.label(sigil, label{name: v.Name + " (undeclared)"})
	}
}

func (p *printer) variable(v *ir.Var, labels labeller) {
	p.declareVar(v, labels)
	p.put(" = " + v.Storage.String() + " ")
	p.typ(v.Type)
	if v.Buffer != nil {
		p.label(" in @", p.buffers[v.Buffer])
	}
	p.inlineRecord(record(&v.VarAttrs), " ")
	if len(v.Init) > 0 {
		p.put(" = (")
		for i, bits := range v.Init {
			p.separate(i)
			p.lane(componentScalar(v.Type, i), bits)
		}
		p.put(")")
	}
	p.endLine(v.Pos)
}

func (p *printer) typ(t *ir.Type) {
	text := t.Spell(p.structName)
	p.put(text)
}

func (p *printer) structName(t *ir.Type) string {
	if name, ok := p.structs[t]; ok {
		return name
	}
	fields := p.aside(0, func() {
		for i := range t.Fields {
			f := &t.Fields[i]
			p.putIf(i > 0, ",")
			p.label(" ", label{name: f.Name})
			p.put(": ")
			p.typ(f.Type)
			p.inlineRecord(record(&f.Linkage), " ")
		}
	})
	l := p.structLabels.next(t.Name)
	if l.suffix == 0 && isTypeWord(t.Name) {
		l.suffix = 1
	}
	p.structs[t] = l.String()
	p.structLines = append(p.structLines, "type "+l.String()+" = {"+string(fields)+" }\n"...)
	return p.structs[t]
}

// endLine ends a line with its position.
func (p *printer) endLine(pos ir.Pos) {
	if pos.File != nil && !pos.File.IsIR {
		p.put("  !")
		if source := p.source(pos.File); source != 0 {
			p.number(source)
			p.put("/")
		}
		p.number(int(pos.Line))
		p.put(":")
		p.number(int(pos.Col))
		if pos.EndCol > pos.Col {
			p.put("-")
			p.number(int(pos.EndCol))
		}
	}
	p.put("\n")
}

func (p *printer) source(file *diag.File) int {
	if file == p.lastFile {
		return p.lastSource
	}
	n, ok := p.sources[file.Name]
	if !ok {
		n = len(p.sources)
		p.sources[file.Name] = n
		p.sourceLines = append(p.sourceLines, "source "+strconv.Itoa(n)+" "+strconv.Quote(file.Name)+"\n"...)
	}
	p.lastFile, p.lastSource = file, n
	return n
}
