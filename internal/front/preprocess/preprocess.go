package preprocess

import (
	"github.com/hlslpipe/hlslpipe/internal/diag"
)

// The limits that docs/language.md states.
const (
	maxSourceBytes  = 64 << 20 // read or made by # and ##, counting a file each time it is included
	maxTokens       = 4 << 20  // in the output, and again in all macro expansions
	maxIncludeDepth = 200
	maxIncludes     = 100_000
	maxNesting      = 500 // of macro arguments, and of #if expressions
)

// Result is a preprocessed source.
type Result struct {
	// Tokens ends in EOF.
	Tokens []Token
	// Kept lists the registers that #pragma def names.
	Kept    []KeptRegister
	pragmas []pragma
	// warnings has the changes that #pragma warning made to each warning, in order.
	warnings map[diag.Code][]warningChange
}

// KeptRegister is a constant register of Direct3D 9 that the application fills with numbers of its own.
type KeptRegister struct {
	// Profile is a stage, such as "vs", or a whole profile.
	Profile string
	Number  int
}

type preprocessor struct {
	Result
	input  Input
	log    *diag.Log
	macros map[string]*macro
	// changes counts the #define and #undef lines.
	changes int
	// open is the stack of includes, and expansions that of the macros being read.
	open       []*openFile
	expansions []expansion
	files      map[string]*sourceFile
	packing    Packing
	// aborted is set at a limit, or a missing include. All input ends there.
	aborted bool

	bytes, expanded, includes, nesting int
}

// Run preprocesses a source. The result is whole only if log got no error.
func Run(in Input, log *diag.Log) *Result {
	p := start(in, log)
	return p.finish()
}

// Expand preprocesses a source, and returns in place of its tokens what a macro then expands to.
// It returns nil if there is no such macro.
func Expand(in Input, name string, log *diag.Log) *Result {
	p := start(in, log)
	result := p.finish()
	m := p.macros[name]
	if m == nil {
		return nil
	}
	result.Tokens = append(p.expandAll([]Token{{Kind: Ident, Text: name, Pos: m.pos}}), Token{Pos: m.pos})
	return result
}

// builtInDefines are the macros that fxc starts with.
var builtInDefines = [...]Define{{"D3DX", ""}, {"DIRECT3D", ""}, {"D3D10_COMPILER", ""}, {"D3DX_VERSION", "2607"}, {"HLSL_VERSION", "2"}}

func start(in Input, log *diag.Log) *preprocessor {
	p := &preprocessor{input: in, log: log, macros: map[string]*macro{}, files: map[string]*sourceFile{}}
	for _, d := range builtInDefines {
		m := &macro{}
		if d.Value != "" {
			m.body = []Token{{Kind: Int, Text: d.Value}}
		}
		p.macros[d.Name] = m
	}
	for _, d := range in.Defines {
		l := newLexer(&diag.File{Name: "<command line>", Text: d.Name + " " + d.Value}, log)
		p.define(l.here(), l.restOfLine())
	}
	p.enter(p.addFile(cleanPath(in.Name), in.Name, in.Source), diag.Pos{})
	return p
}

func (p *preprocessor) finish() *Result {
	for {
		t := p.next()
		t.Packing = p.packing
		if len(p.Tokens) == maxTokens {
			p.abort(diag.NoCode, t.Pos, "the source has more than %d tokens", maxTokens)
			t.Kind = EOF
		}
		if len(p.Tokens) == cap(p.Tokens) {
			p.reserve()
		}
		if p.Tokens = append(p.Tokens, t); t.Kind == EOF {
			return &p.Result
		}
	}
}

// abort reports an error after which nothing more is read.
func (p *preprocessor) abort(code diag.Code, pos diag.Pos, format string, args ...any) *diag.Message {
	m := diag.Errorf(code, pos, format, args...)
	if !p.aborted {
		p.log.Add(m)
	}
	p.aborted = true
	return m
}

func (p *preprocessor) countBytes(n int, pos diag.Pos) {
	if p.bytes += n; p.bytes > maxSourceBytes {
		p.abort(diag.NoCode, pos, "the source, with its includes and macros, is larger than %d MiB", maxSourceBytes>>20)
	}
}

// fromFiles returns the next token that the directives let through.
func (p *preprocessor) fromFiles() Token {
	for {
		f := p.open[len(p.open)-1]
		f.skipping = !f.active()
		t := f.next()
		p.input.Meter.Step(t.Pos)
		if p.log.Errors() >= diag.MaxErrors-1 {
			p.abort(diag.NoCode, t.Pos, "too many errors")
		}
		switch {
		case p.aborted:
			return Token{Pos: t.Pos}
		case t.Kind == Hash && t.StartsLine:
			p.directive(f)
		case t.Kind == EOF:
			if n := len(f.conditions); n > 0 {
				p.log.Errorf(diag.UnexpectedEndOfFile, f.conditions[n-1].pos, "unexpected end of file").Help("this #if has no #endif")
				f.conditions = nil
			}
			if len(p.open) == 1 {
				return t
			}
			p.open = p.open[:len(p.open)-1]
		case !f.skipping:
			return t
		}
	}
}

// unexpected reports the first of the tokens left in a directive.
func (p *preprocessor) unexpected(directive diag.Pos, rest []Token) {
	if len(rest) == 0 {
		p.log.Errorf(diag.BadDirectiveSyntax, directive, "syntax error: unexpected end of line")
	} else {
		p.log.Errorf(diag.BadDirectiveSyntax, rest[0].Pos, "syntax error: unexpected %s", rest[0].Describe())
	}
}

// reserve makes room for the rest of the open files, taking them to be a little denser than what has been read.
func (p *preprocessor) reserve() {
	const least = 1024
	have, unread := len(p.Tokens), 0
	for _, f := range p.open {
		unread += len(f.text) - f.at
	}
	density := min(1.25*float64(have)/float64(max(p.bytes-unread, 1)), 1)
	more := max(int(density*float64(unread)), have/2, least)
	p.Tokens = append(make([]Token, 0, min(have+more, maxTokens+1)), p.Tokens...)
}
