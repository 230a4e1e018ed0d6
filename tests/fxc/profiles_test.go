package fxc

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hlslpipe/hlslpipe/ir"
)

// sightings has the profiles in which fxc wrote each SM4 instruction and register file.
type sightings map[string][]string

func (s sightings) note(name, profile string) {
	if !slices.Contains(s[name], profile) {
		s[name] = append(s[name], profile)
	}
}

func (s sightings) add(m *ir.Module) {
	for _, u := range m.Units {
		if u.Target.Major < 4 || u.Target.Stage > ir.Compute {
			continue
		}
		profile := fmt.Sprintf("%v_%d_%d", u.Target.Stage, u.Target.Major, u.Target.Minor)
		for in := range u.Entry().Body.All() {
			s.note(in.Op.String(), profile)
			for _, o := range in.Args {
				if o.Path != nil {
					s.note(fileName(o.Path.File), profile)
				}
			}
		}
	}
}

func (s sightings) String() string {
	var text strings.Builder
	for _, name := range slices.Sorted(maps.Keys(s)) {
		fmt.Fprintln(&text, name, strings.Join(s[name], " "))
	}
	return text.String()
}
