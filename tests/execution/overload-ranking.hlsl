// Where no overload fits exactly, the one that runs is fxc's choice.
// RUN: hlsl-fxc -T cs_5_0 %s -Fo %t
// RUN: hlsl-run %t | FileCheck %s

RWStructuredBuffer<uint> chosen;
float f;
int i;
uint u;
bool b;

// A float narrows to an int more cheaply than an int becomes a float.
uint narrow(float x, float y) { return 101; }
uint narrow(int x, int y) { return 102; }

// Two cheap conversions beat one dearer one.
uint several(bool x, bool y) { return 103; }
uint several(float x, int y) { return 104; }

uint signs(int x, int y) { return 105; }
uint signs(uint x, uint y) { return 106; }

uint flag(float x, uint y) { return 107; }
uint flag(uint x, bool y) { return 108; }

uint literal(float x, float y) { return 109; }
uint literal(int x, int y) { return 110; }

struct Base { float x; };
struct Derived : Base { float y; };
uint upcast(Base s, float2 v) { return 111; }
uint upcast(Derived s, float v) { return 112; }

uint mixed(float x, float y) { return 113; }
uint mixed(uint x, uint y) { return 114; }

[numthreads(1, 1, 1)]
void main()
{
    chosen[0] = narrow(f, i); // CHECK: chosen[0] = 102
    chosen[1] = several(i, u); // CHECK-NEXT: chosen[1] = 103
    chosen[2] = signs(i, u); // CHECK-NEXT: chosen[2] = 105
    chosen[3] = flag(f, b); // CHECK-NEXT: chosen[3] = 108
    chosen[4] = literal(f, 1); // CHECK-NEXT: chosen[4] = 110
    chosen[5] = upcast((Derived)0, f.xx); // CHECK-NEXT: chosen[5] = 112
    chosen[6] = mixed(i, f); // CHECK-NEXT: chosen[6] = 114
}
