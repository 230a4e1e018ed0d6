package ir

var fxlcOps = [...]OpInfo{{Name: "fxlc.mov", Dsts: 1, Args: 1, Flags: Pure | PerLane, Like: Mov, On: F32}}

// EffectInfo holds an effect's annotations, states and techniques.
type EffectInfo struct{}
