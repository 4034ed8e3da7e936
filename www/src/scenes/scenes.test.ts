// Scenes, drawn from the engine's real pictures and traces.

import { readFileSync } from "node:fs";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { Analysis, drawRequest, gpus, initSync, type LooseRequest } from "warplens";
import type { Scene } from "../draw/scene";
import { spotAfterKey } from "../draw/spots";
import { toSvg } from "../draw/svg";
import { PALETTES } from "../styles/palette";
import { layOutRow, planLegs } from "./legs";
import { stack, visibleRanges } from "./memory";
import { requestScene } from "./request";
import { findRoute } from "./route";
import { stationsOf } from "./stations";

initSync({ module: readFileSync(new URL("../../../pkg/warplens_bg.wasm", import.meta.url)) });

const SIZE = { width: 800, height: 380 };

function pictureOf(address: (lane: number) => number | null, request: Partial<LooseRequest> = {}) {
  const addresses = Array.from({ length: 32 }, (_, lane) => address(lane));
  return drawRequest({ space: "global", op: "load", width: 4, addresses, ...request });
}

function svgAt(scene: Scene, share: number, concealed = false): string {
  return toSvg(scene, { time: scene.duration * share, palette: PALETTES.light, concealed });
}

test("thirty-two transactions take far longer than two, and pile up where they repeat", () => {
  const forwards = pictureOf((lane) => 4 * lane, { gpu: "g80" });
  const backwards = pictureOf((lane) => 124 - 4 * lane, { gpu: "g80" });
  expect(requestScene(backwards, SIZE).duration).toBeGreaterThan(10 * requestScene(forwards, SIZE).duration);
  expect([forwards, backwards].map(({ transactions }) => Math.max(...stack(transactions)) + 1)).toEqual([
    1, 8,
  ]);
});

test("near addresses are drawn in whole lines, and far ones on a broken axis", () => {
  expect(
    visibleRanges(
      pictureOf((lane) => 4 * lane + 12),
      700,
    ),
  ).toEqual([[0, 256]]);
  expect(
    visibleRanges(
      pictureOf((lane) => 4096 * lane),
      700,
    ),
  ).toHaveLength(32);
});

test("waste is hatched, unless it is concealed, and a broadcast from a bank is no waste", () => {
  const hatched = (stride: number) =>
    svgAt(
      requestScene(
        pictureOf((lane) => stride * lane),
        { width: 300, height: 100 },
      ),
      1,
    );
  expect(hatched(8)).toContain("url(#hatch0)");
  expect(
    svgAt(
      requestScene(
        pictureOf((lane) => 8 * lane),
        SIZE,
      ),
      1,
      true,
    ),
  ).not.toContain("url(#hatch0)");
  expect(
    svgAt(
      requestScene(
        pictureOf(() => 0, { space: "shared" }),
        SIZE,
      ),
      1,
    ),
  ).not.toContain("url(#hatch0)");
});

test("markup in a name stays text in an SVG", () => {
  const picture = pictureOf((lane) => 4 * lane);
  for (const { target } of picture.lanes) if (target) target.label = '"><script>&\0';
  expect(svgAt(requestScene(picture, SIZE), 1)).toContain(">&#34;&#62;&#60;script&#62;&#38; </text>");
});

test("the arrow keys go along the lanes, and down to memory", () => {
  const { spots } = requestScene(
    pictureOf((lane) => 4 * lane),
    SIZE,
  );
  const after = (...keys: string[]) =>
    keys.reduce((spot, key) => spotAfterKey(spots, spot ?? null, key), spots[0])?.text;
  expect(after("ArrowRight", "ArrowRight", "ArrowLeft")).toMatch(/^Lane 1,/);
  expect(after("ArrowDown", "ArrowDown", "ArrowRight")).toMatch(/^Sector 2 of 4 moves 32 B for lanes 8–15/);
});

