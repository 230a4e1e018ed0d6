package cli

import (
	"fmt"
	"strings"
)

// completionRequest is what the scripts put after the previous word and the word being typed.
const completionRequest = "--generate-bash-completion"

func completionScript(shell, tool string) []byte {
	script := `complete -c TOOL -a '(TOOL (commandline -opc)[-1] (commandline -ct) REQUEST)'` + "\n"
	switch shell {
	case "bash":
		script = `_FUNCTION() {
  local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD-1]}
  [[ $word == = ]] && word=
  [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD-2]}
  COMPREPLY=($("$1" "$before" "$word" REQUEST))
}
complete -o default -F _FUNCTION TOOL
`
	case "zsh":
		script = `_FUNCTION() {
  local -a found
  found=($("${words[1]}" "${words[CURRENT-1]}" "${words[CURRENT]}" REQUEST))
  if (( $#found )); then compadd -a found; else _files; fi
}
compdef _FUNCTION TOOL
`
	}
	function := strings.ReplaceAll(tool, "-", "_")
	return []byte(strings.NewReplacer("TOOL", tool, "FUNCTION", function, "REQUEST", completionRequest).Replace(script))
}

// complete prints the candidates for the last of the words.
func (e *Env) complete(known options, words []string) {
	before, word := "", ""
	for _, w := range words {
		before, word = word, w
	}
	for _, c := range completions(known, before, word) {
		if strings.HasPrefix(c, word) {
			_, _ = fmt.Fprintln(e.Stdout, c) // a shell that has stopped listening needs no message
		}
	}
}

// completions lists what may stand in place of word. If that is nothing, the shell offers files.
func completions(known options, before, word string) []string {
	var found []string
	for _, o := range known {
		switch {
		case o.choices != nil && strings.IndexAny(before, "-/") == 0 && strings.TrimLeft(before, "-/") == o.name:
			return o.choices()
		case !strings.HasPrefix(word, "-"), !o.IsVisible():
		case o.fxc:
			found = append(found, "-"+o.name)
		default:
			found = append(found, dashed(o.name))
		}
	}
	return found
}
