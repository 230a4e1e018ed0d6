package preprocess

import (
	"path"
	"slices"
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/textfile"
)

// sourceFile is a file that was read.
type sourceFile struct {
	diag.File
	dir  string
	once bool // has #pragma once
}

// openFile is a file being read.
type openFile struct {
	lexer
	source     *sourceFile
	conditions []condition
}

func cleanPath(name string) string { return path.Clean(strings.ReplaceAll(name, `\`, "/")) }

func isAbsolute(name string) bool { return path.IsAbs(name) || len(name) > 1 && name[1] == ':' }

func (p *preprocessor) addFile(key, name string, content []byte) *sourceFile {
	const dosEndOfFile = "\x1a"
	content = content[:min(len(content), 2*maxSourceBytes+4)] // still past the limit once decoded
	text := strings.TrimRight(string(textfile.Decode(content)), dosEndOfFile+"\x00")
	f := &sourceFile{File: diag.File{Name: name, Text: text}, dir: path.Dir(key)}
	p.files[key] = f
	return f
}

func (p *preprocessor) enter(f *sourceFile, from diag.Pos) {
	if from.File == nil {
		from.File = &f.File
	}
	p.countBytes(len(f.Text), from)
	p.open = append(p.open, &openFile{lexer: newLexer(&f.File, p.log), source: f})
}

func (p *preprocessor) include(pos diag.Pos, tokens []Token) {
	if len(tokens) > 0 && tokens[0].Kind == Ident {
		tokens = p.expandAll(tokens)
	}
	name, ok := includeName(tokens)
	if !ok {
		p.unexpected(pos, tokens)
		return
	}
	pos = tokens[0].Pos
	switch p.includes++; {
	case len(p.open) > maxIncludeDepth:
		p.abort(diag.TooManyIncludes, pos, "too many nested #includes").Help("the limit is %d; does a file include itself?", maxIncludeDepth)
		return
	case p.includes > maxIncludes:
		p.abort(diag.TooManyIncludes, pos, "more than %d #includes", maxIncludes)
		return
	}
	f := p.find(cleanPath(name))
	if f == nil {
		p.abort(diag.FileNotFound, pos, "failed to open source file: '%s'", name).Help("add its folder with -I")
		return
	}
	if p.input.OnInclude != nil {
		p.input.OnInclude(name, f.Name)
	}
	if !f.once {
		p.enter(f, pos)
	}
}

// includeName reads "name" or <name>, in which a backslash is no escape.
func includeName(tokens []Token) (string, bool) {
	if len(tokens) > 0 && tokens[0].Kind == String {
		return strings.Trim(tokens[0].Text, `"`), true
	}
	end := slices.IndexFunc(tokens, func(t Token) bool { return t.Kind == Greater })
	if end < 2 || tokens[0].Kind != Less {
		return "", false
	}
	return Spell(tokens[1:end]), true
}

// find looks beside each open file, innermost first, and then in the include folders.
// A name in the wrong letter case counts only if no folder has it as written.
func (p *preprocessor) find(name string) *sourceFile {
	if p.input.Files == nil {
		return nil
	}
	candidates := p.candidates(name)
	for _, candidate := range candidates {
		if f := p.read(candidate); f != nil {
			return f
		}
	}
	for _, candidate := range candidates {
		if f := p.read(p.actualCase(candidate)); f != nil {
			p.files[candidate] = f
			return f
		}
	}
	return nil
}

func (p *preprocessor) candidates(name string) []string {
	if isAbsolute(name) {
		return []string{name}
	}
	var paths []string
	for _, f := range slices.Backward(p.open) {
		paths = append(paths, path.Join(f.source.dir, name))
	}
	for _, dir := range p.input.IncludeDirs {
		paths = append(paths, path.Join(cleanPath(dir), name))
	}
	return slices.Compact(paths)
}

func (p *preprocessor) read(name string) *sourceFile {
	if f, tried := p.files[name]; tried {
		return f
	}
	content, err := p.input.Files.ReadFile(name)
	if err != nil {
		p.files[name] = nil
		return nil
	}
	return p.addFile(name, name, content)
}

// actualCase respells a path as the folders list it, as far as they have it.
func (p *preprocessor) actualCase(name string) string {
	dir, base := path.Dir(name), path.Base(name)
	if dir == name || base == ".." {
		return name
	}
	entries, err := p.input.Files.ReadDir(dir)
	if err != nil {
		dir = p.actualCase(dir)
		entries, _ = p.input.Files.ReadDir(dir) // a folder that cannot be listed leaves the name as written
	}
	for _, entry := range entries {
		if strings.EqualFold(entry.Name(), base) {
			return path.Join(dir, entry.Name())
		}
	}
	return path.Join(dir, base)
}
