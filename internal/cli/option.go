package cli

import (
	"errors"
	"flag"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// option is a flag that acts at once, so that a later flag overrides an earlier one.
// It implements urfave's Flag.
type option struct {
	name    string
	aliases []string
	// value is what the help calls the flag's value. A switch has none.
	value string
	usage string
	// optional lets the flag stand without its value, which is then empty.
	optional bool
	// fxc marks a flag that is spelled in fxc's ways: /Tps_5_0, -T ps_5_0, /T:ps_5_0.
	fxc bool
	// choices lists values for completion. If closed, there are no others.
	choices func() []string
	closed  bool
	set     func(value string)
}

func store(to *string) func(string) { return func(value string) { *to = value } }
func enable(to *bool) func(string)  { return func(string) { *to = true } }

// Names leaves out the aliases, which normalize resolves: urfave would set each of them again.
func (o *option) Names() []string { return []string{o.name} }

func (o *option) IsSet() bool     { return false }
func (o *option) IsVisible() bool { return o.usage != "" }

func (o *option) Apply(set *flag.FlagSet) error {
	if o.value != "" {
		set.Func(o.name, o.usage, o.setValue)
	} else {
		set.BoolFunc(o.name, o.usage, o.setSwitch)
	}
	return nil
}

func (o *option) setValue(value string) error {
	if o.closed && !slices.Contains(o.choices(), value) {
		return fmt.Errorf("the choices are %s", strings.Join(o.choices(), ", "))
	}
	if value == "" && o.value == "FILE" && !o.optional {
		return errors.New("the file's name is empty")
	}
	o.set(value)
	return nil
}

func (o *option) setSwitch(value string) error {
	on, err := strconv.ParseBool(value)
	if on {
		o.set("")
	}
	return err
}

// String is the flag's line in the help.
func (o *option) String() string {
	spelled := dashed(o.name)
	if o.fxc {
		spelled = "/" + o.name
	}
	return strings.TrimSpace(spelled+" "+o.value) + "\t" + o.usage
}

func dashed(name string) string {
	if len(name) == 1 {
		return "-" + name
	}
	return "--" + name
}
