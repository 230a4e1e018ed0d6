// Only the texels of a unorm or snorm resource have its range.
// RUN: split-file %s %t

//--- several.hlsl
// RUN: hlsl-fxc -T ps_5_0 -Fo %t/a %t/several.hlsl
// RUN: hlsl-run --set index=1 %t/a | FileCheck %s
// CHECK: = 0.125 0 1
Texture2DMS<unorm float4> image;
int index;
float3 main() : SV_Target
{
    float below = image.GetSamplePosition(index).y;
    return float3(abs(below), saturate(below), below < 0);
}

//--- array.hlsl
// RUN: hlsl-fxc -T ps_5_0 %t/array.hlsl -Fo %t/a
// RUN: hlsl-run --set index=1 %t/a | FileCheck %s --check-prefix=ARRAY
// ARRAY: = 0 0 0 0{{$}}
Texture2DMSArray<unorm float4> image;
int index;
float4 main() : SV_Target {
  return max(image.GetSamplePosition(index).y, 0);
}

//--- sign.hlsl
// RUN: hlsl-fxc -T ps_5_0 %t/sign.hlsl -Fo %t/a
// RUN: hlsl-run --set index=1 %t/a | FileCheck %s --check-prefix=SIGN
// SIGN: = -1 -1 -1 -1{{$}}
Texture2DMS<unorm float> image;
int index;
float4 main() : SV_Target {
  return sign(image.GetSamplePosition(index).y);
}

//--- floor.hlsl
// RUN: hlsl-fxc -T ps_5_0 %t/floor.hlsl -Fo %t/a
// RUN: hlsl-run --set index=1 %t/a | FileCheck %s --check-prefix=FLOOR
// FLOOR: = 0 0 0 0{{$}}
Texture2DMS<unorm float4> image;
int index;
float4 main() : SV_Target {
  return floor(image.GetSamplePosition(index).y) >= 0;
}

//--- width.hlsl
// RUN: hlsl-fxc -T ps_5_0 %t/width.hlsl -Fo %t/a
// RUN: hlsl-run %t/a | FileCheck %s --check-prefix=WIDTH
// WIDTH: = 1 1 1 1{{$}}
Texture2D<unorm float4> image;
float4 main() : SV_Target {
  float width, height;
  image.GetDimensions(width, height);
  return width > 1;
}

//--- height.hlsl
// RUN: hlsl-fxc -T ps_5_0 %t/height.hlsl -Fo %t/a
// RUN: hlsl-run %t/a | FileCheck %s --check-prefix=HEIGHT
// HEIGHT: = 1 1 1 1{{$}}
Texture2D<snorm float4> image;
float4 main() : SV_Target {
  float width, height;
  image.GetDimensions(width, height);
  return height - clamp(height, -1, 1) > 0;
}

//--- samples.hlsl
// RUN: hlsl-fxc -T ps_5_0 %t/samples.hlsl -Fo %t/a
// RUN: hlsl-run %t/a | FileCheck %s --check-prefix=SAMPLES
// SAMPLES: = 1 1 1 1{{$}}
Texture2DMS<unorm float4> image;
float4 main() : SV_Target {
  float width, height, samples;
  image.GetDimensions(width, height, samples);
  return samples > saturate(samples);
}

//--- detail.hlsl
// RUN: hlsl-fxc -T ps_5_0 %t/detail.hlsl -Fo %t/a
// RUN: hlsl-run %t/a | FileCheck %s --check-prefix=DETAIL
// DETAIL: = 1 1 1 1{{$}}
Texture2D<unorm float4> image;
SamplerState filter;
float4 main(float4 at : SV_Position) : SV_Target {
  return image.CalculateLevelOfDetailUnclamped(filter, at.xy * 1e-4) < 0;
}

//--- length.hlsl
// RUN: hlsl-fxc -T ps_5_0 %t/length.hlsl -Fo %t/a
// RUN: hlsl-run %t/a | FileCheck %s --check-prefix=LENGTH
// LENGTH: = 1 1 1 1{{$}}
Buffer<unorm float> numbers;
float4 main() : SV_Target {
  uint count;
  numbers.GetDimensions(count);
  return count > 1;
}
