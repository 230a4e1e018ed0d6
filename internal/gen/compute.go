package gen

import "fmt"

const groupSize = 8

const barrier = "GroupMemoryBarrierWithGroupSync();"

// computeEntry writes a compute shader without races: a thread writes its own elements only, and
// barriers separate those writes from the reads of other threads.
func (g *generator) computeEntry() {
	shared, record := g.storedElement(), g.storedElement()
	g.hasUAV = true
	isModel5 := g.profile.Major >= 5
	results := []variable{{name: "sum", t: vectorOf(floatKind, 4)}, {name: "hash", t: vectorOf(uintKind, 4)}}
	g.line("struct Result { float4 sum; uint4 hash; %s; };", record.declare("record"))
	g.line("groupshared %s exchanged[%d];", shared.name, groupSize)
	g.line("StructuredBuffer<%s> source;", record.name)
	g.line("RWStructuredBuffer<Result> results;") // shader model 4 has one UAV
	var own *dataType
	if isModel5 {
		own = g.vectorType()
		g.declareMemory(record, own)
	}
	g.line("[numthreads(%d, 2, 1)]", groupSize/2)
	g.header("void", "", "uint thread : SV_GroupIndex", "uint3 local : SV_GroupThreadID", "uint3 id : SV_DispatchThreadID")
	g.line("uint slot = id.x * 2 + id.y;")
	g.line("uint apart = count & 1; // so that two indices are equal on some runs")
	g.setLane("thread")
	g.line("float4 sum = 0;")
	g.line("uint4 hash = 0;")
	g.line("results[slot].record = source[%d - thread]; %s", groupSize-1, keepMark)
	g.see(variable{name: "thread", t: vectorOf(uintKind, 1)}, variable{name: "local", t: vectorOf(uintKind, 3)},
		variable{name: "source[thread]", t: record},
		variable{name: "results[slot].record", t: record, writable: true, buffered: true})
	finish := func() {}
	if isModel5 {
		finish = g.useMemory(record, own)
	}
	for range 1 + g.IntN(g.size) {
		g.statements(1 + g.IntN(3))
		g.synchronize(shared)
	}
	g.observe(results)
	finish()
	g.line("results[slot].sum = sum;")
	g.line("results[slot].hash = hash;")
	g.line("}")
}

// storedElement returns a type for the elements of a buffer or of shared memory. fxc indexes no structs
// with doubles in shared memory, and misreads a bool that is not all ones.
func (g *generator) storedElement() *dataType {
	t := g.element(1)
	if (!t.isVector() && t.has(doubleKind)) || (g.ForFXC && t.has(boolKind)) {
		return vectorOf(floatKind, 1+g.IntN(4))
	}
	return t
}

// declareMemory declares what only shader model 5 has.
func (g *generator) declareMemory(record, own *dataType) {
	g.line("groupshared uint tally;")
	g.line("groupshared %s own[%d];", own.name, 2*groupSize)
	g.line("%sRWStructuredBuffer<%s> records;", pick(g, "", "", "globallycoherent "), record.name)
	g.line("RWStructuredBuffer<float4> particles;")
	g.line("RWStructuredBuffer<int> counters;")
	g.line("RWByteAddressBuffer words;")
	g.line("RWTexture2D<uint> cells;")
	g.line("AppendStructuredBuffer<float4> list;")
}

// useMemory lets statements use what declareMemory declared. finish reads back what they should have left alone.
func (g *generator) useMemory(record, own *dataType) (finish func()) {
	g.line("own[thread] = %s; own[thread + %d] = %s; %s", g.stored(own, 1), groupSize, g.stored(own, 1), keepMark)
	g.see(variable{name: "records[slot]", t: record, writable: true, buffered: true},
		variable{name: "records[slot + apart * 512]", t: record, writable: true, buffered: true},
		variable{name: "own[thread]", t: own, writable: true},
		variable{name: fmt.Sprintf("own[thread + apart * %d]", groupSize), t: own, writable: true})
	g.effects = []func(){
		func() { g.line("cells[uint2(thread, %s)] = %s;", pick(g, "0", "apart"), g.expr(uintKind, 1, 2)) },
		func() { g.line("hash.x += cells[uint2(thread, %s)];", pick(g, "0", "apart")) },
		func() { g.line("words.Store2(1024 + slot * 16 + apart * 4, %s);", g.expr(uintKind, 2, 2)) },
		func() { g.line("hash.yzw ^= words.Load3(1024 + slot * 16);") },
		func() { g.line("InterlockedAdd(cells[uint2(0, 2)], %s);", g.expr(uintKind, 1, 1)) },
		func() { g.line("if (thread == 0) list.Append(%s);", g.bounded(floatKind, 4, 1, 16)) },
		func() { g.updateElement(pick(g, "records[slot]", "records[slot + apart * 512]"), record) },
		func() {
			if own.lanes > 1 {
				g.line("own[thread][%s] = %s;", g.computedIndex(own.lanes, anyIndex, 1), g.stored(vectorOf(own.kind, 1), 1))
			}
		},
		g.atomic, g.atomic, g.exchangeFloat,
	}
	if !g.oneIn(3) {
		return func() {}
	}
	// An integer travels in one lane of floats, while the others are computed with.
	lanes := pick(g, [2]string{"w", "xyz"}, [2]string{"w", "xy"}, [2]string{"x", "yzw"}, [2]string{"z", "xyw"})
	g.line("particles[slot].%s = asfloat(slot + count);", lanes[0])
	move := func() {
		p, at := g.name("v"), "particles[slot + apart * 512]"
		step := g.bounded(floatKind, pick(g, 1, len(lanes[1])), g.IntN(2), 4)
		g.line("float4 %[1]s = %[2]s; %[1]s.%[3]s %[4]s %[5]s; %[2]s = %[1]s;", p, at, lanes[1], pick(g, "+=", "-=", "*="), step)
	}
	g.effects = append(g.effects, move)
	move()
	return func() { g.line("hash.w += asuint(particles[slot].%s);", lanes[0]) }
}

