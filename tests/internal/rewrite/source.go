package rewrite

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	pp "github.com/hlslpipe/hlslpipe/internal/front/preprocess"
	"github.com/hlslpipe/hlslpipe/internal/front/sema"
	"github.com/hlslpipe/hlslpipe/internal/front/syntax"
)

// source is a text with what the front end has found in it.
type source struct {
	text    string
	tokens  []pp.Token
	offsets []int // of each token in text
	survey
}

// span is the tokens from first to last, both included.
type span struct{ first, last int }

func (s span) has(token int) bool    { return s.first <= token && token <= s.last }
func (s span) holds(inner span) bool { return s.has(inner.first) && s.has(inner.last) }

// read parses and checks a text. It first moves each token to the column of its number, on one
// line, so that the position of a node is its span.
func read(text []byte, config sema.Config) (*source, error) {
	var log diag.Log
	s := &source{text: string(text), tokens: pp.Run(pp.Input{Name: "rewritten.hlsl", Source: text}, &log).Tokens}
	if len(s.tokens) >= math.MaxUint16 {
		return nil, errors.New("it has too many tokens")
	}
	lineStarts := []int{0}
	for line := range strings.Lines(s.text) {
		lineStarts = append(lineStarts, lineStarts[len(lineStarts)-1]+len(line))
	}
	for i := range len(s.tokens) - 1 {
		t := &s.tokens[i]
		offset := lineStarts[min(int(t.Pos.Line), len(lineStarts))-1] + int(t.Pos.Col) - 1
		if offset > len(text) || !strings.HasPrefix(s.text[offset:], t.Text) {
			return nil, fmt.Errorf("%v: it is not preprocessed", t.Pos)
		}
		s.offsets = append(s.offsets, offset)
		t.Pos = diag.At(t.Pos.File, 1, i+1, 1)
	}
	var program *sema.Program
	if decls := syntax.Parse(s.tokens, config.Target.Model(), config.Meter, &log); !log.Failed() {
		program = sema.Check(decls, config, &log)
	}
	if program == nil {
		return nil, errors.New("the front end refuses it")
	}
	s.surveyProgram(program)
	return s, nil
}

func tokenAt(pos diag.Pos) int { return int(pos.Col) - 1 }

func (s *source) endOf(token int) int { return s.offsets[token] + len(s.tokens[token].Text) }

func (s *source) textOf(at span) string { return s.text[s.offsets[at.first]:s.endOf(at.last)] }

// spanOf returns the tokens of an expression. Its position lacks the parentheses of a first operand.
func (s *source) spanOf(x sema.Expr) span {
	at := span{tokenAt(x.Position()), int(x.Position().EndCol) - 1}
	depth, lowest := 0, 0
	for _, t := range s.tokens[at.first : at.last+1] {
		depth += nesting(t.Kind)
		lowest = min(lowest, depth)
	}
	return span{at.first + lowest, at.last}
}

func nesting(k pp.Kind) int {
	switch k {
	case pp.LParen, pp.LBrace, pp.LBracket:
		return 1
	case pp.RParen, pp.RBrace, pp.RBracket:
		return -1
	}
	return 0
}

// partner returns the bracket that matches another, or any other token itself.
func (s *source) partner(token int) int {
	step := nesting(s.tokens[token].Kind)
	for depth := step; depth != 0; depth += nesting(s.tokens[token].Kind) {
		token += step
	}
	return token
}

// semicolon returns the next semicolon outside brackets.
func (s *source) semicolon(token int) int {
	for s.tokens[token].Kind != pp.Semicolon {
		token = s.partner(token) + 1
	}
	return token
}

// statementAt returns the statement that starts at a token, with any attributes before that.
func (s *source) statementAt(token int) span {
	first := token
	for s.tokens[first-1].Kind == pp.RBracket {
		first = s.partner(first - 1)
	}
	return span{first, s.statementEnd(token)}
}

func (s *source) statementEnd(token int) int {
	switch s.tokens[token].Text {
	case "{":
		return s.partner(token)
	case "[":
		return s.statementEnd(s.partner(token) + 1)
	case "for", "while", "switch":
		return s.statementEnd(s.partner(token+1) + 1)
	case "do":
		return s.semicolon(s.statementEnd(token+1) + 1)
	case "if":
		end := s.statementEnd(s.partner(token+1) + 1)
		if s.tokens[end+1].Text == "else" {
			return s.statementEnd(end + 2)
		}
		return end
	}
	return s.semicolon(token)
}

// declarationAround returns the first token of the outermost declaration that holds a function's name.
func (s *source) declarationAround(name int) int {
	first := 0
	for token := 0; token < name; token = s.partner(token) + 1 {
		kind := s.tokens[token].Kind
		if (kind == pp.Semicolon || kind == pp.LBrace) && s.partner(token) < name {
			first = s.partner(token) + 1
		}
	}
	return first
}
