// Command generate shows a shader that go generate compiles, and that the program then embeds:
//
//	go generate && go run .
//
// In your own module, first add the compiler: go get -tool github.com/hlslpipe/hlslpipe/cmd/hlsl-fxc.
package main

import (
	"embed"
	"fmt"
	"log"
)

//go:generate go run github.com/hlslpipe/hlslpipe/cmd/hlsl-fxc -T ps_4_0 -Fo shaders/grey.cso shaders/grey.hlsl

//go:embed shaders
var shaders embed.FS

func main() {
	code, err := shaders.ReadFile("shaders/grey.cso")
	if err != nil {
		log.Fatalf("%v; run go generate first", err)
	}
	fmt.Printf("grey.cso: %.4s, %d bytes\n", code, len(code))
}
