package cli

import (
	urfave "github.com/urfave/cli/v2"

	"github.com/hlslpipe/hlslpipe"
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/driver"
	"github.com/hlslpipe/hlslpipe/internal/pass"
)

// passFlags are the flags of every command that runs passes.
type passFlags struct {
	configFile string
	manager    pass.Manager
	debug      debugFlags
}

func (f *passFlags) flags() []urfave.Flag {
	config := &option{name: "config", value: "FILE", usage: "use this passes.toml in place of the built-in one", set: store(&f.configFile)}
	return append([]urfave.Flag{config}, f.debug.flags()...)
}

func builtInConfig() (*pass.Config, error) { return driver.BuiltInConfig(hlslpipe.DefaultPasses) }

// loadConfig sets the manager's Config.
func (f *passFlags) loadConfig(e *Env) (err error) {
	switch {
	case f.configFile != "":
		var text []byte
		if text, err = e.readFile(f.configFile); err == nil {
			f.manager.Config, err = driver.ParseConfig(f.configFile, text, e.Overrides...)
		}
	case e.Overrides == nil:
		f.manager.Config, err = builtInConfig()
	default:
		f.manager.Config, err = driver.ParseConfig("passes.toml", hlslpipe.DefaultPasses(), e.Overrides...)
	}
	return err
}

// run does work under the debugging flags. work starts from its input's text, as it may be repeated.
func (f *passFlags) run(e *Env, log *diag.Log, work func(*driver.Compilation) error) error {
	return f.debug.run(e, f.manager.Config, log, func(observer pass.Observer, log *diag.Log) error {
		c := driver.Compilation{Passes: f.manager, Log: log}
		c.Passes.Observer = observer
		return work(&c)
	})
}

// stepNames lists the built-in passes, pipelines and groups, for completion.
func stepNames() []string {
	config, err := builtInConfig()
	if err != nil {
		return nil
	}
	var names []string
	for _, set := range config.Sets {
		for _, p := range set.Passes {
			names = append(names, p.Name)
		}
	}
	for _, list := range config.Lists {
		names = append(names, list.Name)
	}
	return names
}
