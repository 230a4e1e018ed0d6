// A literal is no bit field to insert.
// RUN: hlsl-parse -T ps_5_0 %s -o %t.ir
// RUN: hlsl-fxc -T ps_5_0 --check-each %s -Fo %t.bin
// RUN: hlsl-run --compare %t.ir %t.bin | grep '^same'

int4 n;
int4 main() : SV_Target { return n | 1; }
