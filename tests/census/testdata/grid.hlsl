// The start of each shader of grid.go, which defines MODEL, T, HAS_DOUBLES and a mode, and adds the statements.
#ifdef MINIMUM
#define SMALL(type) min16##type
#else
#define SMALL(type) type
#endif
#define EXPAND(type) SMALL(type)
#ifdef PRECISE
#define MARK precise
#else
#define MARK
#endif
typedef vector<SMALL(float), 4> F;
typedef vector<SMALL(int), 4> I;
typedef vector<SMALL(uint), 4> U;
typedef vector<EXPAND(T), 4> Result;

cbuffer Floats { F cf[256]; };
cbuffer Ints { I ci[256]; };
cbuffer Uints { U cu[256]; };
uint n;
static const F kf[5] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 8, 7, 6, 5, 4, 3, 2, 1, 3, 5, 7};
static const I ki[5] = {2, 2, 3, 4, 5, 6, 7, 8, 9, 8, 7, 6, 5, 4, 3, 2, 1, 3, 5, 7};
static const U ku[5] = {3, 2, 3, 4, 5, 6, 7, 8, 9, 8, 7, 6, 5, 4, 3, 2, 1, 3, 5, 7};

SamplerState s;
SamplerComparisonState sc;
Texture1D<F> t1;
Texture2D<F> t2;
Texture3D<F> t3;
Texture2DArray<F> ta;
Texture2DMS<F, 4> tm;
Buffer<F> tb;

F both(F x) { return sin(x) * cos(x); }
U divide(U a, U b) { return a / b ^ a % b; }
float4 size(uint level) { float4 r; t3.GetDimensions(level, r.x, r.y, r.z, r.w); return r; }
F branch(int c, F x) { [branch] if (c) x = t2.SampleLevel(s, x.xy, 0); return x; }
F leave(int c) { F x = cf[0]; [loop] while (true) { x *= x; if (c) break; x += 1; if (x.x > 9) break; } return x; }
F choose(int c) { [forcecase] switch (c) { case 1: return cf[1]; case 2: return cf[2]; default: return cf[3]; } }
F kill(int c) { if (c) discard; return 1; }

#if MODEL >= 41
TextureCubeArray<F> tca;
#endif

#if MODEL >= 50
struct Element { float4 a; float4 b[8]; };
StructuredBuffer<Element> ts;
ByteAddressBuffer tr;
RWTexture2D<F> ut;
RWBuffer<F> ub;
RWByteAddressBuffer ur;
RWStructuredBuffer<Element> us;
U store(uint at, uint4 x) { ur.Store4(at, x); ur.Store(at + 64, x.y); return 1; }
U storeField(uint i, uint j, float4 x) { us[i].b[j] = x; us[j].a.x = x.y; return 1; }
U storeTexel(uint2 at, F x) { ut[at] = x; return 1; }
U atomics(uint at, uint x, uint y, int z) {
  uint r, sum = 0;
#define BOTH(op, value) ur.op(at, value); ur.op(at, value, r); sum += r;
  BOTH(InterlockedAdd, x) BOTH(InterlockedAnd, x) BOTH(InterlockedOr, x) BOTH(InterlockedXor, x)
  BOTH(InterlockedMin, x) BOTH(InterlockedMax, x) BOTH(InterlockedMin, z) BOTH(InterlockedMax, z)
  ur.InterlockedCompareStore(at, x, y);
  ur.InterlockedExchange(at, x, r); sum += r;
  ur.InterlockedCompareExchange(at, x, y, r);
  return sum + r;
}
RWTexture2D<uint> uu;
RWTexture2D<int> ui;
U texelAtomics(uint2 at, uint x, uint y, int z) {
  uint r, sum = 0;
#define TWICE(op, place, value) op(place[at], value); op(place[at], value, r); sum += r;
  TWICE(InterlockedAdd, uu, x) TWICE(InterlockedAnd, uu, x) TWICE(InterlockedOr, uu, x) TWICE(InterlockedXor, uu, x)
  TWICE(InterlockedMin, uu, x) TWICE(InterlockedMax, uu, x) TWICE(InterlockedMin, ui, z) TWICE(InterlockedMax, ui, z)
  InterlockedCompareStore(uu[at], x, y);
  InterlockedExchange(uu[at], x, r); sum += r;
  InterlockedCompareExchange(uu[at], x, y, r);
  return sum + r;
}
#endif

#if HAS_DOUBLES
cbuffer Doubles { double4 cd[256]; };
static const double4 kd[5] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 8, 7, 6, 5, 4, 3, 2, 1, 3, 5, 7};
#endif

// Where a result goes: to a temporary, to an output, or to an array.
#define KEEP(lanes, serial, x) { MARK Result r = (Result)x; sum.lanes ^= asuint((vector<T, 4>)r).lanes; }
#define SATURATE(lanes, serial, x) { MARK Result r = saturate((Result)x); sum ^= asuint((vector<T, 4>)r); }
#define ARRAY(lanes, serial, x) { MARK Result a[4] = (Result[4])0; a[1] = (Result)x; a[n] = (Result)x; sum ^= asuint((vector<T, 4>)a[n + 1]); }
#define OUT1(lanes, serial, x) o1.lanes = ((Result)x).lanes
#define OUT2(lanes, serial, x) o2.lanes = ((Result)x).lanes
#define OUT3(lanes, serial, x) o3.lanes = ((Result)x).lanes
#define OUT4(lanes, serial, x) o3.zw = ((Result)x).lanes
#define OUT5(lanes, serial, x) o2.lanes = ((Result)x).lanes

#define LOCALS(type, letter) \
  type x##letter[5] = {c##letter[4], c##letter[5], c##letter[6], c##letter[7], c##letter[8]}; \
  x##letter[n] = c##letter[9]; \
  type t##letter##0 = c##letter[n], t##letter##1 = c##letter[10] + c##letter[11], \
    t##letter##2 = c##letter[12] + c##letter[13], t##letter##3 = c##letter[14] + c##letter[15];

void main(F vf[4] : F, I vi[4] : I, U vu[4] : U, out uint4 sum : SV_Target0,
    MARK out Result o1 : SV_Target1, MARK out Result o2 : SV_Target2, MARK out Result o3 : SV_Target3) {
  LOCALS(F, f)
  LOCALS(I, i)
  LOCALS(U, u)
#if HAS_DOUBLES
  LOCALS(double4, d)
  double4 vd[4] = {vf[0], vf[1], vf[2], vf[3]};
#endif
  sum = n;
  o2 = 0;
