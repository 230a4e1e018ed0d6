package cli

import (
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"
)

// padding is never touched, and so takes no memory.
var padding [2][]byte

// useHugePages has the next few megabytes of heap come in huge pages, which saves a typical
// compilation a third of its page faults. It counts on the runtime to hand out fresh addresses in
// order and to map them a chunk at a time. If that changes, only the saving is lost.
func useHugePages() {
	const chunk, large, page = 4 << 20, 512 << 10, 8 << 10
	padding[0] = make([]byte, large)
	top := uintptr(unsafe.Pointer(unsafe.SliceData(padding[0]))) + large
	rest := chunk - top%chunk
	padding[1] = make([]byte, max(rest+page, large))
	_, _, _ = unix.RawSyscall(unix.SYS_MADVISE, top+rest, chunk, unix.MADV_HUGEPAGE) // it is only advice
}

// reserveHugePages does the same for the heap of a long job, whose passes otherwise spend much of
// their time on TLB misses. Advice lasts only on memory that is mapped, so it maps some and frees it.
func reserveHugePages() {
	const size = lazyHeap - 32<<20
	_ = unix.Madvise(make([]byte, size), unix.MADV_HUGEPAGE) // it is only advice
	runtime.GC()
}
