package ir

// Compact moves the instructions of a long function next to each other in memory, if passes have
// scattered them. A walk then streams through them, and does not wait for each. It needs a
// renumbered function. Values stay where they are; pointers to instructions and blocks become stale.
func (f *Func) Compact() {
	const fitsInCache, worthCopying = 2048, 6
	if f.numInstrs > fitsInCache && f.leaps > f.numInstrs/worthCopying {
		f.compact()
	}
}

func (f *Func) compact() {
	f.storage, f.leaps = storage{values: f.values}, 0
	f.Body = f.moveBlock(f.Body, nil)
}

func (f *Func) moveBlock(old *Block, owner *Instr) *Block {
	b := f.blocks.one()
	b.Func, b.Owner, b.Params, b.Cases, b.IsDefault = f, owner, f.valueLists.clone(old.Params), old.Cases, old.IsDefault
	for _, p := range b.Params {
		p.Def = owner
	}
	for from := old.first; from != nil; from = from.next {
		in := f.instrs.one()
		*in = *from
		in.Args, in.Results, in.Blocks = f.operands.clone(in.Args), f.valueLists.clone(in.Results), f.blockLists.clone(in.Blocks)
		in.Parent, in.place = nil, f.nextPlace()
		b.Insert(in, nil)
		for _, r := range in.Results {
			r.Def = in
		}
		for i, inner := range in.Blocks {
			in.Blocks[i] = f.moveBlock(inner, in)
		}
	}
	return b
}

// isFarFrom reports whether in lies beyond what the processor fetches ahead after previous.
func (in *Instr) isFarFrom(previous int32) bool {
	const fetchedAhead = 4
	return uint32(in.place-previous) > fetchedAhead
}
