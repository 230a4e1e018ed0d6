package gen

import "fmt"

const groupSize = 8

const barrier = "GroupMemoryBarrierWithGroupSync();"

// computeEntry writes a compute shader without races: a thread writes its own elements only, and
// barriers separate those writes from the reads of other threads.
func (g *generator) computeEntry() {
	shared, record, own := g.element(1), g.element(1), g.vectorType()
	g.hasUAV = true
	results := []variable{{name: "sum", t: vectorOf(floatKind, 4)}, {name: "hash", t: vectorOf(uintKind, 4)}}
	g.line("groupshared %s exchanged[%d];", shared.name, groupSize)
	g.line("groupshared uint tally;")
	g.line("StructuredBuffer<%s> source;", record.name)
	g.line("RWStructuredBuffer<%s> records;", record.name)
	g.line("RWStructuredBuffer<float4> sums;")
	g.line("RWByteAddressBuffer hashes;")
	g.line("RWTexture2D<uint> cells;")
	g.line("groupshared %s own[%d];", own.name, 2*groupSize)
	g.line("[numthreads(%d, 2, 1)]", groupSize/2)
	g.line("void main(uint thread : SV_GroupIndex, uint3 local : SV_GroupThreadID, uint3 id : SV_DispatchThreadID) {")
	g.line("uint slot = id.x * 2 + id.y;")
	g.line("uint apart = count & 1; // so that two indices are equal on some runs")
	g.line("own[thread] = %s; own[thread + %d] = %s; %s", g.stored(own, 1), groupSize, g.stored(own, 1), keepMark)
	g.line("float4 sum = 0;")
	g.line("uint4 hash = 0;")
	g.line("records[slot] = source[%d - thread]; %s", groupSize-1, keepMark)
	g.scope = append(g.scope,
		variable{name: "thread", t: vectorOf(uintKind, 1)}, variable{name: "local", t: vectorOf(uintKind, 3)},
		variable{name: "source[thread]", t: record}, variable{name: "records[slot]", t: record, writable: true},
		variable{name: "records[slot + apart * 512]", t: record, writable: true},
		variable{name: "own[thread]", t: own, writable: true},
		variable{name: fmt.Sprintf("own[thread + apart * %d]", groupSize), t: own, writable: true})
	g.effects = []func(){
		func() { g.line("cells[uint2(thread, %s)] = %s;", pick(g, "0", "apart"), g.expr(uintKind, 1, 2)) },
		func() { g.line("hash.x += cells[uint2(thread, %s)];", pick(g, "0", "apart")) },
		func() { g.line("hashes.Store2(1024 + slot * 16 + apart * 4, %s);", g.expr(uintKind, 2, 2)) },
		func() { g.line("hash.yzw ^= hashes.Load3(1024 + slot * 16);") },
		func() { g.line("InterlockedAdd(cells[uint2(0, 2)], %s);", g.expr(uintKind, 1, 1)) },
	}
	for range 1 + g.IntN(g.size) {
		g.statements(1 + g.IntN(3))
		switch g.IntN(4) {
		case 2: // which order nothing
			g.line(pick(g, barrier, "DeviceMemoryBarrier();", "AllMemoryBarrierWithGroupSync();"))
		case 0:
			g.accumulate()
		case 1:
			g.exchange(shared)
		default:
			g.line("%sfor (int %[2]s = 0; %[2]s < 3; %[2]s++) {", pick(g, "", "[loop] "), g.name("i"))
			scope := g.scope
			g.exchange(shared)
			g.assign()
			g.scope = scope
			g.line("}")
		}
	}
	g.observe(results)
	g.line("sums[slot] = sum;")
	g.line("hashes.Store4(slot * 16, hash);")
	g.line("}")
}

// exchange lets each thread read what another wrote. It is one line, to be reduced as a whole.
func (g *generator) exchange(t *dataType) {
	mine, theirs := g.declare(t), variable{name: g.name("v"), t: t, writable: true}
	g.line("exchanged[thread] = %s; %s %s = exchanged[%s %% %du]; %[2]s",
		mine.name, barrier, t.declare(theirs.name), g.expr(uintKind, 1, 1), groupSize)
	g.scope = append(g.scope, theirs)
}

// accumulate combines a number from each thread, by an atomic whose order does not matter.
func (g *generator) accumulate() {
	total := variable{name: g.name("v"), t: vectorOf(uintKind, 1), writable: true}
	g.line("if (thread == 0) tally = 5; %s if (%s) Interlocked%s(tally, %s); %[1]s uint %[5]s = tally; %[1]s",
		barrier, g.condition(), pick(g, "Add", "Xor", "Or", "Max"), g.expr(uintKind, 1, 2), total.name)
	g.scope = append(g.scope, total)
}
