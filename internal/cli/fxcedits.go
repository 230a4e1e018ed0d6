package cli

import (
	"cmp"

	urfave "github.com/urfave/cli/v2"

	"github.com/hlslpipe/hlslpipe/internal/driver"
)

const extractFlag = "extractrootsignature"

// fxcEdits are the flags that change a container once it is compiled or read.
type fxcEdits struct {
	strip                   []driver.Part
	setPrivate, getPrivate  string
	setRootSig, testRootSig string
	extractRootSig          bool
}

func (f *fxcEdits) flags() []urfave.Flag {
	strip := func(name string, part driver.Part, usage string) urfave.Flag {
		return &option{name: name, usage: usage, fxc: true, set: func(string) { f.strip = append(f.strip, part) }}
	}
	return []urfave.Flag{
		strip("Qstrip_reflect", driver.Reflection, "drop the reflection and the statistics"),
		strip("Qstrip_debug", driver.DebugData, "drop debug data"),
		strip("Qstrip_priv", driver.PrivateData, "drop private data"),
		strip("Qstrip_rootsignature", driver.RootSignature, "drop the root signature"),
		fxcPath("setprivate", &f.setPrivate, "embed the file as private data"),
		fxcPath("getprivate", &f.getPrivate, "write the private data"),
		fxcPath("setrootsignature", &f.setRootSig, "attach a compiled root signature"),
		fxcPath("verifyrootsignature", &f.testRootSig, "check that a compiled root signature covers the shader"),
		fxcSwitch(extractFlag, &f.extractRootSig, "the output is the root signature in place of the shader"),
	}
}

// onlyAsks reports whether the flags make a run useful that writes neither bytecode nor a listing.
func (f *fxcEdits) onlyAsks() bool { return f.getPrivate != "" || f.testRootSig != "" }

// apply returns the edited bytecode, and the output of /getprivate.
func (f *fxcEdits) apply(e *Env, code input) (edited []byte, outputs []output, err error) {
	needsContainer := f.extractRootSig || cmp.Or(f.setPrivate, f.getPrivate, f.setRootSig, f.testRootSig) != ""
	if !needsContainer && (f.strip == nil || !driver.IsContainer(code.data)) {
		return code.data, nil, nil
	}
	c, err := driver.OpenContainer(code.name, code.data)
	if err != nil {
		return nil, nil, err
	}
	if f.getPrivate != "" {
		private, err := c.Get(driver.PrivateData)
		if err != nil {
			return nil, nil, err
		}
		outputs = []output{{name: f.getPrivate, data: private, binary: true}}
	}
	for _, part := range f.strip {
		c.Strip(part)
	}
	if f.setPrivate != "" {
		private, err := e.readFile(f.setPrivate)
		if err != nil {
			return nil, nil, err
		}
		c.Set(driver.PrivateData, private)
	}
	if err := f.applyRootSignature(e, c); err != nil {
		return nil, nil, err
	}
	return c.Bytes(), outputs, nil
}

func (f *fxcEdits) applyRootSignature(e *Env, c *driver.Container) error {
	if f.testRootSig != "" {
		if _, err := e.readRootSignature(f.testRootSig, c); err != nil {
			return err
		}
	}
	if f.setRootSig != "" {
		signature, err := e.readRootSignature(f.setRootSig, c)
		if err != nil {
			return err
		}
		c.Set(driver.RootSignature, signature)
	}
	if f.extractRootSig {
		return c.Keep(driver.RootSignature)
	}
	return nil
}

// readRootSignature reads one from a container, and checks that it covers a shader.
func (e *Env) readRootSignature(name string, shader *driver.Container) ([]byte, error) {
	data, err := e.readFile(name)
	if err != nil {
		return nil, err
	}
	c, err := driver.OpenContainer(name, data)
	if err != nil {
		return nil, err
	}
	signature, err := c.Get(driver.RootSignature)
	if err != nil {
		return nil, err
	}
	return signature, shader.VerifyRootSignature(signature)
}
