import { beforeAll, describe, expect, test } from "vitest";
import init, { analyze } from "warplens";
import { findAccesses } from "../state/focus";
import { optionsOf, type Program } from "../state/state";
import { builtInLesson, LESSON_IDS } from "./catalogue";
import { withConstant } from "./constants";
import { figuresOf } from "./figures";
import { type Lesson, readLesson, type Step } from "./lesson";

beforeAll(() => init());

const run = (program: Program) => analyze(program.source, optionsOf(program));
const fence = (language: string, text: string) => `\`\`\`${language}\n${text}\n\`\`\`\n`;
const PROGRAM = fence(
  "cuda",
  `const int STRIDE = 2;
  __global__ void k(float* a) { a[threadIdx.x * STRIDE] = 1; }
  int main() { float* a; cudaMalloc(&a, 4096); k<<<1, 32>>>(a); }`,
);

async function figures(prose: string, knob?: number): Promise<string[]> {
  const settings = fence("toml", 'knob = { name = "STRIDE", from = 1, to = 8 }');
  const lesson = readLesson(`# T\n## Claim\n${prose}\n${settings}${PROGRAM}`);
  return [
    ...(await figuresOf(lesson, lesson.steps[0] as Step, knob, async (program) => run(program))).values(),
  ];
}

describe("a lesson file", () => {
  test("carries the program and the GPU from step to step, whatever its line ends", () => {
    const text = `\uFEFF# T\n## A\n${fence("toml", 'gpu = "g80"\nview = "map"')}${PROGRAM}## B\n${fence("toml", 'edit = [["= 1;", "= $&;"]]')}`;
    const [, second] = readLesson(text.replaceAll("\n", "\r\n")).steps;
    expect(second?.state).toEqual({ source: expect.stringContaining("STRIDE] = $&; }\n"), gpu: "g80" });
  });

  test.each([
    ["no headings", /needs a title/],
    ["# T\n## A\nProse.", /Step 1 of “T”: it needs a program/],
    [`# T\n## A\n${PROGRAM}${fence("toml", "gup = 1")}`, /“gup” is not a setting/],
    [`# T\n## A\n${PROGRAM}${fence("toml", 'against = "x"')}`, /no step has the id “x”/],
    [`# T\n## A\n${PROGRAM}${fence("toml", 'edit = [["STRIDE", "S"]]')}`, /exactly once/],
    [`# T\n## A\n${PROGRAM}${fence("toml", 'knob = { name = "N", from = 1, to = 4 }')}`, /const int N/],
  ])("fault %# is named", (text, message) => {
    expect(() => readLesson(text)).toThrow(message);
  });

  test("takes its figures from the engine", async () => {
    const prose =
      "{{per-request store a}} {{efficiency}} {{transactions gpu=g80}} {{transactions STRIDE=1}} {{STRIDE}}";
    expect(await figures(prose)).toEqual(["8", "50%", "32", "4", "2"]);
    expect(await figures(prose, 8)).toEqual(["32", "12.5%", "32", "4", "8"]);
  });

  test("names a figure that has no value", async () => {
    await expect(figures("{{per-request load}}")).rejects.toThrow(/per-request load.*no such access/);
    await expect(figures("{{speed}}")).rejects.toThrow(/“speed” is not a measure/);
  });
});

describe.each(LESSON_IDS)("the lesson %s", (id) => {
  const { steps } = builtInLesson(id) as Lesson;

  test("runs without a fault, and shows an access that exists, wherever its slider stands", () => {
    for (const { state, knob, focus, claim } of steps) {
      const sources = knob?.values.map((value) => withConstant(state.source, knob.name, value)) ?? [
        state.source,
      ];
      for (const source of sources) {
        const report = run({ ...state, source });
        expect(
          report.diagnostics.filter(({ severity }) => severity !== "note"),
          claim,
        ).toEqual([]);
        if (focus.words.length > 0) expect(findAccesses(report, focus.words), claim).not.toEqual([]);
      }
    }
  }, 60_000);

  test("gives a result or a diagnostic at every point of being typed", () => {
    for (const source of new Set(steps.map(({ state }) => state.source))) {
      for (const { index } of source.matchAll(/\w+|\S/g)) {
        const report = run({ source: source.slice(0, index + 1), gpu: "h100" });
        expect(
          report.launches.length + report.diagnostics.length,
          source.slice(0, index + 1),
        ).toBeGreaterThan(0);
      }
    }
  }, 300_000);
});
