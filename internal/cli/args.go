package cli

import (
	"os"
	"slices"
	"strings"

	urfave "github.com/urfave/cli/v2"

	"github.com/hlslpipe/hlslpipe/internal/diag"
)

// arguments is a command line in the one form that urfave reads: --name=value, and files last.
type arguments struct {
	flags, operands []string
	// flagsBefore counts, for each operand before "--", the flags that stood before it.
	flagsBefore []int
}

func (a *arguments) addOperand(arg string) {
	a.operands, a.flagsBefore = append(a.operands, arg), append(a.flagsBefore, len(a.flags))
}

// has reports whether a flag was given.
func (a *arguments) has(name string) bool {
	return slices.ContainsFunc(a.flags, func(flag string) bool {
		rest, ok := strings.CutPrefix(flag[len("--"):], name)
		return ok && (rest == "" || rest[0] == '=')
	})
}

// operandAfter finds the operand that directly followed a switch, or returns -1.
func (a *arguments) operandAfter(name string) int {
	return slices.IndexFunc(a.flagsBefore, func(n int) bool { return n > 0 && a.flags[n-1] == "--"+name })
}

// options are the flags of a command.
type options []*option

// optionsOf undoes the conversion for urfave. Every flag of a command is an option.
func optionsOf(flags []urfave.Flag) options {
	list := make(options, len(flags))
	for i, f := range flags {
		list[i] = f.(*option)
	}
	return list
}

// normalize lets files stand anywhere among the flags. For a command with flags of fxc's, it also
// expands response files and takes fxc's spellings.
func (e *Env) normalize(known options, args []string) (arguments, error) {
	likeFxc := known.likeFxc()
	var normal arguments
	if likeFxc {
		var err error
		if args, err = e.expandResponseFiles(args, 0); err != nil {
			return normal, err
		}
	}
	for i := 0; i < len(args); i++ {
		arg := args[i]
		if arg == "--" {
			normal.operands = append(normal.operands, args[i+1:]...)
			break
		}
		slashed := likeFxc && strings.HasPrefix(arg, "/")
		if !slashed && (len(arg) < 2 || arg[0] != '-') {
			normal.addOperand(arg)
			continue
		}
		s, value, joined := known.match(arg)
		switch {
		case slashed && (s == nil || joined) && e.isPath(arg, s):
			normal.addOperand(arg)
		case s == nil:
			return normal, known.unknown(arg)
		case joined:
			normal.flags = append(normal.flags, "--"+s.name+"="+value)
		case s.value == "":
			normal.flags = append(normal.flags, "--"+s.name)
		case i+1 < len(args) && !e.isFlag(args[i+1], s, known):
			i++
			normal.flags = append(normal.flags, "--"+s.name+"="+args[i])
		case s.optional:
			normal.flags = append(normal.flags, "--"+s.name+"=")
		case i+1 < len(args):
			return normal, usagef("%s needs a value, and %s is a flag", arg, args[i+1])
		default:
			return normal, usagef("%s needs a value", arg)
		}
	}
	return normal, nil
}

// refusedFlags are those of fxc's that no command takes.
var refusedFlags = []string{"Fl", "Cc", "compress", "decompress", "shtemplate", "mergeUAVs", "matchUAVs"}

// isFlag reports whether arg, which stands where the value of a flag belongs, is the next flag.
func (e *Env) isFlag(arg string, after *option, known options) bool {
	if len(arg) < 2 || (arg[0] != '-' && arg[0] != '/') {
		return false
	}
	s, _, joined := known.match(arg)
	switch {
	case arg[0] == '-':
		return s != nil || arg == "--" || after.value == "FILE"
	case !known.likeFxc():
		return false
	case s == nil:
		return slices.ContainsFunc(refusedFlags, func(name string) bool { return strings.EqualFold(name, arg[1:]) })
	case !joined:
		return s.fxc
	}
	// /Data/a.cso is a path if /Data is a folder. A folder of includes need not exist.
	top, _, isNested := strings.Cut(arg[1:], "/")
	info, err := os.Stat(e.path("/" + top))
	isInFolder := err == nil && info.IsDir()
	return !isInFolder && (after.optional || !isNested)
}

// likeFxc reports whether the command takes fxc's spellings.
func (list options) likeFxc() bool {
	return slices.ContainsFunc(list, func(s *option) bool { return s.fxc })
}

// match finds the flag that arg spells, and the value that is joined to it.
func (list options) match(arg string) (s *option, value string, joined bool) {
	text, long := strings.CutPrefix(arg, "--")
	if !long {
		text = arg[1:]
	}
	name, value, joined := strings.Cut(text, "=")
	for _, s := range list {
		if s.name == name || slices.Contains(s.aliases, name) || s.fxc && strings.EqualFold(s.name, text) {
			return s, value, joined
		}
	}
	// No name of fxc's that takes a value starts another, so the first match is the only one.
	for _, s := range list {
		if rest, ok := strings.CutPrefix(text, s.name); ok && s.fxc && s.value != "" && !long {
			return s, strings.TrimPrefix(rest, ":"), true
		}
	}
	return nil, "", false
}

// isPath tells a Unix path such as /Data/a.hlsl from a flag with a joined value, which s would be.
func (e *Env) isPath(arg string, s *option) bool {
	if info, err := os.Stat(e.path(arg)); err == nil && !info.IsDir() {
		return true
	}
	name, _, _ := strings.Cut(arg[1:], "=")
	if s == nil {
		return strings.ContainsAny(name, "/.")
	}
	// The values of these are names, which hold no slash.
	return slices.Contains([]string{"T", "E", "D", "Vn"}, s.name) && strings.Contains(name, "/")
}

func (list options) unknown(arg string) error {
	spelled, _, _ := strings.Cut(arg, "=")
	names := make([]string, len(list))
	for i, s := range list {
		names[i] = s.name
	}
	m := diag.Errorf(diag.NoCode, diag.Pos{}, "unknown flag %s", spelled)
	if name := strings.TrimLeft(spelled, "-/"); len(name) > 2 {
		if at := slices.Index(names, diag.Nearest(name, names)); at >= 0 && list[at].fxc {
			m.Help("did you mean /%s?", names[at])
		} else if at >= 0 {
			m.Help("did you mean %s?", dashed(names[at]))
		}
	}
	return usageError{m}
}
