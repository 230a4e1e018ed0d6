package driver

// ReserveStack grows the calling goroutine's stack, in one step, to what a compilation needs.
// Growing it by doubling from deep in the parser is slow, and pages in the runtime's tables for
// every function on the way.
func ReserveStack() { largeFrame(-1) }

// largeFrame takes no memory for a negative i, as it then never touches its frame.
//
//go:noinline
func largeFrame(i int) byte {
	if i < 0 {
		return 0
	}
	var frame [96 << 10]byte
	return frame[i]
}
