// Package cases reads lists of real shaders, and compiles their entries. See docs/comparing.md.
package cases

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/cli"
	"github.com/hlslpipe/hlslpipe/internal/front"
)

// Case is a row of a list.
type Case struct {
	Name, Source, Profile, Entry, Flags string
	// Reference is a file of fxc's bytecode, or is empty.
	Reference string
	// Dir is the folder of the list, from which its paths start.
	Dir string
}

// Read takes a command's operands, a list and perhaps a pattern, and returns the cases whose names match.
func Read(operands []string) ([]Case, error) {
	if len(operands) == 0 || len(operands) > 2 {
		return nil, errors.New("a list of cases, and perhaps a pattern for their names, are expected")
	}
	file := operands[0]
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	only, err := regexp.Compile(strings.Join(operands[1:], ""))
	if err != nil {
		return nil, err
	}
	var list []Case
	for i, line := range strings.Split(string(text), "\n") {
		const columns = 6
		row := strings.Split(strings.TrimSuffix(line, "\r"), "\t")
		switch {
		case i == 0 || strings.TrimSpace(line) == "":
		case len(row) < columns:
			return nil, fmt.Errorf("%s:%d: %d columns are expected, but there are %d", file, i+1, columns, len(row))
		case only.MatchString(row[0]):
			list = append(list, Case{row[0], row[1], row[2], cmp.Or(row[3], "main"), row[4], row[5], filepath.Dir(file)})
		}
	}
	if list == nil {
		return nil, fmt.Errorf("no case of %s is selected", file)
	}
	return list, nil
}

// Arguments returns fxc's flags for the case.
func (c Case) Arguments() []string {
	return append(strings.Fields(c.Flags), "-T", c.Profile, "-E", c.Entry)
}

// Request reads the case's flags and source.
func (c Case) Request() (front.Request, error) {
	var req front.Request
	var said bytes.Buffer
	env := cli.Env{Stdout: &said, Stderr: &said, Dir: c.Dir, Getenv: os.Getenv}
	if env.Run(context.Background(), cli.ReadRequest(&req), append(c.Arguments(), c.Source)) != 0 {
		return req, fmt.Errorf("%s: %s", c.Name, strings.TrimSpace(said.String()))
	}
	return req, nil
}
