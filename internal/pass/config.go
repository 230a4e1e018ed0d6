package pass

import (
	"errors"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/textfile"
	"github.com/hlslpipe/hlslpipe/ir"
)

// Set is the passes of one stage. Several sets may use one name: the first that accepts a unit has it.
type Set struct {
	Name   string
	Passes []Pass
	// Accepts says which units the passes are for; nil means all.
	Accepts func(*ir.Unit) bool
}

func (s *Set) accepts(u *ir.Unit) bool { return s.Accepts == nil || s.Accepts(u) }

// Config is a checked passes.toml. It is immutable, so compilations may share one.
type Config struct {
	Sets []Set
	// Lists holds the pipelines and groups in the file's order.
	Lists []*List
	steps map[string]*step
}

// List is a pipeline, which runs its steps once, or a group, which repeats them until they change nothing.
type List struct {
	Name    string
	Steps   []string
	IsGroup bool
	// Limit is the most rounds that a group runs.
	Limit int
	// UnlessFrozen skips a pipeline on a unit whose interface is frozen.
	UnlessFrozen bool
	// Retry, unless it is nil, has a pipeline tried again with other guesses. These steps may then run first.
	Retry []string
}

// step is a name that can run: a list, or the passes that have the name.
type step struct {
	name     string
	id       int
	list     *List
	children []*step
	retries  []*step
	passes   []candidate
}

type candidate struct {
	*Pass
	set *Set
}

const (
	configVersion = 1
	defaultRounds = 20
	mostRounds    = 1000
	mostSteps     = 100_000 // once nested lists are written out
)

// retired lists the passes that a release had and that are gone. A saved file may name them, and they do nothing.
var retired = [...]string{"blend-moves", "instance-phases", "own-shared"}

// ParseConfig reads a passes.toml whose steps name the passes of sets. The error is a [*diag.Message].
func ParseConfig(name string, text []byte, sets ...Set) (*Config, error) {
	// TOML is UTF-8, but a comment may have been saved in a code page.
	r := configReader{
		Config: &Config{Sets: sets, steps: make(map[string]*step, 128)},
		file:   &diag.File{Name: name, Text: strings.ToValidUTF8(string(textfile.Decode(text)), "?")},
	}
	for i := range sets {
		for j := range sets[i].Passes {
			p := &sets[i].Passes[j]
			s := r.step(p.Name)
			s.passes = append(s.passes, candidate{p, &sets[i]})
		}
	}
	for _, name := range retired {
		r.step(name)
	}
	if m := r.read(); m != nil {
		return nil, m
	}
	return r.Config, nil
}

func (c *Config) step(name string) *step {
	s := c.steps[name]
	if s == nil {
		s = &step{name: name, id: len(c.steps)}
		c.steps[name] = s
	}
	return s
}

// Has reports whether name is a pass, a pipeline or a group.
func (c *Config) Has(name string) bool { return c.steps[name] != nil }

// Check returns a message that suggests the nearest name if any of names is no pass, pipeline or group.
func (c *Config) Check(names ...string) error {
	for _, name := range names {
		if !c.Has(name) {
			return c.unknownStep(ir.Pos{}, name)
		}
	}
	return nil
}

func (c *Config) unknownStep(pos ir.Pos, name string) *diag.Message {
	names := make([]string, len(c.steps))
	for _, s := range c.steps {
		names[s.id] = s.name
	}
	return unknown(pos, "pass or pipeline", name, names)
}

func unknown(pos ir.Pos, what, name string, known []string) *diag.Message {
	if nearest := diag.Nearest(name, known); nearest != "" {
		return diag.Errorf(diag.NoCode, pos, "unknown %s %q; did you mean %q?", what, name, nearest)
	}
	return diag.Errorf(diag.NoCode, pos, "unknown %s %q", what, name)
}

type configReader struct {
	*Config
	file *diag.File
}

type table = map[string]any

func (r *configReader) read() *diag.Message {
	var top table
	meta, err := toml.Decode(r.file.Text, &top)
	if syntax, ok := errors.AsType[toml.ParseError](err); ok {
		return diag.Errorf(diag.NoCode, posAt(r.file, syntax.Position.Start, syntax.Position.Len), "%s", syntax.Message)
	} else if err != nil {
		return diag.Errorf(diag.NoCode, ir.Pos{File: r.file}, "%v", err)
	}
	if version, ok := top["version"]; ok && version != int64(configVersion) {
		return r.errorf(toml.Key{"version"}, "version %#v is not supported; this program reads version %d", version, configVersion)
	}
	for _, key := range meta.Keys() {
		if m := r.readKey(top, key); m != nil {
			return m
		}
	}
	return r.link()
}

