package cli

import (
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/textfile"
)

const (
	deepestResponseFile = 8
	mostArguments       = 100_000
	// mostWords bounds a whole batch.
	mostWords = 1 << 22
)

// row is a line of a response file or a batch file.
type row struct {
	pos   diag.Pos
	words []string
}

// expandResponseFiles replaces each @file by the arguments in it.
func (e *Env) expandResponseFiles(args []string, depth int) ([]string, error) {
	var expanded []string
	for i, arg := range args {
		if arg == "--" {
			return append(expanded, args[i:]...), nil
		}
		name, ok := strings.CutPrefix(arg, "@")
		if !ok || name == "" {
			expanded = append(expanded, arg)
			continue
		}
		if depth == deepestResponseFile {
			return nil, usagef("response files are nested more than %d deep at %s", deepestResponseFile, arg)
		}
		data, err := e.readFile(slashed(name))
		if err != nil {
			return nil, err
		}
		rows, err := splitRows(input{name, data})
		if err != nil {
			return nil, asUsage(err)
		}
		for _, r := range rows {
			words, err := e.expandResponseFiles(r.words, depth+1)
			if err != nil {
				return nil, err
			}
			if expanded = append(expanded, words...); len(expanded) > mostArguments {
				return nil, usagef("%s holds more than %d arguments", arg, mostArguments)
			}
		}
	}
	return expanded, nil
}

// splitRows returns the lines that are neither empty nor comments.
func splitRows(in input) ([]row, error) {
	file := &diag.File{Name: in.name, Text: string(textfile.Decode(in.data))}
	var rows []row
	number, total := 0, 0
	for line := range strings.Lines(file.Text) {
		number++
		if text := strings.TrimSpace(line); text == "" || text[0] == '#' {
			continue
		}
		words, openQuote := splitWords(line)
		if openQuote >= 0 {
			return nil, diag.Errorf(diag.NoCode, diag.At(file, number, openQuote+1, 1), "this quote is not closed")
		}
		total += len(words)
		if total > mostWords {
			return nil, diag.Errorf(diag.NoCode, diag.At(file, number, 1, 1), "the file holds more than %d arguments", mostWords)
		}
		rows = append(rows, row{diag.At(file, number, 1, 1), words})
	}
	return rows, nil
}

// splitWords follows Windows, whose build tools write these files: double quotes hold spaces, and
// backslashes escape only before a quote. openQuote is the offset of one left open, or -1.
func splitWords(line string) (words []string, openQuote int) {
	var word []byte
	inWord, backslashes := false, 0
	openQuote = -1
	for i, c := range []byte(line + " ") {
		switch {
		case len(words) > mostWords:
			return words, -1
		case c == '"':
			word = word[:len(word)-(backslashes+1)/2]
			switch {
			case backslashes%2 == 1:
				word = append(word, c)
			case openQuote < 0:
				openQuote = i
			default:
				openQuote = -1
			}
			inWord = true
		case c > ' ' || openQuote >= 0:
			word, inWord = append(word, c), true
		case inWord:
			words, word, inWord = append(words, string(word)), word[:0], false
		}
		if backslashes++; c != '\\' {
			backslashes = 0
		}
	}
	return words, openQuote
}

// slashed makes a path from a Windows build script work on every host.
func slashed(path string) string { return strings.ReplaceAll(path, `\`, "/") }
