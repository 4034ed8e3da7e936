// The one verdict, on real reports.

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { analyze, initSync } from "warplens";
import { dissents, type Setting, summarise } from "./verdict";

initSync({ module: readFileSync(new URL("../../../pkg/warplens_bg.wasm", import.meta.url)) });

function summaryOf(statement: string, gpu = "h100", setting?: Setting) {
  const source = `__global__ void k(int* a) { int i = threadIdx.x; ${statement} }
    int main() { int* a; cudaMalloc(&a, 1024); k<<<1, 64>>>(a); }`;
  return summarise(analyze(source, { gpu }), gpu, setting);
}

test("a reversal is ideal today, and only G80 dissents", () => {
  const { tone, accesses } = summaryOf("a[63 - i] = i;");
  expect(tone).toBe("ideal");
  expect(dissents(accesses)).toEqual([{ gpus: ["g80"], verdict: "bad", cost: "16× the ideal" }]);
});

test("on G80 it is the worst line, and every later generation dissents as one", () => {
  const { headline, accesses } = summaryOf("a[63 - i] = i;", "g80");
  expect(headline).toBe("Line 1: `a[63 - i]` takes 16× the ideal transactions on g80.");
  expect(dissents(accesses).map(({ gpus, cost }) => [gpus.length, cost])).toEqual([[11, "ideal"]]);
});

test("the verdict is of the chosen access where that has a finding, and else of the worst", () => {
  const headlineAt = (access: number) =>
    summaryOf("a[63 - i] = i;\n a[65 + i] = i;\n a[192 + i] = i;", "g80", { chosen: { launch: 0, access } })
      .headline;
  expect([0, 1, 2].map((access) => headlineAt(access).slice(0, 6))).toEqual(["Line 1", "Line 2", "Line 1"]);
});

test("an example's time is not spoken of, nor the line of a source that is not shown", () => {
  expect(summaryOf("a[4 * i] = i;").caveats).toEqual(["Little time is at stake."]);
  expect(summaryOf("a[4 * i] = i;", "h100", { example: true, sourceless: true })).toMatchObject({
    headline: "`a[4 * i]` takes 4× the ideal sectors on h100.",
    caveats: [],
  });
});

test("a fault qualifies a clean verdict, and an incomplete analysis gets none", () => {
  expect(summaryOf("a[i + 224] = i;")).toMatchObject({ tone: "ideal", caveats: ["See the warning."] });
  expect(summaryOf("a[i] = i; int undefined_function(); a[i] += undefined_function();").tone).toBe("open");
});
