package dxbc

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/format/wire"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/sm4info"
)

// statWord is a position in a STAT chunk.
type statWord uint8

const (
	statInstructions statWord = iota
	statTemps
	statConstants
	statDeclarations
	statFloat
	statInt
	statUint
	statStaticFlow
	statDynamicFlow
	_
	statArrayRegisters
	statArrayUses
	statCut
	statEmit
	statSample
	statLoad
	statCompare
	statBias
	statGradient
	statMov
	statMovC
	statConvert
	_
	statInputPrimitive
	statOutputTopology
	statMaxOut
	statGather
	statLod
	statPerSample
	statInstances // the first that shader model 4 lacks
	statControlPoints
	statTessTopology
	statPartitioning
	statDomain
	statBarrier
	statAtomic
	statStore
	statWords
)

type statistics [statWords]uint32

func statLength(t ir.Target) int {
	if t.Major < 5 {
		return int(statInstances)
	}
	return int(statWords)
}

// count gathers a program's statistics, by fxc's categories.
func count(u *ir.Unit) statistics {
	var s statistics
	for in := range u.Entry().Body.All() {
		if in.Op.Is(ir.Declaration) {
			s.declaration(in, u.Target)
		} else if in.Op != ir.SM4Label {
			s[statInstructions]++
		}
		if tally := category(in); tally != 0 {
			s[tally]++
		}
		if !in.Op.Is(ir.Declaration) && names(in, ir.SM4IndexableTemp) {
			s[statArrayUses]++
		}
	}
	return s
}

// tallies gives, for a neutral op, the statistic that counts the instructions that are like it.
var tallies = [...]statWord{
	ir.Mov: statMov, ir.Select: statMovC, ir.Convert: statConvert,
	ir.Sample: statSample, ir.SampleBias: statBias, ir.SampleGrad: statGradient, ir.Lod: statLod,
	ir.SampleCmp: statCompare, ir.SampleCmpZero: statCompare, ir.Gather: statGather, ir.GatherCmp: statGather,
	ir.SampleLevel: statLoad, ir.Fetch: statLoad, ir.LoadRaw: statLoad, ir.LoadStruct: statLoad,
	ir.Write: statStore, ir.StoreRaw: statStore, ir.StoreStruct: statStore,
	ir.Emit: statEmit, ir.Cut: statCut, ir.Barrier: statBarrier,
}

// tallyOf returns the statistic that counts an op, or zero for none.
func tallyOf(op ir.Op) statWord {
	switch op {
	case ir.SM4Break, ir.SM4Continue, ir.SM4Call, ir.SM4Else, ir.SM4Ret:
		return statStaticFlow
	case ir.SM4DMov, ir.SM4DMovC, ir.SM4Gather4C, ir.SM4Gather4POC, ir.SM4Discard:
		return 0
	}
	info := op.Info()
	// Of the arithmetic that came with shader model 5, fxc counts only the derivatives.
	isArithmetic := op.Is(ir.Pure) && info.From == "" && (info.Since < 50 || op.Is(ir.Derivative))
	switch {
	case int(info.Like) < len(tallies) && tallies[info.Like] != 0:
		return tallies[info.Like]
	case isConditional(op):
		return statDynamicFlow
	case operandList(info.Kinds).find(newInput, newOutput) >= 0:
		return statDeclarations
	case operandList(info.Kinds).find(atomicTarget) >= 0:
		return statAtomic
	case !isArithmetic:
		return 0
	case info.On == ir.I32:
		return statInt
	case info.On == ir.U32:
		return statUint
	}
	return statFloat
}

func category(in *ir.Instr) statWord {
	switch tally := tallyOf(in.Op); {
	case tally == statMov && names(in, ir.SM4IndexableTemp),
		(tally == statLoad || tally == statStore) && names(in, ir.SM4Shared),
		tally == statDeclarations && names(in, ir.SM4OutputPointID, ir.SM4ForkInstanceID, ir.SM4JoinInstanceID):
		return 0
	case in.Op == ir.SM4If && names(in, ir.SM4ConstantBuffer):
		return statStaticFlow
	default:
		return tally
	}
}

// names reports whether an instruction has an operand in one of the files.
func names(in *ir.Instr, files ...ir.RegisterFile) bool {
	return slices.ContainsFunc(in.Args, func(o ir.Operand) bool { return o.Path != nil && slices.Contains(files, o.Path.File) })
}

func (s *statistics) declaration(in *ir.Instr, t ir.Target) {
	switch a := in.Attr(); in.Op {
	case ir.SM4DclTemps:
		s[statTemps] = max(s[statTemps], word(in.Args[0]))
	case ir.SM4DclIndexableTemp:
		s[statArrayRegisters] += index(in.Args[0], 1)
	case ir.SM4DclImmediateConstantBuffer:
		s[statConstants] = uint32(len(in.Args))
	case ir.SM4DclInputPrimitive:
		s[statInputPrimitive] = primitiveCode(a)
	case ir.SM4DclOutputTopology:
		s[statOutputTopology] = code(outputStrips[:], a.Primitive)
	case ir.SM4DclMaxOut:
		s[statMaxOut] = word(in.Args[0])
	case ir.SM4DclGSInstances:
		s[statInstances] = word(in.Args[0])
	case ir.SM4DclInputControlPointCount:
		if t.Stage == ir.Hull {
			s[statInputPrimitive] = lastPrimitive + word(in.Args[0])
		} else {
			s[statControlPoints] = word(in.Args[0])
		}
	case ir.SM4DclOutputControlPointCount:
		s[statControlPoints] = word(in.Args[0])
	case ir.SM4DclTessOutputPrimitive:
		s[statTessTopology] = uint32(a.TessTopology)
	case ir.SM4DclTessPartitioning:
		s[statPartitioning] = uint32(a.Partitioning)
	case ir.SM4DclTessDomain:
		s[statDomain] = uint32(a.TessDomain)
	case ir.SM4DclInputPS, ir.SM4DclInputPSSGV, ir.SM4DclInputPSSIV:
		if a.Interpolate >= ir.SM4LinearSample || a.SystemValue == ir.NameSampleIndex {
			s[statPerSample] = 1
		}
	}
}

func recordedStatistics(u *ir.Unit) statistics {
	s := count(u)
	for _, m := range sm4info.Of(u).Miscounts {
		s[m.Word] += uint32(m.By)
	}
	return s
}

func encodeStatistics(u *ir.Unit) []byte {
	s := recordedStatistics(u)
	return wire.Encode(s[:statLength(u.Target)])
}

func decodeStatistics(data wire.Fields, u *ir.Unit) (miscounts []sm4info.Miscount) {
	s := count(u)
	for i, counted := range s[:statLength(u.Target)] {
		if by := int32(data.Word() - counted); by != 0 {
			miscounts = append(miscounts, sm4info.Miscount{Word: i, By: by})
		}
	}
	return miscounts
}
