package ir

// These tests name their ops, so that nothing depends on how the neutral ops are numbered.

// IsAtomic reports whether op is a neutral atomic.
func (op Op) IsAtomic() bool {
	info := op.Info()
	return op.IsNeutral() && len(info.Operands) > 0 && info.Operands[0] == PlaceRole
}

// IsSample reports whether op is a neutral op that returns a filtered texel.
func (op Op) IsSample() bool {
	switch op {
	case Sample, SampleProj, SampleBias, SampleLevel, SampleGrad, SampleCmp, SampleCmpZero:
		return true
	}
	return false
}

// IsLogical reports whether op is a neutral and, or, xor or not.
func (op Op) IsLogical() bool { return op == And || op == Or || op == Xor || op == Not }

// IsBitwise reports whether op is logical or a shift.
func (op Op) IsBitwise() bool { return op.IsLogical() || op == Shl || op == Shr }
