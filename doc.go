// Package hlslpipe compiles HLSL to Direct3D bytecode, for shader models 1 to 5.1, in pure Go.
package hlslpipe
