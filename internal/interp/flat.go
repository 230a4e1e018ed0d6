package interp

import (
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/ir"
)

// statement is an instruction of flat code, for either back end, with the blocks that it opens.
type statement struct {
	*ir.Instr
	body, orElse []statement
}

func startsPhase(op ir.Op) bool { return op >= ir.SM4HSDecls && op <= ir.SM4HSJoinPhase }

func endsBlock(op ir.Op) bool {
	switch op {
	case ir.SM1Else, ir.SM1EndIf, ir.SM1EndLoop, ir.SM1EndRep, ir.SM1Label,
		ir.SM4Else, ir.SM4EndIf, ir.SM4EndLoop, ir.SM4EndSwitch, ir.SM4Label:
		return true
	}
	return startsPhase(op)
}

// closerOf returns the op that closes what op opens, and the one that may divide it. Either may be NoOp.
func closerOf(op ir.Op) (closer, divider ir.Op) {
	switch op {
	case ir.SM1If, ir.SM1IfC:
		return ir.SM1EndIf, ir.SM1Else
	case ir.SM1Loop:
		return ir.SM1EndLoop, ir.NoOp
	case ir.SM1Rep:
		return ir.SM1EndRep, ir.NoOp
	case ir.SM4If:
		return ir.SM4EndIf, ir.SM4Else
	case ir.SM4Loop:
		return ir.SM4EndLoop, ir.NoOp
	case ir.SM4Switch:
		return ir.SM4EndSwitch, ir.NoOp
	}
	return ir.NoOp, ir.NoOp
}

// parseBlock reads up to the instruction that ends a block, which is nil at the program's end.
func parseBlock(in *ir.Instr, depth int) (block []statement, end *ir.Instr) {
	const deepest = 1000
	for ; in != nil && !endsBlock(in.Op); in = in.Next() {
		s := statement{Instr: in}
		if closer, divider := closerOf(in.Op); closer != ir.NoOp {
			if depth > deepest {
				diag.Abortf(in.Pos, "control flow nests more than %d deep", deepest)
			}
			if s.body, in = parseBlock(in.Next(), depth+1); in != nil && in.Op == divider {
				s.orElse, in = parseBlock(in.Next(), depth+1)
			}
			if in == nil || in.Op != closer {
				diag.Abortf(s.Pos, "%v has no %v", s.Op, closer)
			}
		}
		if !s.Op.Is(ir.Declaration) {
			block = append(block, s)
		}
	}
	return block, in
}
