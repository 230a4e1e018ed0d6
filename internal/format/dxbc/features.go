package dxbc

import (
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/sm4info"
)

func featureList(f *sm4info.Features) []*bool {
	return []*bool{&f.Doubles, &f.RawBuffers, &f.UAVsAtEveryStage, &f.ManyUAVs, &f.MinimumPrecision, &f.DoubleExtensions,
		&f.ShaderExtensions, &f.Level9Comparison, &f.TiledResources, &f.StencilRef, &f.InnerCoverage, &f.TypedUAVLoads,
		&f.OrderedViews, &f.ArrayIndexAnyStage}
}

// Features returns what a unit at level registers needs of its device, going by its code,
// signatures and bindings.
func Features(u *ir.Unit) sm4info.Features {
	s := featureScan{unit: u, wideUAVs: wideUAVs(u)}
	for in := range u.Entry().Body.All() {
		s.op(in)
		for _, o := range in.Args {
			s.operand(o)
		}
	}
	s.Doubles = s.Doubles || s.DoubleExtensions
	s.MinimumPrecision = s.MinimumPrecision || hasReducedElements(sm4info.Of(u))
	for kind := range patchSignature + 1 {
		for _, e := range *kind.of(sm4info.Of(u)) {
			isIndex := e.SystemValue == sm4info.SystemRenderTargetIndex || e.SystemValue == sm4info.SystemViewportIndex
			isUsual := u.Target.Stage == ir.Pixel || u.Target.Stage == ir.Geometry && kind == outputSignature
			s.ArrayIndexAnyStage = s.ArrayIndexAnyStage || isIndex && !isUsual
		}
	}
	return s.Features
}

// GlobalFlags returns the attributes of a unit's dcl_globalFlags, going by its options and features.
// Before shader model 5 no instruction can be marked, so anything precise forbids all refactoring.
func GlobalFlags(u *ir.Unit, hasPrecise bool) ir.SM4GlobalFlags {
	f, model := sm4info.Of(u).Features, u.Target.Model()
	isStrict := model < 50 && (hasPrecise || u.Options.IEEEStrict)
	hasFlags := model > 40 || u.Target.Stage == ir.Compute || f.RawBuffers || f.MinimumPrecision
	return ir.SM4GlobalFlags{
		RefactoringAllowed: !isStrict && hasFlags,
		Doubles:            f.Doubles,
		EarlyDepthStencil:  u.Stage.EarlyDepthStencil,
		RawBuffers:         f.RawBuffers,
		SkipOptimization:   u.Options.Optimize == ir.Od && hasFlags,
		MinimumPrecision:   f.MinimumPrecision,
		DoubleExtensions:   f.DoubleExtensions,
		ShaderExtensions:   f.ShaderExtensions,
		AllResourcesBound:  u.Options.AllResourcesBound && u.Target.HasRanges(),
	}
}

type featureScan struct {
	sm4info.Features
	unit     *ir.Unit
	wideUAVs map[uint32]bool
}

// wideUAVs finds the typed UAVs of several lanes, which not every device can load from, by their first index.
func wideUAVs(u *ir.Unit) map[uint32]bool {
	if sm4info.Of(u).Reflection == nil {
		return nil
	}
	wide := map[uint32]bool{}
	for _, b := range sm4info.Of(u).Reflection.Bindings {
		switch {
		case b.Kind != sm4info.BindRWTyped || b.Lanes <= 1:
		case u.Target.HasRanges():
			wide[b.ID] = true
		default:
			for i := range min(b.Count, target.SM4UAVs) {
				wide[b.Slot+i] = true
			}
		}
	}
	return wide
}

func (s *featureScan) op(in *ir.Instr) {
	t, info := s.unit.Target, in.Op.Info()
	s.Doubles = s.Doubles || info.On == ir.F64 || info.To == ir.F64
	s.TiledResources = s.TiledResources || in.Op >= ir.SM4Gather4S && in.Op <= ir.SM4CheckAccessMapped
	switch in.Op {
	case ir.SM4DDiv, ir.SM4DFma, ir.SM4DRcp, ir.SM4DToI, ir.SM4DToU, ir.SM4IToD, ir.SM4UToD:
		s.DoubleExtensions = true
	case ir.SM4Msad:
		s.ShaderExtensions = true
	case ir.SM4SampleC, ir.SM4SampleCLZ:
		s.Level9Comparison = t.IsLevel9()
	case ir.SM4DclResourceRaw, ir.SM4DclResourceStructured:
		s.RawBuffers = t.Major < 5 && t.Stage != ir.Compute
	case ir.SM4LdUAVTyped, ir.SM4LdUAVTypedS:
		s.TypedUAVLoads = s.TypedUAVLoads || s.wideUAVs[index(in.Args[len(in.Args)-1], 0)]
	case ir.SM4DclUAVTyped, ir.SM4DclUAVRaw, ir.SM4DclUAVStructured:
		const usualUAVs = 8
		s.ManyUAVs = s.ManyUAVs || index(in.Args[0], 0) >= usualUAVs
		s.UAVsAtEveryStage = !(pixel | compute).Allows(t.Stage)
		s.OrderedViews = s.OrderedViews || in.Attr().Ordered
	}
}

func (s *featureScan) operand(o ir.Operand) {
	if p := o.Path; p != nil {
		s.MinimumPrecision = s.MinimumPrecision || p.Notes.Precision != ir.NoScalar
		s.StencilRef = s.StencilRef || p.File == ir.SM4StencilRef
		s.InnerCoverage = s.InnerCoverage || p.File == ir.SM4InnerCoverage
	}
}
