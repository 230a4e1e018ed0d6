package ir

var sm1Ops = [...]OpInfo{{Name: "sm1.nop"}}

var sm1Files = [...]RegisterFileInfo{{Name: "r"}}

// SM1Attrs holds what an SM1-3 instruction encodes beside its operands.
type SM1Attrs struct{}

// SM1Notes holds what an SM1-3 register operand encodes beside its indices and lanes.
type SM1Notes struct{}

// D3D9Info is what Direct3D 9 bytecode holds beside its instructions.
type D3D9Info struct{}
