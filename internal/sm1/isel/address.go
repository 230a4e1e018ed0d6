package isel

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/sm1/operand"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

// addressLane is what one lane of a0 holds while [placeAddresses] walks a run of instructions.
type addressLane struct {
	index   ir.Operand // the float that it was loaded from
	address ir.Operand // the lane of a mova
	lastUse int32      // the ID of its last reader so far
}

// addressRead is an operand with an index in a0.
type addressRead struct {
	in    *ir.Instr
	arg   int
	index ir.Operand
}

// placeAddresses loads a0 anew for each run of instructions without control flow. When it is
// full, the index that was read longest ago gives way. The old movas are left without readers.
func placeAddresses(c *pass.Context, limits *target.Profile, b *ir.Block) {
	var reads []addressRead
	for in := range b.All() {
		for i, a := range in.Args {
			if !operand.IsRelative(a) {
				continue
			}
			if address := analysis.Origin(a.Path.Index[0].Dynamic); operand.DefOp(address) == ir.SM1MovA {
				reads = append(reads, addressRead{in: in, arg: i, index: operand.Through(address, 0)})
			}
		}
		if len(in.Blocks) > 0 || in.Next() == nil {
			loadAddresses(c, limits, reads)
			reads = reads[:0]
		}
		for _, inner := range in.Blocks {
			placeAddresses(c, limits, inner)
		}
	}
}

func loadAddresses(c *pass.Context, limits *target.Profile, reads []addressRead) {
	lanes := make([]addressLane, ir.MaxLanes)
	if limits.Major == 1 {
		lanes = lanes[:1]
	}
	for i := range lanes {
		lanes[i].lastUse = -1
	}
	var mova *ir.Instr // the latest
	var movaAt int32
	for _, read := range reads {
		c.Did(read.in, "load-a0")
		at := slices.IndexFunc(lanes, func(l addressLane) bool { return l.index.Equal(read.index) })
		if at < 0 {
			at = 0
			for i := range lanes {
				if lanes[i].lastUse < lanes[at].lastUse {
					at = i
				}
			}
			if mova != nil && sameSource(mova.Args[0], read.index) && lanes[at].lastUse < movaAt {
				mova.Args[0], _ = ir.Join(mova.Args[0], read.index)
				mova.Results[0].Type.Lanes++
			} else {
				mova, movaAt = ir.Before(read.in).Emit(ir.SM1MovA, ir.I32.X(1), read.index).Def(), read.in.ID
			}
			lanes[at] = addressLane{index: read.index, address: mova.Result().Lane(mova.Type().Len() - 1)}
		}
		lanes[at].lastUse = read.in.ID
		o := &read.in.Args[read.arg]
		o.Path = &ir.Path{File: o.Path.File, Index: []ir.Index{{Offset: o.Path.Index[0].Offset, Dynamic: lanes[at].address}}}
	}
}
