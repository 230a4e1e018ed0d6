package ir

import "iter"

// Instr is an instruction. Its op's row says what the operands and results are.
type Instr struct {
	Op Op
	// Precise forbids inexact rewrites.
	Precise bool
	// Saturate clamps the result of a target op to [0, 1].
	Saturate bool
	// ID is dense within a function, and after [Func.Renumber] ascends in program order.
	ID int32
	// Group says which vector op of the source a lane came from: neighbours with the same nonzero
	// group came from one. It never changes what is computed.
	Group int32
	// place ascends in the order of memory.
	place int32
	// Args holds the operands. With registers, the destinations come first.
	Args    []Operand
	Results []*Value
	Blocks  []*Block
	// Attrs is nil where all attributes are zero. It is immutable, so instructions may share one.
	Attrs  *Attrs
	Callee *Func
	Pos    Pos
	// Parent is nil once the instruction is removed.
	Parent     *Block
	prev, next *Instr
}

// Attrs is the record of an instruction, written in brackets after its op.
type Attrs struct {
	Hint FlowHint `ir:"hint"`
	// MaxTrips is the n of [unroll(n)]: the loop ends after that many iterations, with results of zero.
	MaxTrips int `ir:"trips"`
	// UnrollLimit is that n once the loop has its exit: how many iterations unrolling may follow.
	UnrollLimit int `ir:"unroll_limit"`
	// Dim is the dimension of a combined sampler: a sample that has no texture operand.
	Dim Dim `ir:"dim"`
	// Channel is the lane that a gather reads.
	Channel int `ir:"channel"`
	Stream  int `ir:"stream"`
	// Product marks the last mad of a matrix product, until spread-precise has seen it.
	Product bool `ir:"product"`
	// Subscript marks the convert of a float that is an index as it stands, which fxc rounds down on Direct3D 9.
	Subscript bool `ir:"subscript"`
	// Width is the number of lanes that a pow had before scalarize, until the interface is frozen.
	Width int `ir:"width"`
	// The fences of a barrier, and whether it waits for the group.
	SharedFence bool `ir:"shared"`
	GroupFence  bool `ir:"uav_group"`
	DeviceFence bool `ir:"uav_global"`
	GroupSync   bool `ir:"sync"`
	// Code and Reason are the number and the text of the message that a refuse stands for.
	Code   int    `ir:"code"`
	Reason string `ir:"reason"`
	SM1Attrs
	SM4Attrs
}

// FlowHint is the source's attribute on an if, switch or loop.
type FlowHint uint8

// The hints.
const (
	NoHint FlowHint = iota
	HintBranch
	HintFlatten
	HintLoop
	HintUnroll
	HintFastOpt
	HintUAVCondition
	HintForceCase
	HintCall
	// HintDispatch is no attribute: the switch is a call through an interface, with a case for each class.
	HintDispatch
)

// Names implements [Enum].
func (FlowHint) Names() []string {
	return []string{"none", "branch", "flatten", "loop", "unroll", "fastopt", "allow_uav_condition", "forcecase", "call", "dispatch"}
}

var noAttrs Attrs

// Attr returns the attributes for reading; it is never nil.
func (in *Instr) Attr() *Attrs {
	if in.Attrs == nil {
		return &noAttrs
	}
	return in.Attrs
}

// Arg returns operand i, which is absent if the instruction has fewer.
func (in *Instr) Arg(i int) Operand {
	if i < len(in.Args) {
		return in.Args[i]
	}
	return Operand{}
}

// Result returns an operand that reads the first result.
func (in *Instr) Result() Operand { return in.Results[0].Use() }

// Type returns the type of the first result.
func (in *Instr) Type() Vector { return in.Results[0].Type }

// Next returns the following instruction of the block, or nil.
func (in *Instr) Next() *Instr {
	in.visit()
	return in.next.current()
}

// Prev returns the preceding instruction of the block, or nil.
func (in *Instr) Prev() *Instr {
	in.visit()
	return in.prev.current()
}

// visit is on every way through a function, so no pass can run for long without its meter's consent.
func (in *Instr) visit() {
	if in.Parent != nil {
		in.Parent.Func.Meter.Step(in.Pos)
	}
}

// SameGroup reports whether other, which may be nil, is a lane of the same vector op of the source.
func (in *Instr) SameGroup(other *Instr) bool {
	return other != nil && in.Group != 0 && in.Group == other.Group
}

// Reads yields every operand that reads a value, the dynamic indices of paths included.
func (in *Instr) Reads() iter.Seq[Operand] {
	return func(yield func(Operand) bool) {
		for i := range in.Args {
			if a := &in.Args[i]; a.Value != nil {
				if !yield(*a) {
					return
				}
			} else if a.Path != nil {
				for j := range a.Path.Index {
					if d := &a.Path.Index[j].Dynamic; d.Value != nil && !yield(*d) {
						return
					}
				}
			}
		}
	}
}

// MapReads replaces every operand that reads a value, the dynamic indices of paths included.
func (in *Instr) MapReads(f func(Operand) Operand) {
	for i := range in.Args {
		if a := &in.Args[i]; a.Value != nil {
			*a = f(*a)
		} else if a.Path != nil && !a.Path.IsConst() {
			a.Path = a.Path.MapIndices(func(o Operand) Operand {
				if o.Value == nil {
					return o
				}
				return f(o)
			})
		}
	}
}

// Resolve brings the operands up to date with [Value.ReplaceUses]. Every way to reach an instruction
// does so, so only one that was held across a replacement needs it.
func (in *Instr) Resolve() {
	in.visit()
	in.current()
}

// current returns in, which may be nil, with its operands up to date.
func (in *Instr) current() *Instr {
	if in != nil && (in.Parent == nil || in.Parent.Func.mayBeStale) {
		in.resolve()
	}
	return in
}

func (in *Instr) resolve() {
	for i := range in.Args {
		if a := &in.Args[i]; a.Value != nil {
			if a.Value.replacement != nil {
				*a = a.Resolved()
			}
		} else if a.Path != nil && a.Path.isStale() {
			a.Path = a.Path.MapIndices(Operand.Resolved)
		}
	}
}

// Remove takes the instruction out of its block.
func (in *Instr) Remove() {
	b := in.Parent
	if in.prev != nil {
		in.prev.next = in.next
	} else {
		b.first = in.next
	}
	if in.next != nil {
		in.next.prev = in.prev
	} else {
		b.last = in.prev
	}
	in.Parent, in.prev, in.next = nil, nil, nil
}

// Replace removes an instruction of one result, whose uses then read o.
func (in *Instr) Replace(o Operand) {
	in.Results[0].ReplaceUses(o)
	in.Remove()
}

// Destination returns the if, switch or loop that a yield, break or continue passes its operands to.
// It is nil for a return, or where no such instruction encloses it.
func (in *Instr) Destination() *Instr {
	for owner := in.Parent.Owner; owner != nil; owner = owner.Parent.Owner {
		switch {
		case in.Op == Yield && owner.Op != If:
			return nil
		case in.Op == Yield, in.Op == Break && owner.Op != If, in.Op == Continue && owner.Op == Loop:
			return owner
		}
	}
	return nil
}
