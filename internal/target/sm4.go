package target

import "github.com/hlslpipe/hlslpipe/ir"

// The limits that all profiles of shader models 4 and 5 share.
const (
	SM4Temps      = 4096 // r# and x# together
	SM4BufferRows = 4096 // of a constant buffer, and of the immediate one
	SM4Stride     = 2048 // of a structured buffer, in bytes
	SM4Nesting    = 64   // of control flow
	SM4CallDepth  = 32

	// The slots of each kind. Shader model 5.1 has ranges without such limits.
	SM4Buffers        = 14 // bytecode may declare one more, which Direct3D keeps for itself
	SM4Samplers       = 16
	SM4Resources      = 128
	SM4UAVs           = 64
	SM4InterfaceSlots = 253

	SM4Varyings          = 32 // input or output registers
	SM4RenderTargets     = 8
	SM4DistanceRegisters = 2 // for clip and cull distances together
	SM4ControlPoints     = 32
	SM4EmittedScalars    = 1024 // by one run of a geometry shader
	SM4GSInstances       = 32

	SM4ThreadsInZ = 64 // fxc allows that in 4.x too, where the documented limit is 1
	// SM4ThreadElement is how many bytes of shared memory a thread can own in shader model 4.
	SM4ThreadElement = 256
)

// Varyings returns how many input or output registers a profile has.
func Varyings(t ir.Target, ofOutputs bool) int {
	switch {
	case t.Stage == ir.Pixel && ofOutputs:
		return SM4RenderTargets
	case t.Model() == 40 && (t.Stage == ir.Vertex || (t.Stage == ir.Geometry && !ofOutputs)):
		return SM4Varyings / 2
	}
	return SM4Varyings
}

// UAVs returns how many UAV slots a profile before 5.1 has.
func UAVs(t ir.Target) int {
	switch {
	case t.Major >= 5:
		return SM4UAVs
	case t.Stage == ir.Compute:
		return 1
	}
	return 0
}

// Threads returns the size of the largest thread group.
func Threads(t ir.Target) int {
	if t.Major < 5 {
		return 768
	}
	return 1024
}

// SharedBytes returns the size of groupshared memory.
func SharedBytes(t ir.Target) int {
	if t.Major < 5 {
		return 16 << 10
	}
	return 32 << 10
}
