package target

import "github.com/hlslpipe/hlslpipe/ir"

// Indentation says how an instruction of flat code changes the indentation, before and after itself.
func Indentation(op ir.Op) (before, after int) {
	switch op {
	case ir.SM1If, ir.SM1IfC, ir.SM1Loop, ir.SM1Rep, ir.SM4If, ir.SM4Loop, ir.SM4Switch:
		return 0, 1
	case ir.SM1Else, ir.SM4Else, ir.SM4Case, ir.SM4Default:
		return -1, 1
	case ir.SM1EndIf, ir.SM1EndLoop, ir.SM1EndRep, ir.SM4EndIf, ir.SM4EndLoop, ir.SM4EndSwitch:
		return -1, 0
	}
	return 0, 0
}