test("any request at any size is drawn inside its picture", () => {
  const requests = fc.record({
    gpu: fc.constantFrom(...gpus().generations.map(({ id }) => id)),
    space: fc.constantFrom("global", "shared", "local", "constant", "texture"),
    width: fc.constantFrom(1, 2, 4, 8, 16),
  });
  const words = fc.array(fc.option(fc.nat(900)), { minLength: 32, maxLength: 32 });
  const size = fc.record({
    width: fc.integer({ min: 200, max: 1400 }),
    height: fc.integer({ min: 84, max: 700 }),
  });
  const property = fc.property(requests, words, size, (request, words, size) => {
    const scene = requestScene(
      pictureOf((lane) => (words[lane] ? words[lane] * request.width : null), request),
      size,
    );
    expect(svgAt(scene, 0.5)).not.toMatch(/NaN|Infinity|(width|height)="-/);
    const outside = scene.spots.filter(
      ({ box }) => box.x + box.width > size.width || box.y + box.height > size.height,
    );
    expect(outside).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
});

/** The accesses on the route through warp 0's first request of the kernel's last access. */
function routeOf(body: string): string[] {
  const analysis =
    new Analysis(`__global__ void k(const int* in, const int* index, int* out) { int t = threadIdx.x; ${body} }
    int main() {
      int *in, *index, *out;
      for (int** array : {&in, &index, &out}) cudaMallocManaged(array, 1024);
      for (int i = 0; i < 256; i++) in[i] = 1000 + i, index[i] = i * 5 % 64;
      k<<<1, 64>>>(in, index, out);
    }`);
  const accesses = analysis.report().launches[0]?.accesses ?? [];
  const trace = analysis.trace({ launch: 0, block: 0, iteration: 0 });
  return findRoute(trace, accesses, trace.access.indexOf(accesses.length - 1)).map(
    ({ access, steps, computed }) =>
      `${accesses[access]?.text} in warp ${trace.warp[steps[0]?.request ?? -1]}${computed ? ", computed" : ""}`,
  );
}

test("a route follows values through a tile into another warp", () => {
  expect(routeOf("__shared__ int s[64]; s[63 - t] = in[t]; __syncthreads(); out[t] = s[t];")).toEqual([
    "in[t] in warp 1",
    "s[63 - t] in warp 1",
    "s[t] in warp 0",
    "out[t] in warp 0",
  ]);
});

test("a journey's legs last as long as their transactions, and other warps' go side by side", () => {
  const analysis = new Analysis(`__global__ void k(float* a) {
      __shared__ float tile[32][32];
      tile[threadIdx.y][threadIdx.x] = a[threadIdx.y * 32 + threadIdx.x];
      __syncthreads();
      a[threadIdx.y * 32 + threadIdx.x] = tile[threadIdx.x][threadIdx.y];
    }
    int main() { float* a; cudaMalloc(&a, 4096); k<<<1, dim3(32, 32)>>>(a); }`);
  const accesses = analysis.report().launches[0]?.accesses ?? [];
  const trace = analysis.trace({ launch: 0, block: 0, iteration: 0 });
  const route = findRoute(trace, accesses, trace.access.indexOf(3));
  const pictures = new Map([...trace.access.keys()].map((request) => [request, analysis.picture(request)]));
  const journey = { route, trace, accesses, pictures, selected: 3 };
  const rows = stationsOf(journey).map((station) => layOutRow(station, { x: 0, y: 0, ...SIZE }));
  expect(rows.map(({ station }) => station.name)).toEqual(["a", "32 warps", "tile", "warp 0", "a"]);
  expect(planLegs(journey, rows).map(({ beats }) => beats)).toEqual([1, 1, 32, 4]);
});

test("a route follows the data rather than the index, and says where values change", () => {
  expect(routeOf("int v = in[t]; out[index[t]] = v;")).toEqual([
    "in[t] in warp 0",
    "out[index[t]] in warp 0",
  ]);
  expect(routeOf("out[t] = 2 * in[t];")).toEqual(["in[t] in warp 0", "out[t] in warp 0, computed"]);
});
