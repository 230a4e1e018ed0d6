package pass

import (
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/hlslpipe/hlslpipe/internal/diag"
)

// locate finds a key of a valid TOML file, or an item of the list at that key.
// The TOML library keeps positions to itself, so this looks for the key's words in order.
func locate(file *diag.File, key toml.Key, item *string) diag.Pos {
	pos := diag.Pos{File: file}
	text := file.Text
	previous, inList := byte(0), false
	for i := 0; i < len(text); {
		word, width := nextWord(text[i:])
		switch c := text[i]; {
		case c == '[' && previous == '=':
			inList = true
		case c == ']':
			inList = false
		case len(key) > 0 && !inList && word == key[0] && word != "":
			key, pos = key[1:], posAt(file, i, width)
		case len(key) == 0 && item != nil && inList && word == *item && width > 1:
			return posAt(file, i, width)
		}
		if text[i] > ' ' {
			previous = text[i]
		}
		i += width
	}
	return pos
}

// nextWord returns the bare or quoted word that starts text, if any, and how many bytes to move on.
func nextWord(text string) (word string, width int) {
	switch text[0] {
	case '#':
		comment, _, _ := strings.Cut(text, "\n")
		return "", len(comment)
	case '"', '\'':
		word, _, _ = strings.Cut(text[1:], text[:1])
		return word, len(word) + 2
	}
	end := strings.IndexAny(text, " \t\r\n[]{}=.,#\"'")
	if end < 0 {
		end = len(text)
	}
	return text[:end], max(end, 1)
}

func posAt(file *diag.File, offset, width int) diag.Pos {
	before := file.Text[:min(max(offset, 0), len(file.Text))]
	line, _, _ := strings.Cut(file.Text[len(before):], "\n")
	return diag.At(file, strings.Count(before, "\n")+1, len(before)-strings.LastIndexByte(before, '\n'), min(width, len(line)))
}
