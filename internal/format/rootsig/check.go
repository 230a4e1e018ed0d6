package rootsig

import (
	"cmp"
	"errors"
	"fmt"
	"math/bits"
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/ir/rootinfo"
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
	case rootinfo.Endless:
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
	inTable bool
}

// offers lists what a stage sees, in order.
func offers(s *rootinfo.Signature, stage rootinfo.Visibility) (list []offer) {
	sees := func(v rootinfo.Visibility) bool { return v == rootinfo.All || v == stage }
	for _, p := range s.Parameters {
		if !sees(p.Visibility) {
			continue
		}
		if p.Kind != rootinfo.Table {
			list = append(list, offer{Registers{p.Kind.Letter(), p.Space, p.Register, p.Register}, false})
		}
		for _, r := range p.Ranges {
			last := uint32(min(uint64(r.Register)+uint64(r.Count)-1, rootinfo.Endless))
			if r.Count == rootinfo.Endless {
				last = rootinfo.Endless
			}
			list = append(list, offer{Registers{r.Kind.Letter(), r.Space, r.Register, last}, true})
		}
	}
	for _, x := range s.Samplers {
		if sees(x.Visibility) {
			list = append(list, offer{Registers{'s', x.Space, x.Register, x.Register}, false})
		}
	}
	slices.SortStableFunc(list, func(a, b offer) int { return a.compare(b.Registers) })
	return list
}

// IsEncodable reports whether each parameter and range has a kind that it can have, and only tables have ranges.
func IsEncodable(s *rootinfo.Signature) bool {
	return !slices.ContainsFunc(s.Parameters, func(p rootinfo.Parameter) bool {
		isMisplaced := func(r rootinfo.Range) bool { return p.Kind != rootinfo.Table || !slices.Contains(rangeKinds, r.Kind) }
		return !slices.Contains(parameterKinds, p.Kind) || slices.ContainsFunc(p.Ranges, isMisplaced)
	})
}

// Check applies Direct3D's rules to an encodable signature. The error is a [*diag.Message] at pos.
func Check(s *rootinfo.Signature, pos diag.Pos) error {
	fail := func(format string, args ...any) error {
		return diag.Errorf(diag.InvalidRootSignature, pos, "RootSignature creation failed: "+format, args...)
	}
	for i, p := range s.Parameters {
		if err := cmp.Or(checkSpace(p.Space), checkFlags(p.Kind, p.Flags), checkRanges(p.Ranges)); err != nil {
			return fail("root parameter %d: %v", i, err)
		}
	}
	for i, x := range s.Samplers {
		if err := cmp.Or(checkSpace(x.Space), checkSampler(x)); err != nil {
			return fail("static sampler %d: %v", i, err)
		}
	}
	for stage := rootinfo.Vertex; stage <= rootinfo.Pixel; stage++ {
		list := offers(s, stage)
		for i := 1; i < len(list); i++ {
			if list[i-1].reaches(list[i].Registers, list[i].First) {
				return fail("%v overlaps %v", list[i], list[i-1])
			}
		}
	}
	return nil
}

func checkSpace(space uint32) error {
	const firstReserved uint32 = 0xfffffff0
	if space >= firstReserved {
		return fmt.Errorf("spaces from %#x up are reserved for the system", firstReserved)
	}
	return nil
}

func checkFlags(kind rootinfo.Kind, flags uint32) error {
	switch data := flags & (rootinfo.DataVolatile | rootinfo.DataStaticWhileSet | rootinfo.DataStatic); {
	case kind == rootinfo.Samplers && data != 0:
		return errors.New("samplers have no data, and so take no DATA flags")
	case bits.OnesCount32(data) > 1:
		return errors.New("at most one DATA flag is allowed")
	case flags&rootinfo.DescriptorsVolatile != 0 && data == rootinfo.DataStatic:
		return errors.New("DESCRIPTORS_VOLATILE does not go with DATA_STATIC")
	}
	return nil
}

func checkSampler(s rootinfo.Sampler) error {
	const maxAnisotropy, lowestBias, highestBias = 16, -16, 15.99
	switch {
	case s.Anisotropy > maxAnisotropy:
		return fmt.Errorf("maxAnisotropy must be from 0 to %d", maxAnisotropy)
	case s.MipBias < lowestBias || s.MipBias > highestBias:
		return fmt.Errorf("mipLODBias must be from %v to %v", lowestBias, highestBias)
	}
	return nil
}

func checkRanges(ranges []rootinfo.Range) error {
	var next uint64 // the offset of an appended range
	for _, r := range ranges {
		if r.Offset != rootinfo.Endless {
			next = uint64(r.Offset)
		}
		count := uint64(r.Count)
		switch err := cmp.Or(checkSpace(r.Space), checkFlags(r.Kind, r.Flags)); {
		case err != nil:
			return err
		case count == 0:
			return errors.New("numDescriptors cannot be 0")
		case count != rootinfo.Endless && uint64(r.Register)+count-1 > rootinfo.Endless:
			return errors.New("the range runs past the last register")
		case (r.Kind == rootinfo.Samplers) != (ranges[0].Kind == rootinfo.Samplers):
			return errors.New("samplers cannot share a table with other resources")
		case next > rootinfo.Endless:
			return errors.New("a range after an unbounded one needs an offset")
		case count == rootinfo.Endless:
			next = rootinfo.Endless + 1
		case next+count-1 > rootinfo.Endless:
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
func Verify(s *rootinfo.Signature, stage rootinfo.Visibility, bindings []Binding) error {
	list := offers(s, stage)
	for _, b := range bindings {
		fail := func(format string) error {
			return diag.Errorf(diag.InvalidRootSignature, b.Pos, "RootSignature verification failed: "+format, b.Registers)
		}
		i, exact := slices.BinarySearchFunc(list, b.Registers, func(o offer, r Registers) int { return o.compare(r) })
		if !exact {
			i--
		}
		last := b.Last
		if last == rootinfo.Endless { // the application bounds such an array
			last = b.First
		}
		switch {
		case i < 0 || !list[i].reaches(b.Registers, last):
			return fail("the shader uses %v, which is not fully bound in the root signature")
		case stage != rootinfo.All && s.Flags&(1<<stage) != 0:
			return fail("the shader uses %v, but a DENY flag keeps its stage from the root signature")
		case b.NeedsTable && !list[i].inTable:
			return fail("%v is typed or has a counter, and so needs a descriptor table, not a root descriptor")
		}
	}
	return nil
}
