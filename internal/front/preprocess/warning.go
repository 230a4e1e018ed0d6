package preprocess

import (
	"maps"
	"slices"
	"sort"

	"github.com/hlslpipe/hlslpipe/internal/diag"
)

// Treatment is what #pragma warning has made of a warning.
type Treatment uint8

// The treatments.
const (
	Shown Treatment = iota
	ShownOnce
	Silenced
	Promoted
)

// treatments has the words before the colon. A number is a level, and fxc shows only the first.
var treatments = map[string]Treatment{
	"default": Shown, "once": ShownOnce, "disable": Silenced, "error": Promoted,
	"1": Shown, "2": Silenced, "3": Silenced, "4": Silenced,
}

type warningChange struct {
	before    int // the token that follows the pragma
	treatment Treatment
}

// setWarnings reads (disable: 3206 3571; error: 3205). Like fxc, it ignores push and pop.
func (p *preprocessor) setWarnings(tokens []Token) {
	const highestCode = 9999
	treatment, isKnown := Shown, false
	for i, t := range tokens {
		if i+1 < len(tokens) && tokens[i+1].Kind == Colon {
			treatment, isKnown = treatments[t.Text]
			continue
		}
		if !isKnown || t.Kind != Int {
			continue
		}
		if n, _, ok := t.Integer(); ok && n <= highestCode {
			p.treat(diag.Code(n), treatment)
		}
	}
}

func (p *preprocessor) treat(code diag.Code, treatment Treatment) {
	if treatment == ShownOnce && p.TreatmentAt(code, len(p.Tokens)) != Shown {
		return
	}
	if p.warnings == nil {
		p.warnings = map[diag.Code][]warningChange{}
	}
	p.warnings[code] = append(p.warnings[code], warningChange{len(p.Tokens), treatment})
}

// TreatedWarnings lists the warnings that some pragma names, in ascending order.
func (r *Result) TreatedWarnings() []diag.Code { return slices.Sorted(maps.Keys(r.warnings)) }

// TreatmentAt returns what holds for a warning at a token.
func (r *Result) TreatmentAt(code diag.Code, token int) Treatment {
	changes := r.warnings[code]
	count := sort.Search(len(changes), func(i int) bool { return changes[i].before > token })
	if count == 0 {
		return Shown
	}
	return changes[count-1].treatment
}

// warnf gives one of the preprocessor's own warnings, as the pragmas so far allow.
func (p *preprocessor) warnf(code diag.Code, pos diag.Pos, format string, args ...any) *diag.Message {
	switch p.TreatmentAt(code, len(p.Tokens)) {
	case Silenced:
		return &diag.Message{}
	case Promoted:
		return p.log.Errorf(code, pos, format, args...)
	case ShownOnce:
		p.treat(code, Silenced)
	}
	return p.log.Warnf(code, pos, format, args...)
}
