// Works out the numbers in a lesson's text: `{{per-request store out gpu=g80}}` is a measure, then words
// that choose the program and the accesses.

import type { AccessRow, Counter, Report } from "warplens";
import { findAccesses, wordsOf } from "../state/focus";
import { type Program, programOf } from "../state/state";
import { readConstant, withConstant } from "./constants";
import { findStep, type Lesson, type Step } from "./lesson";

export const FIGURE = /\{\{([^{}]+)\}\}/g;

export type Analyze = (program: Program) => Promise<Report>;

type Total = (
  field: "requests" | "transactions" | "ideal_transactions" | "bytes_used" | "bytes_moved" | "lanes",
) => number;

const MEASURES = new Map<string, (total: Total, rows: AccessRow[]) => number | undefined>([
  ["requests", (total) => total("requests")],
  ["transactions", (total) => total("transactions")],
  ["ideal", (total) => total("ideal_transactions")],
  ["bytes-used", (total) => total("bytes_used")],
  ["bytes-moved", (total) => total("bytes_moved")],
  ["per-request", (total) => total("transactions") / total("requests")],
  ["ideal-per-request", (total) => total("ideal_transactions") / total("requests")],
  ["per-half-warp", (total) => (16 * total("transactions")) / total("lanes")],
  ["size", (total) => total("bytes_moved") / total("transactions")],
  ["efficiency", (total) => (100 * total("bytes_used")) / total("bytes_moved")],
  ["width", (_, rows) => rows[0]?.width],
  ["line", (_, rows) => rows[0]?.line],
]);

const NUMBER = new Intl.NumberFormat("en-US", { maximumFractionDigits: 1 });
const CONSTANT = /^([A-Z][A-Z\d_]*)=(-?\d+)$/;

/** A step's figures, by the text between their braces. `knob` is where its slider stands. */
export async function figuresOf(
  lesson: Lesson,
  step: Step,
  knob: number | undefined,
  analyze: Analyze,
): Promise<Map<string, string>> {
  const texts = step.prose.flatMap(({ raw }) => [...raw.matchAll(FIGURE)].map(([, text = ""]) => text));
  const work = async (text: string): Promise<[string, string]> => {
    try {
      const [measure = "", ...words] = wordsOf(text);
      const { program, accesses } = readWords(lesson, step, knob, words);
      const constant = /^\w+$/.test(measure) ? readConstant(program.source, measure) : undefined;
      if (constant !== undefined) return [text, NUMBER.format(constant)];
      return [text, figureOf(await analyze(program), measure, accesses)];
    } catch (error) {
      throw new Error(`{{${text}}}: ${(error as Error).message}`);
    }
  };
  return new Map(await Promise.all([...new Set(texts)].map(work)));
}

/** A measure of the accesses that fit the words. Undefined where there are none to take it of. */
function measureOf(report: Report, measure: string, words: string[]): number | undefined {
  const take = MEASURES.get(measure);
  if (!take) throw new Error(`“${measure}” is not a measure.`);
  const matches = findAccesses(report, words);
  const total: Total = (field) =>
    matches.reduce((sum, { launch, row }) => sum + row[field] * (report.launches[launch]?.repeats ?? 1), 0);
  const value = take(
    total,
    matches.map(({ row }) => row),
  );
  return Number.isFinite(value) ? value : undefined;
}

/** Parts the words that choose a program from those that choose accesses in it. */
function readWords(lesson: Lesson, step: Step, knob: number | undefined, words: string[]) {
  const option = (name: string) => words.find((word) => word.startsWith(`${name}=`))?.slice(name.length + 1);
  const id = option("step");
  const program = programOf((id === undefined ? step : findStep(lesson.steps, id)).state);
  program.gpu = option("gpu") ?? step.state.gpu;
  if (words.includes("as-written")) program.asWritten = true;
  if (step.knob && knob !== undefined) program.source = withConstant(program.source, step.knob.name, knob);
  for (const [, name, value] of words.map((word) => CONSTANT.exec(word) ?? [])) {
    if (name === undefined) continue;
    if (readConstant(program.source, name) === undefined) throw new Error(`there is no constant ${name}.`);
    program.source = withConstant(program.source, name, Number(value));
  }
  const accesses = words.filter((word) => !CONSTANT.test(word) && !/^(step=|gpu=|as-written$)/.test(word));
  return { program, accesses };
}

function figureOf(report: Report, measure: string, words: string[]): string {
  const fault = report.diagnostics.find(({ severity }) => severity === "error");
  if (fault) throw new Error(`line ${fault.line}: ${fault.message}`);
  const [, field, name] = /^(counter|watched)=(.+)$/.exec(measure) ?? [];
  const counter = (counters: Counter[]) =>
    counters.find((counter) => counter.name === name)?.[field === "counter" ? "value" : "watched"];
  const value = field ? counter(report.launches[0]?.counters ?? []) : measureOf(report, measure, words);
  if (value === undefined || value === null) throw new Error("the program has no such access or counter.");
  const estimate = report.launches.some(({ exact }) => !exact) && !["line", "width"].includes(measure);
  return `${estimate ? "≈" : ""}${NUMBER.format(value)}${measure === "efficiency" ? "%" : ""}`;
}
