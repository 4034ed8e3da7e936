// Patterns to start from, each as the short link that holds it.

export const FIRST_PATTERN = "pattern=i * stride + offset;stride=2;offset=0";

export const PRESETS: [name: string, link: string][] = [
  ["Stride and offset", FIRST_PATTERN],
  ["Reversed", "pattern=31 - lane"],
  ["Down a column", "pattern=tx * width + ty;width=16;block=16x16"],
  ["Every nth lane", "pattern=i;if=i % n == 0;n=2"],
  ["float3", "pattern=i;type=float3"],
  ["Bank conflicts", "pattern=lane * stride;stride=8;shared"],
  ["Padded tile", "pattern=tx * (32 + pad) + ty;pad=1;block=32x8;shared"],
  ["Swizzled tile", "pattern=tx * 32 + (ty ^ (tx & mask));mask=31;block=32x8;shared"],
];

export const ELEMENTS = [
  ...["char", "uchar2", "uchar3", "uchar4", "short", "half", "half2", "int", "float"],
  ...["float2", "float3", "float4", "double", "double2", "double3"],
];

/** A matrix of floats, as a loop over rows and columns prints its addresses. */
export const SAMPLE_ADDRESSES = `One matrix row a line\n${Array.from({ length: 16 }, (_, row) =>
  Array.from({ length: 16 }, (_, column) => 4096 + 64 * row + 4 * column).join(" "),
).join("\n")}\n`;
