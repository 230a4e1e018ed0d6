package ir

var sm4Ops = [...]OpInfo{{Name: "sm4.add"}}

var sm4Files = [...]RegisterFileInfo{{Name: "r"}}

// SM4Attrs holds what an SM4 instruction encodes beside its operands.
type SM4Attrs struct{}

// SM4Notes holds what an SM4 register operand encodes beside its indices and lanes.
type SM4Notes struct{}

// DXBCInfo is what a DXBC container holds beside its instructions.
type DXBCInfo struct{}
