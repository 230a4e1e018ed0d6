package sema

import (
	"slices"
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/front/syntax"
	"github.com/hlslpipe/hlslpipe/internal/front/types"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

// attribute is [name(args)] with its arguments checked.
type attribute struct {
	name string
	pos  diag.Pos
	args []Expr
}

// The attributes that each construct takes.
const (
	ifAttributes     = "branch, flatten"
	loopAttributes   = "loop, fastopt, unroll, allow_uav_condition"
	switchAttributes = "branch, flatten, forcecase, call"
)

var stageAttributes = [...]string{
	ir.Vertex:   "clipplanes, RootSignature",
	ir.Pixel:    "earlydepthstencil, RootSignature",
	ir.Geometry: "maxvertexcount, MaxVertexCount, instance, RootSignature",
	ir.Hull:     "domain, partitioning, outputtopology, outputcontrolpoints, patchconstantfunc, maxtessfactor, RootSignature",
	ir.Domain:   "domain, RootSignature",
	ir.Compute:  "numthreads, RootSignature",
}

func (c *checker) attributes(list []syntax.Attribute) []attribute {
	checked := make([]attribute, len(list))
	for i, a := range list {
		checked[i] = attribute{a.Text, a.Pos, c.exprs(a.Args)}
	}
	return checked
}

// known drops the attributes that are not among the valid ones, and refuses those that repeat.
func known(list []attribute, valid string, log *diag.Log) []attribute {
	var kept []attribute
	seen := map[string]bool{}
	for _, a := range list {
		switch {
		case seen[a.name]:
			log.Errorf(diag.AttributeClash, a.pos, "duplicate attribute %s", a.name)
		case !slices.Contains(strings.Split(valid, ", "), a.name):
			log.Warnf(diag.UnknownAttribute, a.pos, "unknown attribute %s, or attribute invalid for this statement, valid attributes are: %s", a.name, valid)
		default:
			kept = append(kept, a)
		}
		seen[a.name] = true
	}
	return kept
}

func hasArity(a attribute, n int, log *diag.Log) bool {
	if len(a.args) != n {
		log.Warnf(diag.UnknownAttribute, a.pos, "can't match attribute %s, %d parameter(s) expected, found %d", a.name, n, len(a.args))
	}
	return len(a.args) == n
}

// numbers returns the n constant arguments of an attribute, or zeros.
func (c *checker) numbers(a attribute, n int, of ir.ScalarSet, log *diag.Log) []float64 {
	none := make([]float64, n)
	if !hasArity(a, n, log) {
		return none
	}
	var list []float64
	for i, arg := range a.args {
		values, ok := c.constant(arg)
		ref, isRef := arg.(*VarRef)
		if isRef && ref.Var.Storage == ir.Static && ref.Var.Value != nil && !ref.Var.Written {
			values, ok = ref.Var.Value, true
		}
		switch {
		case !ok && arg.Type().IsNumeric():
			log.Errorf(diag.BadAttribute, a.pos, "non-literal parameter(s) found for attribute %s", a.name)
		case arg.Type().Kind != types.Scalar || !arg.Type().Scalar.In(of):
			log.Warnf(diag.UnknownAttribute, a.pos, "cannot match attribute %s, parameter %d has the wrong type", a.name, i+1)
		case values[0] < 0 && !arg.Type().Scalar.In(ir.Floats):
			log.Errorf(diag.BadAttribute, a.pos, "cannot match attribute %s, non-uint parameters found", a.name)
		default:
			list = append(list, values[0])
			continue
		}
		return none
	}
	return list
}

func (c *checker) count(a attribute, log *diag.Log) int { return int(c.numbers(a, 1, ir.Ints, log)[0]) }

// flowAttributes returns a loop with only the attributes set. A branch takes its Hint.
func (c *checker) flowAttributes(list []syntax.Attribute, valid string) *Loop {
	s, log := &Loop{}, c.late()
	for _, a := range known(c.attributes(list), valid, log) {
		hint := ir.FlowHint(slices.Index(ir.NoHint.Names(), a.name))
		arity := 0
		if hint == ir.HintUnroll && len(a.args) > 0 {
			arity = 1
		}
		if !hasArity(a, arity, log) {
			continue
		}
		if arity == 1 {
			s.UnrollCount = c.count(a, log)
		}
		switch {
		case s.Hint == ir.NoHint || s.Hint == ir.HintUAVCondition:
			s.Hint = hint
		case hint == ir.HintUAVCondition: // any other hint counts for more
		case keepsLoop(hint) && keepsLoop(s.Hint):
			s.Hint = ir.HintFastOpt
		default:
			log.Errorf(diag.AttributeClash, a.pos, "can't use %s and %s attributes together", ir.NameOf(s.Hint), a.name)
		}
	}
	return s
}

func keepsLoop(hint ir.FlowHint) bool { return hint == ir.HintLoop || hint == ir.HintFastOpt }

// stageAttributes reads the attributes of an entry point.
func (c *checker) stageAttributes(f *Shader) {
	s, target := &f.Stage, f.Target
	for _, a := range known(f.attributes, stageAttributes[target.Stage], c.log) {
		switch strings.ToLower(a.name) {
		case "numthreads":
			c.threads(s, a, target)
		case "earlydepthstencil":
			s.EarlyDepthStencil = hasArity(a, 0, c.log) && target.Major >= 5
		case "maxvertexcount":
			s.MaxVertexCount = c.count(a, c.log)
		case "instance":
			c.instances(s, a, target)
		case "outputcontrolpoints":
			before := len(c.log.Messages)
			s.OutputPoints = c.count(a, c.log)
			f.CountsOutputPoints = len(c.log.Messages) == before
		case "maxtessfactor":
			c.maxTessFactor(s, a)
		case "domain":
			s.Domain = ir.TessDomain(c.choice(a, s.Domain.Names()))
		case "partitioning":
			s.Partitioning = ir.Partitioning(c.choice(a, s.Partitioning.Names()))
		case "outputtopology":
			s.OutputTopology = ir.TessTopology(c.choice(a, s.OutputTopology.Names()))
		case "rootsignature":
			s.RootSignature, _ = c.text(a)
		case "clipplanes":
			f.ClipPlanes = a.args
		case "patchconstantfunc":
			if name, ok := c.text(a); ok {
				if f.PatchConstant = c.entryFunc(name); f.PatchConstant == nil {
					c.log.Errorf(diag.NoEntryPoint, a.pos, "'%s': patch constant function not found", name)
				}
			}
		}
	}
}

func (c *checker) maxTessFactor(s *ir.StageAttrs, a attribute) {
	const least, most = 1, 64
	before := len(c.log.Messages)
	s.MaxTessFactor = float32(c.numbers(a, 1, ir.Floats, c.log)[0])
	if len(c.log.Messages) == before && (s.MaxTessFactor < least || s.MaxTessFactor > most) {
		c.log.Errorf(diag.BadTopology, a.pos, "the largest tessellation factor must be from %d to %d", least, most)
	}
}

func (c *checker) instances(s *ir.StageAttrs, a attribute, profile ir.Target) {
	const most = 32
	before := len(c.log.Messages)
	s.Instances = c.count(a, c.log)
	switch {
	case len(c.log.Messages) > before:
	case profile.Major < 5:
		c.log.Errorf(diag.BadGeometry, a.pos, "%v does not support instancing", profile).Help("it needs gs_5_0")
	case s.Instances < 1 || s.Instances > most:
		c.log.Errorf(diag.BadGeometry, a.pos, "the instance count must be from 1 to %d", most)
	}
}

func (c *checker) threads(s *ir.StageAttrs, a attribute, profile ir.Target) {
	most := target.Threads(profile)
	before := len(c.log.Messages)
	for i, n := range c.numbers(a, len(s.Threads), ir.Ints, c.log) {
		s.Threads[i] = int(n)
	}
	switch t := s.Threads; {
	case len(c.log.Messages) > before:
	case slices.Contains(t[:], 0):
		c.log.Errorf(diag.BadThreads, a.pos, "the product of the arguments of numthreads(%d,%d,%d) must be at least 1", t[0], t[1], t[2])
	case slices.Max(t[:]) > most || t[0]*t[1]*t[2] > most:
		c.log.Errorf(diag.BadThreads, a.pos, "the product of the arguments of numthreads(%d,%d,%d) must be less than or equal to %d", t[0], t[1], t[2], most)
	case t[2] > target.SM4ThreadsInZ:
		c.log.Errorf(diag.BadThreads, a.pos,
			"the final dimension specified (%d) for numthreads must be less than or equal to %d",
			t[2], target.SM4ThreadsInZ)
	}
}

// text returns the string that is an attribute's argument.
func (c *checker) text(a attribute) (string, bool) {
	if !hasArity(a, 1, c.log) {
		return "", false
	}
	arg := a.args[0]
	if ref, ok := arg.(*VarRef); ok && ref.Var.Init != nil {
		arg = ref.Var.Init
	}
	if s, ok := arg.(*String); ok {
		return s.Value, true
	}
	c.log.Warnf(diag.UnknownAttribute, a.pos, "cannot match attribute %s, parameter 1 is expected to be of type string", a.name)
	return "", false
}

// choice returns the index of an attribute's string among names, the first of which stands for none.
func (c *checker) choice(a attribute, names []string) int {
	text, ok := c.text(a)
	index := slices.Index(names, text)
	if ok && index < 1 {
		c.log.Errorf(diag.BadAttribute, a.pos, "invalid %s '%s'", a.name, text).Help("expected one of %s", strings.Join(names[1:], ", "))
	}
	return max(index, 0)
}
