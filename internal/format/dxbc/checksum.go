package dxbc

import (
	"math/bits"
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/format/wire"
)

// checksum is MD5 with a last block of its own, which has the length at both ends. The debug
// form keeps runtimes without the debug layer from loading a shader.
func checksum(body []byte, debug bool) []byte {
	whole := len(body) &^ (md5Block - 1)
	tail := append(slices.Clone(body[whole:]), 0x80)
	state := newMD5()
	for block := range slices.Chunk(body[:whole], md5Block) {
		state.mix(block)
	}
	block := make([]byte, md5Block)
	if len(tail) > md5Block-8 {
		copy(block, tail)
		state.mix(block)
		clear(block)
	} else {
		copy(block[4:], tail)
	}
	n := uint32(len(body))
	opening, closing := n<<3, n<<1|1
	if debug {
		opening, closing = n<<4|0xf, n<<2|0x10000000
	}
	le.PutUint32(block, opening)
	le.PutUint32(block[md5Block-4:], closing)
	state.mix(block)
	return wire.Encode(state[:])
}

// md5State is the chaining value of RFC 1321. Package crypto/md5 does not give it out without its
// own padding, and hashes nothing where FIPS 140 is enforced.
type md5State [4]uint32

const md5Block = 64

func newMD5() md5State { return md5State{0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476} }

var md5Rotations = [4][4]int{{7, 12, 17, 22}, {5, 9, 14, 20}, {4, 11, 16, 23}, {6, 10, 15, 21}}

// md5Sines holds 2^32 * |sin(i + 1)|, rounded down.
var md5Sines = [md5Block]uint32{
	0xd76aa478, 0xe8c7b756, 0x242070db, 0xc1bdceee, 0xf57c0faf, 0x4787c62a, 0xa8304613, 0xfd469501,
	0x698098d8, 0x8b44f7af, 0xffff5bb1, 0x895cd7be, 0x6b901122, 0xfd987193, 0xa679438e, 0x49b40821,
	0xf61e2562, 0xc040b340, 0x265e5a51, 0xe9b6c7aa, 0xd62f105d, 0x02441453, 0xd8a1e681, 0xe7d3fbc8,
	0x21e1cde6, 0xc33707d6, 0xf4d50d87, 0x455a14ed, 0xa9e3e905, 0xfcefa3f8, 0x676f02d9, 0x8d2a4c8a,
	0xfffa3942, 0x8771f681, 0x6d9d6122, 0xfde5380c, 0xa4beea44, 0x4bdecfa9, 0xf6bb4b60, 0xbebfbc70,
	0x289b7ec6, 0xeaa127fa, 0xd4ef3085, 0x04881d05, 0xd9d4d039, 0xe6db99e5, 0x1fa27cf8, 0xc4ac5665,
	0xf4292244, 0x432aff97, 0xab9423a7, 0xfc93a039, 0x655b59c3, 0x8f0ccc92, 0xffeff47d, 0x85845dd1,
	0x6fa87e4f, 0xfe2ce6e0, 0xa3014314, 0x4e0811a1, 0xf7537e82, 0xbd3af235, 0x2ad7d2bb, 0xeb86d391,
}

func (s *md5State) mix(block []byte) {
	a, b, c, d := s[0], s[1], s[2], s[3]
	for i, sine := range &md5Sines {
		var f uint32
		var word int
		switch i / 16 {
		case 0:
			f, word = b&c|^b&d, i
		case 1:
			f, word = d&b|^d&c, 5*i+1
		case 2:
			f, word = b^c^d, 3*i+5
		default:
			f, word = c^(b|^d), 7*i
		}
		a, d, c, b = d, c, b, b+bits.RotateLeft32(a+f+sine+le.Uint32(block[word%16*4:]), md5Rotations[i/16][i%4])
	}
	s[0], s[1], s[2], s[3] = s[0]+a, s[1]+b, s[2]+c, s[3]+d
}
