// Package hlslpipe compiles HLSL to Direct3D bytecode, for shader models 1 to 5.1, in pure Go.
//
// [Compile] gives the bytes that the command hlsl-fxc gives. Every function is safe for concurrent
// use. None panics, exits, prints or changes the process's settings, and none reads a file but
// through [Options.Includes].
package hlslpipe
