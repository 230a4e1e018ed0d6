// Command filter is a stage in the pipe, written against the first release. It must go on building and
// working unchanged, so it uses each part of the core of package ir.
//
// It describes each unit on standard error, and rewrites the code of a pixel shader:
//
//	max(x, y)    becomes min(x, y)
//	sqrt(x)      becomes (x.yxzw + 0.5) * gain, where gain is a uniform
//	discard      is removed
//	store        to an output is only made if its first lane is positive, and stores 9 otherwise
package main

import (
	"io"
	"log"
	"os"
	"slices"

	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/irtext"
)

func main() {
	log.SetFlags(0)
	text, err := io.ReadAll(os.Stdin)
	if err != nil {
		log.Fatal(err)
	}
	module, err := irtext.Parse("input.ir", text)
	if err != nil {
		log.Fatal(err)
	}
	for _, unit := range module.Units {
		log.Printf("%v at level %v, frozen: %v", unit.Target, unit.Level, unit.Frozen)
		if unit.Level != ir.Paths || unit.Target.Stage != ir.Pixel {
			continue
		}
		describe(unit)
		for _, f := range unit.Funcs {
			rewrite(unit, f)
		}
		unit.Renumber()
		if err := ir.Verify(unit); err != nil {
			log.Fatal(err)
		}
	}
	if _, err := os.Stdout.Write(irtext.Print(module)); err != nil {
		log.Fatal(err)
	}
}

func describe(unit *ir.Unit) {
	for _, v := range unit.Vars {
		switch {
		case v.Storage == ir.Input || v.Storage == ir.Output:
			log.Printf("%v %v : %s", v.Storage, v.Type, v.Semantic)
		case v.Buffer != nil:
			log.Printf("%v %v %s in %s", v.Storage, v.Type, v.Name, v.Buffer.Name)
		}
	}
	log.Printf("the entry point is %s", unit.Entry().Name)
	describeBlock(unit.Entry().Body, 0)
}

// describeBlock walks by hand, and says where each discard is and what it tests.
func describeBlock(block *ir.Block, depth int) {
	for in := block.First(); in != nil; in = in.Next() {
		if in.Op == ir.Discard {
			log.Printf("line %d: %v inside %d %v", in.Pos.Line, in.Op, depth, in.Parent.Owner.Op)
			test := in.Parent.Owner.Arg(0).Def()
			for _, operand := range test.Args {
				if operand.Const != nil {
					log.Printf("its %v compares with the %v %v", test.Op, operand.Type(), operand.Float(0))
				}
			}
		}
		for _, inner := range in.Blocks {
			describeBlock(inner, depth+1)
		}
	}
}

func rewrite(unit *ir.Unit, f *ir.Func) {
	for _, in := range slices.Collect(f.Body.Walk()) {
		switch in.Op {
		case ir.Max:
			in.Op = ir.Min
		case ir.Sqrt:
			b := ir.Before(in)
			swapped := in.Arg(0).Pick(ir.Pick(1, 0, 2, 3))
			sum := b.Op(ir.Add, swapped, ir.Number(in.Type(), 0.5))
			gain := b.Load(uniform(unit, "gain").Path())
			in.Replace(b.Emit(ir.Mul, in.Type(), sum, gain.Splat(sum.Len())))
		case ir.Discard:
			in.Remove()
		case ir.Store:
			if in.Args[0].Path.Var.Storage == ir.Output {
				guard(in)
			}
		}
	}
}

// guard replaces a store with an if that stores in both arms.
func guard(store *ir.Instr) {
	path, value := store.Args[0].Path, store.Arg(1)
	b := ir.Before(store)
	zero := ir.Literal(ir.F32, ir.Encode(ir.F32, 0))
	branch := b.If(b.Op(ir.Gt, value.Lane(0), zero))
	for i, stored := range []ir.Operand{value, ir.Number(ir.Vector{Scalar: ir.F32, Lanes: 4}, 9)} {
		arm := ir.AtEnd(branch.Blocks[i], store.Pos)
		arm.Store(path, stored)
		arm.Do(ir.Yield)
	}
	store.Remove()
}

func uniform(unit *ir.Unit, name string) *ir.Var {
	for _, v := range unit.Vars {
		if v.Storage == ir.Uniform && v.Name == name {
			return v
		}
	}
	log.Fatalf("there is no uniform %s", name)
	return nil
}
