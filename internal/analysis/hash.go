package analysis

// Mix folds x into a hash. Passes hash by IDs and never by addresses, so that every run decides alike.
func Mix(hash uint32, x uint64) uint32 {
	return uint32((uint64(hash)<<32 ^ x + 1) * 0x9E3779B97F4A7C15 >> 32)
}
