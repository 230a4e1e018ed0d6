package syntax

import (
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	pp "github.com/hlslpipe/hlslpipe/internal/front/preprocess"
	"github.com/hlslpipe/hlslpipe/internal/work"
)

// The limits that docs/language.md states. They bound the depth of every later walk of the tree.
const (
	maxNesting = 1000
	maxChain   = 50_000 // of operators, as in a + b + c ...
)

// treeBytes is about what a token takes, with its share of the syntax tree and of the checked tree.
const treeBytes = 96

type parser struct {
	tokens []pp.Token
	at     int
	tok    *pp.Token
	// keyword is the meaning of tok, if it is a reserved word.
	keyword  *keyword
	keywords map[string]*keyword
	log      *diag.Log
	meter    *work.Meter
	// failed is set from a syntax error until the parser has recovered. Meanwhile every token reads as
	// EOF, so that each rule returns at once.
	failed, gaveUp bool
	eof            pp.Token

	nesting, chain int
	// isType tells "(a) - b" from a cast. It holds the declared names that are types or hide one,
	// and undo restores it at the end of a block.
	isType map[string]bool
	undo   []typeName
	// inState is set within a state's value, where words such as linear are plain names.
	inState bool
	// hasConstantBuffer makes ConstantBuffer and TextureBuffer keywords.
	hasConstantBuffer bool
}

type typeName struct {
	name    string
	wasType bool
}

// Parse parses tokens that end in EOF. After an error it returns the declarations before it.
// ConstantBuffer<T> exists from shader model 5.1 on.
func Parse(tokens []pp.Token, model int, meter *work.Meter, log *diag.Log) []Decl {
	p := &parser{
		tokens: tokens, log: log, meter: meter, keywords: keywords(), isType: map[string]bool{}, hasConstantBuffer: model >= 51,
	}
	p.seek(0)
	var decls []Decl
	sound := func() Decl {
		d := p.declaration()
		if !log.Failed() {
			decls = append(decls, d)
		}
		return d
	}
	for p.declarations(sound); p.tok.Kind != pp.EOF; p.declarations(sound) {
		p.unexpected()
		p.resume(p.at + 1)
	}
	return decls
}

func (p *parser) seek(at int) {
	if p.failed {
		return
	}
	p.at = min(at, len(p.tokens)-1)
	p.tok = &p.tokens[p.at]
	p.keyword = p.keywordAt(p.at)
	p.meter.Keep(treeBytes+len(p.tok.Text), p.tok.Pos)
}

func (p *parser) keywordAt(at int) *keyword {
	t := p.peekAt(at)
	if t.Kind != pp.Ident {
		return nil
	}
	k := p.keywords[t.Text]
	switch {
	case k == nil:
		if strings.EqualFold(t.Text, "technique") {
			return p.keywords["technique"]
		}
	case k.modifiers.Has(Sample|Center|Precise|Single|GloballyCoherent) && (p.peekAt(at+1).Kind != pp.Ident || p.isType[t.Text]):
		return nil // these are modifiers only where nothing else fits
	case k.typ != nil && k.typ.Form >= ConstantBufferForm && !p.hasConstantBuffer:
		return nil
	}
	return k
}

func (p *parser) peekAt(at int) *pp.Token { return &p.tokens[min(at, len(p.tokens)-1)] }
func (p *parser) peek(ahead int) pp.Kind  { return p.peekAt(p.at + ahead).Kind }
func (p *parser) here() At                { return At{p.tok.Pos} }

// from spans from a position to the last token taken.
func (p *parser) from(start diag.Pos) At { return At{start.To(p.tokens[max(p.at-1, 0)].Pos)} }

func (p *parser) next() *pp.Token {
	t := p.tok
	p.seek(p.at + 1)
	return t
}

func (p *parser) accept(k pp.Kind) bool {
	if p.tok.Kind != k {
		return false
	}
	p.next()
	return true
}

func (p *parser) isWord(text string) bool { return p.tok.Kind == pp.Ident && p.tok.Text == text }

func (p *parser) acceptWord(text string) bool { return p.isWord(text) && p.accept(pp.Ident) }

func (p *parser) expect(k pp.Kind) {
	if !p.accept(k) {
		p.unexpected().Help("expected '%v'", k)
	}
}