// updateElement reads an element of a buffer, changes a part of it, and writes all of it back.
func (g *generator) updateElement(element string, t *dataType) {
	v := g.local(t)
	g.line("%s = %s;", t.declare(v.name), element)
	for range 1 + g.IntN(2) {
		g.assignTo(g.lanesOf(v))
	}
	g.line("%s = %s;", element, v.name)
	g.see(v)
}

// atomic works on a word that no other thread has, so that the value it finds is defined.
func (g *generator) atomic() {
	op := pick(g, "Add", "Min", "Max", "And", "Or", "Xor", "Exchange", "CompareExchange")
	call, k := "Interlocked"+op+"(cells[uint2(thread, apart)]", uintKind
	switch g.IntN(3) {
	case 0:
		call = "words.Interlocked" + op + "(1024 + slot * 16 + apart * 4"
	case 1:
		call, k = "Interlocked"+op+"(counters[slot]", intKind
	}
	old := g.local(vectorOf(k, 1))
	if op == "CompareExchange" {
		call += ", " + g.stored(old.t, 0)
	}
	g.line("%s; %s, %s, %s);", old.t.declare(old.name), call, g.stored(old.t, 1), old.name)
	g.see(old)
}

// exchangeFloat moves the bits of floats in and out of a word of integers. Whole numbers have exact bits.
func (g *generator) exchangeFloat() {
	old := g.local(vectorOf(floatKind, 1))
	g.line("float %[1]s; cells[uint2(thread, 3)] = asuint(params.x); InterlockedExchange(cells[uint2(thread, 3)], %[2]s * 0.5f, %[1]s);",
		old.name, convert(g.bounded(intKind, 1, 1, 16), intKind, floatKind, 1))
	g.see(old)
}

// synchronize writes something that all threads of the group do together.
func (g *generator) synchronize(shared *dataType) {
	switch choice := g.IntN(4); {
	case choice == 0: // which order nothing
		g.line("%s", pick(g, barrier, "DeviceMemoryBarrier();", "AllMemoryBarrierWithGroupSync();"))
	case choice == 1 && g.profile.Major >= 5:
		g.accumulate()
	case choice < 3:
		g.exchange(shared)
	default:
		g.line("%sfor (int %[2]s = 0; %[2]s < 3; %[2]s++) {", pick(g, "", "[loop] "), g.name("i"))
		g.nested(func() {
			g.exchange(shared)
			g.assign()
		})
		g.line("}")
	}
}

// exchange lets each thread read what another wrote. It is one line, to be reduced as a whole.
func (g *generator) exchange(t *dataType) {
	mine, theirs := g.declare(t), g.local(t)
	g.line("exchanged[thread] = %s; %s %s = exchanged[%s %% %du]; %[2]s",
		mine.name, barrier, t.declare(theirs.name), g.expr(uintKind, 1, 1), groupSize)
	g.see(theirs)
}

// accumulate combines a number from each thread, by an atomic whose order does not matter.
func (g *generator) accumulate() {
	total := g.local(vectorOf(uintKind, 1))
	g.line("if (thread == 0) tally = 5; %s if (%s) Interlocked%s(tally, %s); %[1]s uint %[5]s = tally; %[1]s",
		barrier, g.condition(), pick(g, "Add", "Xor", "Or", "Max"), g.expr(uintKind, 1, 2), total.name)
	g.see(total)
}