func (r *configReader) errorf(key toml.Key, format string, args ...any) *diag.Message {
	return diag.Errorf(diag.NoCode, locate(r.file, key, nil), format, args...)
}

// readKey takes in one key of the file. A key's tables need not have been keys of their own.
func (r *configReader) readKey(top table, key toml.Key) *diag.Message {
	if key[0] == "version" {
		return nil
	}
	if key[0] != "pipelines" && key[0] != "groups" {
		return unknown(locate(r.file, key[:1], nil), "key", key[0], []string{"version", "pipelines", "groups"})
	}
	t := top
	for i := range min(len(key), 2) {
		var ok bool
		if t, ok = t[key[i]].(table); !ok {
			return r.errorf(key[:i+1], "%v must be a table, such as [pipelines.O1] with run = [...]", key[:i+1])
		}
	}
	if len(key) == 1 {
		return nil
	}
	s, isGroup := r.step(key[1]), key[0] == "groups"
	switch {
	case s.passes != nil:
		return r.errorf(key[:2], "%q is already the name of a pass", s.name)
	case s.list == nil:
		s.list = &List{Name: s.name, IsGroup: isGroup, Limit: defaultRounds}
		r.Lists = append(r.Lists, s.list)
	case s.list.IsGroup != isGroup:
		return r.errorf(key[:2], "%q names both a pipeline and a group", s.name)
	}
	if len(key) == 2 {
		return nil
	}
	return r.readField(s.list, key[:3], t[key[2]])
}

func (r *configReader) readField(l *List, key toml.Key, value any) *diag.Message {
	known := []string{"run", "unless", "retry"}
	if l.IsGroup {
		known = []string{"repeat", "limit"}
	}
	switch field := key[2]; {
	case !slices.Contains(known, field):
		return unknown(locate(r.file, key, nil), "key", field, known).Help("the keys here are %s", strings.Join(known, ", "))
	case field == "limit":
		limit, _ := value.(int64)
		if limit < 1 || limit > mostRounds {
			return r.errorf(key, "limit must be a whole number from 1 to %d", mostRounds)
		}
		l.Limit = int(limit)
	case field == "unless":
		if condition, _ := value.(string); condition != "frozen" {
			return r.errorf(key, `unless must be "frozen"`)
		}
		l.UnlessFrozen = true
	default:
		items, ok := value.([]any)
		names := make([]string, len(items))
		for i := 0; ok && i < len(items); i++ {
			names[i], ok = items[i].(string)
		}
		if !ok {
			return r.errorf(key, "%s must be a list of names in quotes", field)
		}
		if field == "retry" {
			l.Retry = names
		} else {
			l.Steps = names
		}
	}
	return nil
}

// stepsKey is where the file gives the list's steps.
func (l *List) stepsKey() toml.Key {
	if l.IsGroup {
		return toml.Key{"groups", l.Name, "repeat"}
	}
	return toml.Key{"pipelines", l.Name, "run"}
}

// link resolves the names in every list.
func (r *configReader) link() *diag.Message {
	sizes := make([]int, len(r.steps))
	for _, l := range r.Lists {
		if m := r.linkList(r.steps[l.Name], sizes, nil); m != nil {
			return m
		}
	}
	return nil
}

// linkList resolves one list, which the lists in open are waiting for, and records its size in passes and lists.
func (r *configReader) linkList(s *step, sizes []int, open []string) *diag.Message {
	if s.list == nil || sizes[s.id] > 0 {
		return nil
	}
	key := s.list.stepsKey()
	if s.list.Steps == nil {
		return r.errorf(key[:2], "%v has no %s = [...]", key[:2], key[2])
	}
	open = append(open, s.name)
	names := slices.Concat(s.list.Steps, s.list.Retry)
	children, size := make([]*step, len(names)), 1
	for i, name := range names {
		if i == len(s.list.Steps) {
			key[2] = "retry"
		}
		child := r.steps[name]
		if child == nil {
			return r.unknownStep(locate(r.file, key, &name), name)
		}
		if first := slices.Index(open, name); first >= 0 {
			return diag.Errorf(diag.NoCode, locate(r.file, key, &name), "%q runs itself: %s -> %s", name, strings.Join(open[first:], " -> "), name)
		}
		if m := r.linkList(child, sizes, open); m != nil {
			return m
		}
		children[i] = child
		if size += max(sizes[child.id], 1); size > mostSteps {
			return r.errorf(key[:2], "%v has more than %d steps", key[:2], mostSteps)
		}
	}
	s.children = children[:len(s.list.Steps)]
	if s.list.Retry != nil {
		s.retries = children[len(s.list.Steps):]
	}
	sizes[s.id] = size
	return nil
}
