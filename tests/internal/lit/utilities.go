package lit

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/interp"

	"github.com/hlslpipe/hlslpipe/tests/internal/filecheck"
)

// not is stricter than LLVM's: an internal error or a missing program is not the failure that a test wants.
func not(outcome error) error {
	const lastOrdinaryFailure = 2
	status, ok := errors.AsType[interp.ExitStatus](outcome)
	switch {
	case outcome == nil:
		return errors.New("the command succeeded")
	case ok && status <= lastOrdinaryFailure:
		return nil
	}
	return outcome
}

// count checks the number of lines in its input.
func count(call interp.HandlerContext, args []string) error {
	input, err := io.ReadAll(call.Stdin)
	if got := strconv.Itoa(strings.Count(string(input), "\n")); err == nil && got != strings.Join(args, " ") {
		return fmt.Errorf("%s lines, not %v:\n%s", got, args, input)
	}
	return err
}

func resolve(call interp.HandlerContext, name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(call.Dir, name)
}

var partHeader = regexp.MustCompile(`(?m)^(?:.|//)--- (.*?)\r?\n`)

// splitFile writes each part of a file, which starts at a line such as "//--- a.hlsl", into a folder.
func splitFile(call interp.HandlerContext, args []string) error {
	leadingLines := len(args) > 0 && args[0] == "--leading-lines"
	if leadingLines {
		args = args[1:]
	}
	if len(args) != 2 {
		return errors.New("usage: split-file [--leading-lines] FILE DIR")
	}
	data, err := os.ReadFile(resolve(call, args[0]))
	text := string(data)
	parts := partHeader.Split(text, -1)
	for i, header := range partHeader.FindAllStringSubmatchIndex(text, -1) {
		path, part := filepath.Join(resolve(call, args[1]), text[header[2]:header[3]]), parts[i+1]
		if leadingLines {
			part = strings.Repeat("\n", strings.Count(text[:header[1]], "\n")) + part
		}
		err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(part), 0o666))
	}
	return err
}

func fileCheckFlags(o *filecheck.Options, inputFile *string) *flag.FlagSet {
	flags := flag.NewFlagSet("FileCheck", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	repeated := func(name string, take func(string)) {
		flags.Func(name, "", func(value string) error { take(value); return nil })
	}
	prefixes := func(list string) { o.Prefixes = append(o.Prefixes, strings.Split(list, ",")...) }
	repeated("check-prefix", prefixes)
	repeated("check-prefixes", prefixes)
	repeated("implicit-check-not", func(pattern string) { o.ImplicitNot = append(o.ImplicitNot, pattern) })
	repeated("D", func(definition string) {
		name, value, _ := strings.Cut(definition, "=")
		o.Variables[name] = value
	})
	flags.StringVar(inputFile, "input-file", "", "")
	flags.BoolVar(&o.MatchFullLines, "match-full-lines", false, "")
	flags.BoolVar(&o.StrictWhitespace, "strict-whitespace", false, "")
	flags.BoolVar(&o.AllowEmpty, "allow-empty", false, "")
	return flags
}

func (s *Suite) fileCheck(call interp.HandlerContext, args []string) error {
	o := filecheck.Options{Variables: map[string]string{}}
	var checkFile, inputFile string
	flags := fileCheckFlags(&o, &inputFile)
	for i, arg := range args {
		if definition, ok := strings.CutPrefix(arg, "-D"); ok && definition != "" {
			args[i] = "-D=" + definition
		}
	}
	for len(args) > 0 {
		if err := flags.Parse(args); err != nil {
			return err
		}
		if args = flags.Args(); len(args) > 0 {
			checkFile, args = resolve(call, args[0]), args[1:]
		}
	}
	var input []byte
	var inputErr error
	if inputFile != "" {
		input, inputErr = os.ReadFile(resolve(call, inputFile))
	} else {
		input, inputErr = io.ReadAll(call.Stdin)
	}
	checks, err := os.ReadFile(checkFile)
	if err := errors.Join(inputErr, err); err != nil {
		return err
	}
	err = filecheck.Check(string(checks), string(input), o)
	switch {
	case err == nil:
		return nil
	case s.Update && len(o.Prefixes) <= 1 && len(input) > 0:
		updated := filecheck.Update(string(checks), string(input), o)
		if err = filecheck.Check(updated, string(input), o); err == nil {
			return os.WriteFile(checkFile, []byte(updated), 0o666)
		}
	}
	return fmt.Errorf("%w\ninput:\n%s", err, numbered(string(input)))
}

func numbered(text string) string {
	const mostLines = 200
	var b strings.Builder
	for i, line := range strings.SplitAfterN(text, "\n", mostLines) {
		fmt.Fprintf(&b, "%4d  %.300s", i+1, line)
	}
	return b.String()
}
