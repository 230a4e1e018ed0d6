package peer

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/front"
	"github.com/hlslpipe/hlslpipe/ir"
)

// promise is a #pragma def: the application puts numbers in a c register, and fxc's code reads them there.
type promise struct {
	profile  string // a prefix
	register int
	bits     []uint64
}

var pragmaDef = regexp.MustCompile(`(?m)^#pragma def\s*\(\s*(\w+)\s*,\s*c(\d+)\s*,(.*)\)`)

func promisesOf(in front.Input) (promises []promise) {
	for _, match := range pragmaDef.FindAllStringSubmatch(string(front.Preprocess(in, &diag.Log{})), -1) {
		register, err := strconv.Atoi(match[2])
		p := promise{profile: match[1], register: register}
		for word := range strings.SplitSeq(match[3], ",") {
			if x, err := strconv.ParseFloat(strings.Trim(word, " fF"), 32); err == nil {
				p.bits = append(p.bits, uint64(math.Float32bits(float32(x))))
			}
		}
		if err == nil && len(p.bits) == ir.MaxLanes {
			promises = append(promises, p)
		}
	}
	return promises
}

// keep does the application's part, with a def instruction in each shader that the promise is for.
func (p promise) keep(m *ir.Module) {
	for _, u := range shadersOf(m) {
		if u.Target.IsSM1() && strings.HasPrefix(u.Target.String(), p.profile) {
			f, register := u.Entry(), ir.Register(ir.SM1Const, p.register).Lanes(ir.Identity(ir.MaxLanes))
			f.Body.Insert(f.NewInstr(ir.SM1Def, ir.Pos{}, register, ir.Literal(ir.F32, p.bits...)), f.Body.First())
		}
	}
}
