package dxbc

import (
	"bytes"
	"crypto/md5"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hlslpipe/hlslpipe/internal/format/wire"
)

func TestMixIsMD5(t *testing.T) {
	random := rand.NewChaCha8([32]byte{})
	for blocks := 1; blocks <= 4; blocks++ {
		message := make([]byte, blocks*md5Block-9)
		_, _ = random.Read(message) // it never fails
		state := newMD5()
		for block := range slices.Chunk(le.AppendUint64(append(slices.Clone(message), 0x80), uint64(8*len(message))), md5Block) {
			state.mix(block)
		}
		var got wire.Writer
		got.Words(state[:]...)
		if want := md5.Sum(message); !bytes.Equal(got.Data, want[:]) {
			t.Errorf("%d blocks hash to %x, want %x", blocks, got.Data, want)
		}
	}
}
