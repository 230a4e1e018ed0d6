package rootsig

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/diag"
)

// Visibility is the stage that sees a parameter.
type Visibility uint32

// The visibilities. A compute shader sees only what All do.
const (
	All Visibility = iota
	Vertex
	Hull
	Domain
	Geometry
	Pixel
)

// Registers is an inclusive range of registers of one letter: b, s, t or u.
type Registers struct {
	Letter             byte
	Space, First, Last uint32
}

func (r Registers) String() string {
	switch r.Last {
	case r.First:
		return fmt.Sprintf("%c%d in space %d", r.Letter, r.First, r.Space)
	case endless:
		return fmt.Sprintf("%c%d and up in space %d", r.Letter, r.First, r.Space)
	}
	return fmt.Sprintf("%c%d to %[1]c%[3]d in space %d", r.Letter, r.First, r.Last, r.Space)
}

func (r Registers) compare(other Registers) int {
	return cmp.Or(cmp.Compare(r.Letter, other.Letter), cmp.Compare(r.Space, other.Space), cmp.Compare(r.First, other.First))
}

// reaches reports whether r, which starts no later than other, extends to a register of other's file.
func (r Registers) reaches(other Registers, register uint32) bool {
	return r.Letter == other.Letter && r.Space == other.Space && r.Last >= register
}

// offer is a range of registers that a signature binds.
type offer struct {
	Registers
	kind kind
}

// offers lists what a stage sees, in order.
func (s *Signature) offers(stage Visibility) (list []offer) {
	add := func(c clause) {
		first, count := c.values[register], c.values[descriptorCount]
		last := uint32(min(uint64(first)+uint64(count)-1, endless))
		if count == endless {
			last = endless
		}
		list = append(list, offer{Registers{kinds[c.kind].letter, c.values[space], first, last}, c.kind})
	}
	for _, c := range slices.Concat(s.parameters, s.samplers) {
		if v := Visibility(c.values[visibility]); v != All && v != stage {
			continue
		}
		if c.kind != table {
			add(c)
		}
		for _, r := range c.ranges {
			add(r)
		}
	}
	slices.SortStableFunc(list, func(a, b offer) int { return a.compare(b.Registers) })
	return list
}

func (s *Signature) check() error {
	for i, c := range s.parameters {
		if err := cmp.Or(c.check(), c.checkRanges()); err != nil {
			return fmt.Errorf("root parameter %d: %w", i, err)
		}
	}
	for i, c := range s.samplers {
		if err := c.check(); err != nil {
			return fmt.Errorf("static sampler %d: %w", i, err)
		}
	}
	for stage := Vertex; stage <= Pixel; stage++ {
		list := s.offers(stage)
		for i := 1; i < len(list); i++ {
			if list[i-1].reaches(list[i].Registers, list[i].First) {
				return fmt.Errorf("%v overlaps %v", list[i], list[i-1])
			}
		}
	}
	return nil
}

func (c *clause) check() error {
	const firstReservedSpace, lowestBias, highestBias = 0xfffffff0, -16, 15.99
	flags, bias := c.values[descriptorFlags]|c.values[rangeFlags], math.Float32frombits(c.values[mipBias])
	switch count := c.values[descriptorCount]; {
	case c.values[space] >= firstReservedSpace:
		return fmt.Errorf("spaces from %#x up are reserved for the system", uint32(firstReservedSpace))
	case c.kind == samplerRange && flags&dataFlags != 0:
		return errors.New("samplers have no data, and so take no DATA flags")
	case bits.OnesCount32(flags&dataFlags) > 1:
		return errors.New("at most one DATA flag is allowed")
	case flags&descriptorsVolatile != 0 && flags&dataStatic != 0:
		return errors.New("DESCRIPTORS_VOLATILE does not go with DATA_STATIC")
	case count == 0:
		return errors.New("numDescriptors cannot be 0")
	case count != endless && uint64(c.values[register])+uint64(count)-1 > endless:
		return errors.New("the range runs past the last register")
	case c.values[anisotropy] > maxAnisotropy:
		return fmt.Errorf("maxAnisotropy must be from 0 to %d", maxAnisotropy)
	case bias < lowestBias || bias > highestBias:
		return fmt.Errorf("mipLODBias must be from %v to %v", lowestBias, highestBias)
	}
	return nil
}

func (c *clause) checkRanges() error {
	var next uint64 // the offset of an appended range
	for _, r := range c.ranges {
		if r.values[offset] != endless {
			next = uint64(r.values[offset])
		}
		count := uint64(r.values[descriptorCount])
		switch err := r.check(); {
		case err != nil:
			return err
		case (r.kind == samplerRange) != (c.ranges[0].kind == samplerRange):
			return errors.New("samplers cannot share a table with other resources")
		case next > endless:
			return errors.New("a range after an unbounded one needs an offset")
		case count == endless:
			next = endless + 1
		case next+count-1 > endless:
			return errors.New("the range runs past the table's last descriptor")
		default:
			next += count
		}
	}
	return nil
}

// Binding is a range of registers that a shader declares.
type Binding struct {
	Registers
	// NeedsTable marks what a root descriptor cannot hold: a typed resource, or one with a counter.
	NeedsTable bool
	Pos        diag.Pos
}

// Verify checks that the signature supplies all that a shader of a stage binds.
func (s *Signature) Verify(stage Visibility, bindings []Binding) error {
	list := s.offers(stage)
	for _, b := range bindings {
		fail := func(format string) error {
			return diag.Errorf(diag.InvalidRootSignature, b.Pos, "RootSignature verification failed: "+format, b.Registers)
		}
		i, exact := slices.BinarySearchFunc(list, b.Registers, func(o offer, r Registers) int { return o.compare(r) })
		if !exact {
			i--
		}
		last := b.Last
		if last == endless { // the application bounds such an array
			last = b.First
		}
		switch {
		case i < 0 || !list[i].reaches(b.Registers, last):
			return fail("the shader uses %v, which is not fully bound in the root signature")
		case stage != All && s.flags&(1<<stage) != 0:
			return fail("the shader uses %v, but a DENY flag keeps its stage from the root signature")
		case b.NeedsTable && !list[i].kind.isRange():
			return fail("%v is typed or has a counter, and so needs a descriptor table, not a root descriptor")
		}
	}
	return nil
}
