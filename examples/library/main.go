// Command library compiles a pixel shader through the Go library, and lists what it binds:
//
//	go run ./examples/library examples/lighting.hlsl lighting.dxbc
package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/hlslpipe/hlslpipe"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: library SOURCE OUTPUT")
	}
	source, err := os.ReadFile(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	result, err := hlslpipe.Compile(source, hlslpipe.Options{
		Profile:  "ps_5_0",
		Name:     filepath.Base(os.Args[1]),
		Includes: os.DirFS(filepath.Dir(os.Args[1])),
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, warning := range result.Warnings {
		log.Print(warning)
	}
	for _, b := range result.Reflection.Bindings {
		fmt.Printf("%s%d  %s %s\n", b.Set, b.Register, b.Kind, b.Name)
	}
	if err := os.WriteFile(os.Args[2], result.Bytecode, 0o666); err != nil {
		log.Fatal(err)
	}
}
