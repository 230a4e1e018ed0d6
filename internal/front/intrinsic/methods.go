package intrinsic

import (
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/ir"
)

var (
	green = ir.Attrs{Channel: 1}
	blue  = ir.Attrs{Channel: 2}
	alpha = ir.Attrs{Channel: 3}
)

// methods is sorted by name. A cube's methods lack the offset.
var methods = []overload{
	{name: "Append", on: 1 << ir.AppendBuffer, params: []slot{element}, model: 50, refusal: diag.NoAtomics, whole: appendElement},
	{name: "Append", on: streams, params: []slot{element}, stream: AppendVertex},
	{name: "CalculateLevelOfDetail", on: mipmapped, params: []slot{sampler, gradient}, result: floatVector, whole: sample, op: ir.Lod},
	{name: "CalculateLevelOfDetailUnclamped", on: mipmapped, params: []slot{sampler, gradient}, result: floatVector, whole: sample, op: ir.LodUnclamped},
	{name: "Consume", on: 1 << ir.ConsumeBuffer, result: element, model: 50, refusal: diag.NoAtomics, whole: consume},
	{name: "DecrementCounter", on: counted, result: uint1, model: 50, refusal: diag.NoAtomics, whole: query, op: ir.CounterDec},
	{name: "Gather", on: gatherables, params: []slot{sampler, coord, offset, status}, optional: 2, result: gathered, whole: sample, op: ir.Gather},
	{name: "GatherAlpha", on: gatherables, params: []slot{sampler, coord, offset, status}, optional: 2, result: gathered, model: 50, refusal: diag.NeedsNewerModel, whole: sample, op: ir.Gather, attrs: &alpha},
	{name: "GatherAlpha", on: flat2D, params: []slot{sampler, coord, offset, offset, offset, offset, status}, optional: 1, result: gathered, model: 50, refusal: diag.NeedsNewerModel, whole: gatherApart, op: ir.Gather, attrs: &alpha},
	{name: "GatherBlue", on: gatherables, params: []slot{sampler, coord, offset, status}, optional: 2, result: gathered, model: 50, refusal: diag.NeedsNewerModel, whole: sample, op: ir.Gather, attrs: &blue},
	{name: "GatherBlue", on: flat2D, params: []slot{sampler, coord, offset, offset, offset, offset, status}, optional: 1, result: gathered, model: 50, refusal: diag.NeedsNewerModel, whole: gatherApart, op: ir.Gather, attrs: &blue},
	{name: "GatherCmp", on: gatherables, params: []slot{comparer, coord, level, offset, status}, optional: 2, result: gathered, whole: sample, op: ir.GatherCmp},
	{name: "GatherCmpAlpha", on: gatherables, params: []slot{comparer, coord, level, offset, status}, optional: 2, result: gathered, whole: sample, op: ir.GatherCmp, attrs: &alpha},
	{name: "GatherCmpAlpha", on: flat2D, params: []slot{comparer, coord, level, offset, offset, offset, offset, status}, optional: 1, result: gathered, whole: gatherApart, op: ir.GatherCmp, attrs: &alpha},
	{name: "GatherCmpBlue", on: gatherables, params: []slot{comparer, coord, level, offset, status}, optional: 2, result: gathered, whole: sample, op: ir.GatherCmp, attrs: &blue},
	{name: "GatherCmpBlue", on: flat2D, params: []slot{comparer, coord, level, offset, offset, offset, offset, status}, optional: 1, result: gathered, whole: gatherApart, op: ir.GatherCmp, attrs: &blue},
	{name: "GatherCmpGreen", on: gatherables, params: []slot{comparer, coord, level, offset, status}, optional: 2, result: gathered, whole: sample, op: ir.GatherCmp, attrs: &green},
	{name: "GatherCmpGreen", on: flat2D, params: []slot{comparer, coord, level, offset, offset, offset, offset, status}, optional: 1, result: gathered, whole: gatherApart, op: ir.GatherCmp, attrs: &green},
	{name: "GatherCmpRed", on: gatherables, params: []slot{comparer, coord, level, offset, status}, optional: 2, result: gathered, whole: sample, op: ir.GatherCmp},
	{name: "GatherCmpRed", on: flat2D, params: []slot{comparer, coord, level, offset, offset, offset, offset, status}, optional: 1, result: gathered, whole: gatherApart, op: ir.GatherCmp},
	{name: "GatherGreen", on: gatherables, params: []slot{sampler, coord, offset, status}, optional: 2, result: gathered, model: 50, refusal: diag.NeedsNewerModel, whole: sample, op: ir.Gather, attrs: &green},
	{name: "GatherGreen", on: flat2D, params: []slot{sampler, coord, offset, offset, offset, offset, status}, optional: 1, result: gathered, model: 50, refusal: diag.NeedsNewerModel, whole: gatherApart, op: ir.Gather, attrs: &green},
	{name: "GatherRed", on: gatherables, params: []slot{sampler, coord, offset, status}, optional: 2, result: gathered, whole: sample, op: ir.Gather},
	{name: "GatherRed", on: flat2D, params: []slot{sampler, coord, offset, offset, offset, offset, status}, optional: 1, result: gathered, model: 50, refusal: diag.NeedsNewerModel, whole: gatherApart, op: ir.Gather},
	{name: "GetDimensions", on: mipmapped | multisample | rwTextures, numbers: sizeTypes, resolve: resolveDimensions, whole: textureSize},
	{name: "GetDimensions", on: typedBuffers | raw, params: []slot{countOut}, whole: bufferSize},
	{name: "GetDimensions", on: structured | queues, params: []slot{countOut, countOut}, whole: bufferSize},
	{name: "GetSamplePosition", on: multisample, params: []slot{sampleIndex}, result: float2, whole: query, op: ir.SamplePos},
	{name: "IncrementCounter", on: counted, result: uint1, model: 50, refusal: diag.NoAtomics, whole: query, op: ir.CounterInc},
	{name: "InterlockedAdd", on: rwRaw, params: []slot{address, uint1, uintOut}, optional: 1, model: 50, refusal: diag.NoAtomics, whole: rawAtomic, op: ir.AtomicAdd},
	{name: "InterlockedAnd", on: rwRaw, params: []slot{address, uint1, uintOut}, optional: 1, model: 50, refusal: diag.NoAtomics, whole: rawAtomic, op: ir.AtomicAnd},
	{name: "InterlockedCompareExchange", on: rwRaw, params: []slot{address, address, address, uintOut}, model: 50, refusal: diag.NoAtomics, whole: rawAtomic, op: ir.AtomicCmpExchange},
	{name: "InterlockedCompareStore", on: rwRaw, params: []slot{address, uint1, uint1}, model: 50, refusal: diag.NoAtomics, whole: rawAtomic, op: ir.AtomicCmpExchange},
	{name: "InterlockedExchange", on: rwRaw, params: []slot{address, scalar, scalarOut}, numbers: anything, resolve: resolveRawExchange, model: 50, refusal: diag.NoAtomics, whole: rawAtomic, op: ir.AtomicExchange},
	{name: "InterlockedMax", on: rwRaw, params: []slot{address, scalar, uintOut}, optional: 1, numbers: integers, model: 50, refusal: diag.NoAtomics, whole: rawAtomic, op: ir.AtomicMax},
	{name: "InterlockedMin", on: rwRaw, params: []slot{address, scalar, uintOut}, optional: 1, numbers: integers, model: 50, refusal: diag.NoAtomics, whole: rawAtomic, op: ir.AtomicMin},
	{name: "InterlockedOr", on: rwRaw, params: []slot{address, uint1, uintOut}, optional: 1, model: 50, refusal: diag.NoAtomics, whole: rawAtomic, op: ir.AtomicOr},
	{name: "InterlockedXor", on: rwRaw, params: []slot{address, uint1, uintOut}, optional: 1, model: 50, refusal: diag.NoAtomics, whole: rawAtomic, op: ir.AtomicXor},
	{name: "Load", on: mipmapped &^ cubes, params: []slot{texelAndMip, offset, status}, optional: 2, result: element, whole: load},
	{name: "Load", on: multisample, params: []slot{texel, sampleIndex, offset, status}, optional: 2, result: element, whole: load},
	{name: "Load", on: typedBuffers | rwTextures, params: []slot{texel, status}, optional: 1, result: element, whole: load},
	{name: "Load", on: structured, params: []slot{index, status}, optional: 1, result: element, whole: loadStructured},
	{name: "Load", on: raw, params: []slot{address, status}, optional: 1, result: uint1, whole: loadRaw},
	{name: "Load2", on: raw, params: []slot{address, status}, optional: 1, result: uint2, whole: loadRaw},
	{name: "Load3", on: raw, params: []slot{address, status}, optional: 1, result: uint3, whole: loadRaw},
	{name: "Load4", on: raw, params: []slot{address, status}, optional: 1, result: uint4, whole: loadRaw},
	{name: "RestartStrip", on: streams, stream: RestartStrip},
	{name: "Sample", on: mipmapped, params: []slot{sampler, coord, offset, levelClamp, status}, optional: 3, result: element, whole: sample, op: ir.Sample},
	{name: "SampleBias", on: mipmapped, params: []slot{sampler, coord, level, offset, levelClamp, status}, optional: 3, result: element, whole: sample, op: ir.SampleBias},
	{name: "SampleCmp", on: comparables, params: []slot{comparer, coord, level, offset, levelClamp, status}, optional: 3, result: float1, whole: sample, op: ir.SampleCmp},
	{name: "SampleCmpLevelZero", on: comparables, params: []slot{comparer, coord, level, offset, status}, optional: 2, result: float1, whole: sample, op: ir.SampleCmpZero},
	{name: "SampleGrad", on: mipmapped, params: []slot{sampler, coord, gradient, gradient, offset, levelClamp, status}, optional: 3, result: element, whole: sample, op: ir.SampleGrad},
	{name: "SampleLevel", on: mipmapped, params: []slot{sampler, coord, level, offset, status}, optional: 2, result: element, whole: sample, op: ir.SampleLevel},
	{name: "Store", on: rwRaw, params: []slot{address, address}, whole: storeRaw},
	{name: "Store2", on: rwRaw, params: []slot{address, uint2}, whole: storeRaw},
	{name: "Store3", on: rwRaw, params: []slot{address, uint3}, whole: storeRaw},
	{name: "Store4", on: rwRaw, params: []slot{address, uint4}, whole: storeRaw},
}
