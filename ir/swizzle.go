package ir

import "math/bits"

// Swizzle picks up to four lanes, in any order and with repeats. The zero value picks none.
type Swizzle uint16

const (
	swizzleLenShift = 8
	laneBits        = 1<<swizzleLenShift - 1
)

// Identity returns the swizzle of the first n lanes.
func Identity(n int) Swizzle { return Swizzle(n<<swizzleLenShift | 0b11100100&(1<<(2*n)-1)) }

// Pick returns the swizzle of the given lanes, where x is 0.
func Pick(lanes ...int) Swizzle {
	var s Swizzle
	for _, lane := range lanes {
		s = s.Append(lane)
	}
	return s
}

// Len returns how many lanes s picks.
func (s Swizzle) Len() int { return int(s >> swizzleLenShift) }

// At returns the lane at position i.
func (s Swizzle) At(i int) int { return int(s>>(2*i&15)) & 3 }

// Append returns s with one more lane.
func (s Swizzle) Append(lane int) Swizzle {
	return s + 1<<swizzleLenShift | Swizzle(lane)<<(2*s.Len()&15)
}

// Then returns the swizzle that applies s and then outer.
func (s Swizzle) Then(outer Swizzle) Swizzle {
	lanes := s>>(outer<<1&6)&3 | s>>(outer>>1&6)&3<<2 | s>>(outer>>3&6)&3<<4 | s>>(outer>>5&6)&3<<6
	return outer&^laneBits | lanes&(1<<(outer>>(swizzleLenShift-1)&14)-1)
}

// Mask returns the set of lanes that s picks.
func (s Swizzle) Mask() Mask {
	var m Mask
	for i := range s.Len() {
		m |= 1 << s.At(i)
	}
	return m
}

func (s Swizzle) String() string {
	var text [MaxLanes]byte
	for i := range s.Len() {
		text[i] = "xyzw"[s.At(i)]
	}
	return string(text[:s.Len()])
}

// Mask is a set of lanes, with x in the lowest bit.
type Mask uint8

// FirstLanes returns the mask of the first n lanes.
func FirstLanes(n int) Mask { return 1<<n - 1 }

// Has reports whether a lane is in the set.
func (m Mask) Has(lane int) bool { return m>>lane&1 != 0 }

// Len counts the lanes.
func (m Mask) Len() int { return bits.OnesCount8(uint8(m)) }

// Swizzle lists the lanes in ascending order.
func (m Mask) Swizzle() Swizzle {
	var s Swizzle
	for lane := range MaxLanes {
		if m.Has(lane) {
			s = s.Append(lane)
		}
	}
	return s
}

var maskNames = [...]string{"none", "x", "y", "xy", "z", "xz", "yz", "xyz", "w", "xw", "yw", "xyw", "zw", "xzw", "yzw", "xyzw"}

// Names implements [Enum].
func (Mask) Names() []string { return maskNames[:] }
