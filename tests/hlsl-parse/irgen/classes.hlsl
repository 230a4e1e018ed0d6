// Methods, bases, and interfaces that resolve to known objects.
// RUN: hlsl-parse -T ps_4_0 -E methods %s | hlsl-run --set given=2,5 | FileCheck %s --check-prefix=METHODS
// RUN: hlsl-parse -T ps_3_0 -E methods %s | hlsl-run --set given=2,5 | FileCheck %s --check-prefix=METHODS
// RUN: hlsl-fxc -T ps_4_0 -E methods -Fo %t %s && hlsl-run %t --set given=2,5 | FileCheck %s --check-prefix=METHODS
// RUN: hlsl-parse -T ps_4_0 -E interfaces %s | hlsl-run --set given=2,5 | FileCheck %s --check-prefix=INTERFACES
// RUN: hlsl-parse -T ps_3_0 -E interfaces %s | hlsl-run --set given=2,5 | FileCheck %s --check-prefix=INTERFACES
// RUN: hlsl-fxc -T ps_4_0 -E interfaces -Fo %t %s && hlsl-run %t --set given=2,5 | FileCheck %s --check-prefix=INTERFACES
// RUN: hlsl-fxc -T ps_4_0 -E references -Fo %t %s && hlsl-run %t | FileCheck %s --check-prefix=REFERENCES

interface Shape { float area(float scale); };
class Square : Shape { float side; float area(float scale) { return side * side * scale; } void grow() { side++; } };
class Box : Square { float height; float volume() { return area(height); } };
class Dot : Shape { float area(float scale) { return scale; } };
Box given;
float doubled(Shape s) { return s.area(2); }

// A method changes its object, and a base is a part of it.
// METHODS: = 3 45 9 20{{$}}
float4 methods() : SV_Target
{
    Box b = given;
    b.grow();
    Square s = (Square)b;
    return float4(b.side, b.volume(), s.area(1), given.volume());
}

// No profile needs dynamic linkage for these.
// INTERFACES: = 2 18 8 9{{$}}
float4 interfaces() : SV_Target
{
    Dot d;
    Square s = {3};
    Shape last = s;
    return float4(doubled(d), doubled(s), doubled(given), last.area(1));
}

interface Counter { void step(); float count(); };
class Tally : Counter { float n; void step() { n++; } float count() { return n; } };
float stepped(Counter c) { c.step(); return c.count(); }

// An interface refers to its object, and is no copy of it.
// REFERENCES: = 2 13 13 0{{$}}
float4 references() : SV_Target
{
    Tally t = {1};
    float first = stepped(t);
    Counter same = t;
    same.step();
    t.n += 10;
    return float4(first, t.n, same.count(), 0);
}
