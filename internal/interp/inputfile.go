package interp

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/ir"
)

// features names the switches of a palette in a file of inputs.
func (p *Palette) features() map[string]*bool {
	return map[string]*bool{"wide-integers": &p.WideIntegers, "special-floats": &p.SpecialFloats, "aliased-uavs": &p.AliasedUAVs}
}

// SaveInputs returns the text from which [ParseInputs] makes the same inputs again. It has the seed
// and what is given, and in comments what the program's first invocation makes of them.
func (p *Program) SaveInputs(in Inputs) []byte {
	text := fmt.Appendf(nil, "seed %d\n", in.Seed)
	if in.Seed >= firstEdgeSeed {
		if in.Palette == nil {
			in.Palette = p.Palette()
		}
		text = appendNumbers(append(text, "literals"...), in.Palette.Literals)
		text = appendNumbers(append(text, "thresholds"...), in.Palette.Thresholds)
		features := in.Palette.features()
		for _, name := range slices.Sorted(maps.Keys(features)) {
			if *features[name] {
				text = fmt.Appendln(text, name)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(in.Set)) {
		text = appendNumbers(fmt.Appendf(text, "%s =", spellName(name)), in.Set[name])
	}
	if result, err := p.Run(in, Options{ListInputs: true}); err == nil {
		for _, input := range result.Inputs {
			text = fmt.Appendf(text, "; %s = %s\n", spellName(input.Name), Join(input.Values))
		}
	}
	return text
}

func appendNumbers(text []byte, values []float64) []byte {
	for _, x := range values {
		text = strconv.AppendFloat(append(text, ' '), x, 'g', -1, 64)
	}
	return append(text, '\n')
}

// spellName quotes a name that could be read as more than a name.
func spellName(name string) string {
	quoted := strconv.Quote(name)
	if name == "" || strings.ContainsAny(name, " =;") || quoted[1:len(quoted)-1] != name {
		return quoted
	}
	return name
}

// ParseInputs reads a file of inputs. The error is a [*diag.Message].
func ParseInputs(name string, text []byte) (Inputs, error) {
	in, file := Inputs{Seed: 1, Set: map[string][]float64{}}, &diag.File{Name: name}
	for i, line := range strings.Split(string(text), "\n") {
		if err := in.parseLine(strings.TrimSpace(line)); err != nil {
			return in, diag.Errorf(diag.NoCode, diag.Pos{File: file, Line: uint32(i + 1)}, "%v", err)
		}
	}
	return in, nil
}

func (in *Inputs) parseLine(line string) error {
	if line == "" || line[0] == ';' {
		return nil
	}
	if quoted, err := strconv.QuotedPrefix(line); err == nil {
		name, _ := strconv.Unquote(quoted) // which QuotedPrefix has checked
		return in.Give(name, strings.TrimPrefix(strings.TrimSpace(line[len(quoted):]), "="))
	}
	if name, list, ok := strings.Cut(line, "="); ok {
		return in.Give(strings.TrimSpace(name), list)
	}
	word, rest, _ := strings.Cut(line, " ")
	if word == "seed" {
		seed, err := strconv.ParseUint(strings.TrimSpace(rest), 10, 64)
		if err != nil {
			return fmt.Errorf("%q is no seed", rest)
		}
		in.Seed = seed
		return nil
	}
	if in.Palette == nil {
		in.Palette = &Palette{}
	}
	if feature := in.Palette.features()[line]; feature != nil {
		*feature = true
		return nil
	}
	list := map[string]*[]float64{"literals": &in.Palette.Literals, "thresholds": &in.Palette.Thresholds}[word]
	if list == nil {
		return fmt.Errorf("%q is no keyword of a file of inputs, and has no = after it", word)
	}
	values, err := parseNumbers(rest)
	if slices.ContainsFunc(values, func(x float64) bool { return !isFinite(x) }) {
		return fmt.Errorf("the %s have to be finite", word)
	}
	*list = values
	return err
}

// Give sets a name to a list of numbers, between which are commas or spaces.
func (in *Inputs) Give(name, list string) error {
	values, err := parseNumbers(list)
	if err != nil {
		return err
	}
	if name == "" || values == nil {
		return ErrNoAssignment
	}
	if in.Set == nil {
		in.Set = map[string][]float64{}
	}
	in.Set[name] = values
	return nil
}

// ErrNoAssignment is the error of [Inputs.Give] for an empty name or list.
var ErrNoAssignment = errors.New("a name and numbers are expected")

func parseNumbers(list string) (values []float64, err error) {
	for _, word := range strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r == ' ' || r == '\t' }) {
		x, ok := parseNumber(word)
		if !ok {
			return nil, fmt.Errorf("%q is no number", word)
		}
		values = append(values, x)
	}
	return values, nil
}

// parseNumber also reads "undef", which a listing has for a lane that nothing reads.
func parseNumber(word string) (float64, bool) {
	if x, err := strconv.ParseFloat(word, 64); err == nil {
		return x, true
	}
	if x, ok := map[string]float64{"false": 0, "true": 1, "undef": ir.Decode(ir.F32, poison)}[word]; ok {
		return x, true
	}
	n, err := strconv.ParseInt(word, 0, 64)
	return float64(n), err == nil
}
