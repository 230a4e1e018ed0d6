package dxbc

import (
	"slices"
	"strings"

	"github.com/hlslpipe/hlslpipe/ir"
)

const first = ir.FirstSM4Op

// kind is what an operand stands for: a letter of its op's Kinds.
type kind byte

const (
	destination   kind = 'd'
	source        kind = 's'
	scalarSource  kind = 'c'
	interpolant   kind = 'i' // the input of an eval op
	texture       kind = 't'
	view          kind = 'T' // any t or u
	multisampled  kind = 'R' // a texture or the rasterizer
	sampler       kind = 'S'
	typedUAV      kind = 'U'
	memory        kind = 'm' // raw or structured, to read
	storeTarget   kind = 'w'
	atomicTarget  kind = 'a'
	label         kind = 'l'
	stream        kind = 'M'
	interfaceSlot kind = 'F'
	number        kind = 'n' // a literal that is encoded as one bare word
	row           kind = 'q' // and as four
	newInput      kind = 'I'
	newOutput     kind = 'O'
	newRange      kind = 'X'
	newResource   kind = 'e'
	newUAV        kind = 'u'
	newShared     kind = 'g'
	newSampler    kind = 'p'
	newBuffer     kind = 'k'
	newArray      kind = 'x'
	functionBody  kind = 'b'
	functionTable kind = 'f'
)

func (k kind) in(kinds ...kind) bool { return slices.Contains(kinds, k) }

// isMasked reports whether the operand's lanes are a mask.
func (k kind) isMasked() bool { return k.in(destination, storeTarget, newInput, newOutput, newRange) }

// isBinding reports whether the operand declares what the application binds.
func (k kind) isBinding() bool { return k.in(newResource, newUAV, newSampler, newBuffer) }

const (
	vertex   ir.StageSet = 1 << ir.Vertex
	pixel    ir.StageSet = 1 << ir.Pixel
	geometry ir.StageSet = 1 << ir.Geometry
	hull     ir.StageSet = 1 << ir.Hull
	domain   ir.StageSet = 1 << ir.Domain
	compute  ir.StageSet = 1 << ir.Compute
)

func isSM4(op ir.Op) bool { return op >= first && op <= ir.SM4Message && op.Exists() }

// operandList has a kind for each operand of an op. A final star repeats the last one any number of times.
type operandList string

func operandsOf(op ir.Op, t ir.Target) operandList {
	const plain, firstSource = "ddssss", 2
	switch info := op.Info(); {
	case op == ir.SM4DclConstantBuffer && t.HasRanges():
		return "kn"
	case info.Kinds != "":
		return operandList(info.Kinds)
	default:
		return operandList(plain[firstSource-info.Dsts : firstSource+info.Args])
	}
}

// count returns how many operands there must be, and whether more may follow.
func (l operandList) count() (n int, repeats bool) {
	if strings.HasSuffix(string(l), "*") {
		return len(l) - 2, true
	}
	return len(l), false
}

func (l operandList) at(i int) kind {
	n, _ := l.count()
	return kind(l[min(i, n)])
}

// find returns the position of the first operand of one of the kinds, or -1.
func (l operandList) find(kinds ...kind) int {
	return strings.IndexFunc(string(l), func(letter rune) bool { return kind(letter).in(kinds...) })
}

// fileForm is what the format knows of a register file.
type fileForm struct {
	indices uint8 // below shader model 5.1, and for an input, of a vertex shader
	access  access
	since   uint8
	stages  ir.StageSet
	// scalar registers have no lanes in their declaration; bare ones have none in code either.
	scalar, bare bool
	// sized scalars are declared with one component, the others with none.
	sized bool
}

type access uint8

const (
	readable access = 1 << iota
	writable
	declaredIn  // by a dcl_input
	declaredOut // by a dcl_output

	inputFile  = readable | declaredIn
	outputFile = writable | declaredOut
)

const firstFile = ir.SM4Temp

