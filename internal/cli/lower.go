package cli

import (
	"fmt"
	"slices"

	urfave "github.com/urfave/cli/v2"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/driver"
	"github.com/hlslpipe/hlslpipe/ir"
)

// LowerSM1 is hlsl-lower-sm1.
func LowerSM1(e *Env) *urfave.App { return lower(e, driver.SM1, "1 to 3", "ps_3_0") }

// LowerSM4 is hlsl-lower-sm4.
func LowerSM4(e *Env) *urfave.App { return lower(e, driver.SM4, "4 to 5.1", "ps_5_0") }

func lower(e *Env, backend driver.Backend, models, exampleProfile string) *urfave.App {
	t := &irCommand{env: e}
	t.check = func() error {
		names := []string{t.manager.StartAfter, t.manager.StopAfter}
		return t.manager.Config.Check(slices.DeleteFunc(names, func(name string) bool { return name == "" })...)
	}
	t.transform = func(c *urfave.Context, compilation *driver.Compilation, m *ir.Module) error {
		u := m.Units[0]
		if right := driver.BackendFor(u.Target); right != backend {
			return diag.Errorf(diag.NoCode, u.Pos, "%s lowers shader models %s; use %s for %v", backend.Tool, models, right.Tool, u.Target)
		}
		if u.Level != ir.Paths && t.manager.StartAfter == "" {
			return diag.Errorf(diag.NoCode, u.Pos, "%s starts from IR at level %v, but this unit is at level %v", backend.Tool, ir.Paths, u.Level).
				Help("--start-after=PASS resumes where --stop-after=PASS left off")
		}
		if t.manager.StartAfter != "" || t.manager.StopAfter != "" {
			if err := t.manager.CheckRange(backend.PipelineAt(t.manager.Config, u.Options.Optimize)); err != nil {
				return asUsage(err)
			}
		}
		return compilation.Lower(c.Context, m)
	}
	return &urfave.App{
		Name:      backend.Tool,
		Usage:     "lower IR to the registers of shader models " + models,
		UsageText: backend.Tool + " [flags] [FILE]",
		Description: fmt.Sprintf(`hlsl-parse -T %[2]s a.hlsl | hlsl-opt | %[1]s | hlsl-asm -o a.cso
%[1]s --stop-after=select a.ir -o b.ir
%[1]s --start-after=select b.ir`, backend.Tool, exampleProfile),
		Flags: t.flags(
			&option{name: "stop-after", value: "PASS", usage: "stop once this pass has run", choices: stepNames, set: store(&t.manager.StopAfter)},
			&option{name: "start-after", value: "PASS", usage: "skip the pipeline up to and including this pass", choices: stepNames, set: store(&t.manager.StartAfter)},
		),
		Action: t.action,
	}
}