// until reports whether a list goes on, and takes its closing token if not.
func (p *parser) until(end pp.Kind) bool {
	if p.tok.Kind != end && p.tok.Kind != pp.EOF {
		return true
	}
	p.expect(end)
	return false
}

func (p *parser) isIdent() bool { return p.tok.Kind == pp.Ident && p.keyword == nil }

func (p *parser) ident() Name {
	if p.isIdent() {
		return p.word()
	}
	if p.keyword != nil {
		p.unexpected().Help("expected a name, and this is a reserved word")
	} else {
		p.unexpected().Help("expected a name")
	}
	return Name{}
}

// word takes an identifier or a keyword.
func (p *parser) word() Name {
	if p.tok.Kind != pp.Ident {
		p.unexpected().Help("expected a name")
	}
	t := p.next()
	return Name{At: At{t.Pos}, Text: t.Text}
}

func (p *parser) qualifiedName() Name {
	start := p.tok.Pos
	var name Name
	if p.tok.Kind != pp.Scope {
		name = p.ident()
	}
	for p.accept(pp.Scope) {
		name.Qualifiers = append(name.Qualifiers, name.Text)
		name.Text = p.ident().Text
	}
	name.At = p.from(start)
	return name
}

// skipName returns the token after the qualified name at a token, or that token if there is none.
func (p *parser) skipName(at int) int {
	if p.peekAt(at).Kind == pp.Ident {
		at++
	}
	for p.peekAt(at).Kind == pp.Scope && p.peekAt(at+1).Kind == pp.Ident {
		at += 2
	}
	return at
}

func (p *parser) unexpected() *diag.Message {
	return p.fail(diag.Errorf(diag.SyntaxError, p.tok.Pos, "syntax error: unexpected %s", p.tok.Describe()))
}

func (p *parser) fail(m *diag.Message) *diag.Message {
	if !p.failed {
		p.log.Add(m)
		p.gaveUp = p.gaveUp || p.tok.Kind == pp.EOF || p.log.Errors() >= diag.MaxErrors
	}
	p.failed, p.tok, p.keyword = true, &p.eof, nil
	return m
}

func (p *parser) resume(at int) {
	p.failed = p.gaveUp
	p.seek(at)
}

// recoverFrom resumes after the statement or declaration that began at start and has failed:
// past its semicolon or closing brace, or at the brace that closes the list around it.
func (p *parser) recoverFrom(start int) {
	if !p.failed || p.gaveUp {
		return
	}
	p.inState = false
	for at, depth := start, 0; at < len(p.tokens); at++ {
		switch kind := p.tokens[at].Kind; {
		case kind == pp.LBrace:
			depth++
		case kind == pp.RBrace && depth == 0:
			p.resume(max(at, p.at))
			return
		case kind == pp.RBrace || kind == pp.Semicolon:
			if kind == pp.RBrace {
				depth--
			}
			if depth == 0 && at >= p.at {
				p.resume(at + 1)
				return
			}
		}
	}
	p.gaveUp = true
}

// nest enters a level of the tree, which the caller leaves with unnest.
func (p *parser) nest() {
	if p.nesting++; p.nesting > maxNesting {
		p.fail(diag.Errorf(diag.NoCode, p.tok.Pos, "the source is nested more than %d deep", maxNesting))
		p.gaveUp = true
	}
}

func (p *parser) unnest() { p.nesting-- }

// link counts an operator that makes the tree deeper without nesting the parser.
func (p *parser) link() {
	if p.chain++; p.chain > maxChain {
		p.fail(diag.Errorf(diag.NoCode, p.tok.Pos, "the expression has more than %d operators", maxChain))
		p.gaveUp = true
	}
}

func (p *parser) namesType(name string) bool {
	if isType, declared := p.isType[name]; declared {
		return isType
	}
	_, _, _, ok := NumericName(strings.ToLower(name))
	return ok
}

func (p *parser) declare(name string, isType bool) {
	if was := p.namesType(name); was != isType {
		p.undo = append(p.undo, typeName{name, was})
		p.isType[name] = isType
	}
}

// forget takes back the declarations since undo had a length.
func (p *parser) forget(length int) {
	for i := len(p.undo) - 1; i >= length; i-- {
		p.isType[p.undo[i].name] = p.undo[i].wasType
	}
	p.undo = p.undo[:length]
}