var fileForms = [...]fileForm{
	ir.SM4Temp - firstFile:            {indices: 1, access: readable | writable},
	ir.SM4Input - firstFile:           {indices: 1, access: inputFile, stages: vertex | pixel | geometry | hull},
	ir.SM4Output - firstFile:          {indices: 1, access: outputFile, stages: vertex | pixel | geometry | hull | domain},
	ir.SM4IndexableTemp - firstFile:   {indices: 2, access: readable | writable},
	ir.SM4Sampler - firstFile:         {indices: 1},
	ir.SM4Resource - firstFile:        {indices: 1},
	ir.SM4ConstantBuffer - firstFile:  {indices: 2, access: readable},
	ir.SM4ImmediateBuffer - firstFile: {indices: 1, access: readable},
	ir.SM4LabelFile - firstFile:       {indices: 1},
	ir.SM4PrimitiveID - firstFile:     {access: inputFile, stages: geometry | hull | domain, scalar: true, bare: true},
	ir.SM4Depth - firstFile:           {access: outputFile, stages: pixel, scalar: true, bare: true, sized: true},
	ir.SM4Null - firstFile:            {access: writable},
	ir.SM4Rasterizer - firstFile:      {since: 41, stages: pixel},
	ir.SM4OutputCoverage - firstFile:  {access: outputFile, since: 41, stages: pixel, scalar: true, bare: true},
	ir.SM4Stream - firstFile:          {indices: 1, since: 50, stages: geometry},
	ir.SM4FunctionBody - firstFile:    {indices: 1, since: 50},
	ir.SM4FunctionTable - firstFile:   {indices: 1, since: 50},
	ir.SM4Interface - firstFile:       {indices: 2, since: 50},
	ir.SM4OutputPointID - firstFile:   {access: inputFile, stages: hull, scalar: true, bare: true},
	ir.SM4ForkInstanceID - firstFile:  {access: inputFile, stages: hull, scalar: true},
	ir.SM4JoinInstanceID - firstFile:  {access: inputFile, stages: hull, scalar: true},
	ir.SM4InputPoint - firstFile:      {indices: 2, access: inputFile, stages: hull | domain},
	ir.SM4OutputPoint - firstFile:     {indices: 2, access: inputFile, stages: hull},
	ir.SM4PatchConstant - firstFile:   {indices: 1, access: inputFile, stages: hull | domain},
	ir.SM4DomainPoint - firstFile:     {access: inputFile, stages: domain},
	ir.SM4This - firstFile:            {indices: 1, access: readable, since: 50},
	ir.SM4UAV - firstFile:             {indices: 1},
	ir.SM4Shared - firstFile:          {indices: 1, stages: compute},
	ir.SM4ThreadID - firstFile:        {access: inputFile, stages: compute},
	ir.SM4GroupID - firstFile:         {access: inputFile, stages: compute},
	ir.SM4ThreadInGroup - firstFile:   {access: inputFile, stages: compute},
	ir.SM4InputCoverage - firstFile:   {access: inputFile, since: 50, stages: pixel, scalar: true, sized: true},
	ir.SM4ThreadIndex - firstFile:     {access: inputFile, stages: compute, scalar: true},
	ir.SM4GSInstanceID - firstFile:    {access: inputFile, stages: geometry, scalar: true},
	ir.SM4DepthGE - firstFile:         {access: outputFile, since: 50, stages: pixel, scalar: true, bare: true, sized: true},
	ir.SM4DepthLE - firstFile:         {access: outputFile, since: 50, stages: pixel, scalar: true, bare: true, sized: true},
	ir.SM4CycleCounter - firstFile:    {access: inputFile, since: 50},
	ir.SM4StencilRef - firstFile:      {access: outputFile, since: 50, stages: pixel, scalar: true, bare: true, sized: true},
	ir.SM4InnerCoverage - firstFile:   {access: inputFile, since: 50, stages: pixel, scalar: true, sized: true},
}

func isSM4File(f ir.RegisterFile) bool {
	return f >= firstFile && int(f-firstFile) < len(fileForms) && f.Info().Name != ""
}

func fileFormOf(f ir.RegisterFile) *fileForm { return &fileForms[f-firstFile] }

// otherKinds lists the kinds of operand that a file's registers can be, besides those that its access gives.
var otherKinds = [int(firstFile) + len(fileForms)][]kind{
	ir.SM4Input:          {interpolant},
	ir.SM4Resource:       {texture, view, multisampled, memory, newResource},
	ir.SM4UAV:            {view, typedUAV, memory, storeTarget, atomicTarget, newUAV},
	ir.SM4Shared:         {memory, storeTarget, atomicTarget, newShared},
	ir.SM4Rasterizer:     {multisampled},
	ir.SM4Sampler:        {sampler, newSampler},
	ir.SM4ConstantBuffer: {newBuffer},
	ir.SM4IndexableTemp:  {newArray},
	ir.SM4LabelFile:      {label},
	ir.SM4Stream:         {stream},
	ir.SM4FunctionBody:   {label, functionBody},
	ir.SM4FunctionTable:  {functionTable},
	ir.SM4Interface:      {interfaceSlot},
}

// accepts reports whether a register of a file can be an operand of this kind.
func (k kind) accepts(f ir.RegisterFile) bool {
	switch can := fileFormOf(f).access; k {
	case destination:
		return can&writable != 0
	case source, scalarSource:
		return can&readable != 0
	case newInput:
		return can&declaredIn != 0
	case newOutput:
		return can&declaredOut != 0
	case newRange:
		return can&(declaredIn|declaredOut) != 0 && fileFormOf(f).indices > 0
	}
	return k.in(otherKinds[f]...)
}

func isBound(f ir.RegisterFile) bool {
	return f == ir.SM4Resource || f == ir.SM4UAV || f == ir.SM4Sampler || f == ir.SM4ConstantBuffer
}

// indexCount returns how many indices a register has as an operand of a kind.
func indexCount(f ir.RegisterFile, k kind, t ir.Target) int {
	n := int(fileFormOf(f).indices)
	switch {
	case t.HasRanges() && k.isBinding():
		return 3
	case t.HasRanges() && isBound(f), f == ir.SM4Input && (t.Stage == ir.Geometry || t.Stage == ir.Hull):
		return n + 1
	}
	return n
}

func declaresBinding(op ir.Op) bool {
	list := op.Info().Kinds
	return list != "" && kind(list[0]).isBinding()
}

func isConditional(op ir.Op) bool {
	return op == ir.SM4If || op == ir.SM4BreakC || op == ir.SM4ContinueC || op == ir.SM4RetC || op == ir.SM4CallC || op == ir.SM4Discard
}

func isDebugOp(op ir.Op) bool {
	return op == ir.SM4Message || op == ir.SM4Abort || op == ir.SM4DebugBreak
}

func isPhase(op ir.Op) bool { return op >= ir.SM4HSDecls && op <= ir.SM4HSJoinPhase }

// mnemonic is an op's name in assembly.
func mnemonic(op ir.Op) string { return strings.TrimPrefix(op.String(), "sm4.") }
