// What a report has to say about each stretch of the source.

import type { AccessRow, RemarkKind, RemarkRow, Report, Verdict } from "warplens";
import { overIdeal, VERDICT_MARKS } from "../ui/format";

export interface Use {
  launch: number;
  access: number;
  row: AccessRow;
}

/** One expression. `a[i] += x` has two uses, a load and a store. */
export interface Annotation {
  from: number;
  to: number;
  uses: Use[];
  remarks: RemarkRow[];
}

const REMOVALS: RemarkKind[] = ["dead", "overwritten", "reused"];
const REMARK_WORDS: Record<RemarkKind, string> = {
  dead: "removed",
  overwritten: "removed",
  reused: "reused",
  merged: "merged",
  narrowed: "narrowed",
  hoisted: "hoisted",
  sunk: "sunk",
  reloaded: "reloaded",
};

/** An expression that several launches run is described by the preferred one, or else by the first. */
export function annotate(report: Report, preferred: number): Annotation[] {
  const annotations = new Map<string, Annotation & { launch: number }>();
  for (const launch of new Set([preferred, ...report.launches.keys()])) {
    const at = ({ from, to, file }: AccessRow | RemarkRow) => {
      if (file || from === to) return undefined;
      const annotation = annotations.get(`${from} ${to}`) ?? { from, to, launch, uses: [], remarks: [] };
      annotations.set(`${from} ${to}`, annotation);
      return annotation.launch === launch ? annotation : undefined;
    };
    const { accesses = [], remarks = [] } = report.launches[launch] ?? {};
    for (const [access, row] of accesses.entries()) at(row)?.uses.push({ launch, access, row });
    for (const remark of remarks) at(remark)?.remarks.push(remark);
  }
  return [...annotations.values()];
}

/** The use that is furthest above its ideal. */
export function worstUse(uses: readonly Use[]): Use | undefined {
  const ratio = ({ row }: Use) => row.transactions / row.ideal_transactions;
  return uses.toSorted((a, b) => ratio(b) - ratio(a))[0];
}

export function kindOf({ uses, remarks }: Annotation): Verdict | "removed" | "moved" {
  const removed = remarks.some(({ kind }) => REMOVALS.includes(kind));
  return worstUse(uses)?.row.verdict ?? (removed ? "removed" : "moved");
}

function wordFor({ kind, op }: RemarkRow): string {
  return kind === "reloaded" && op !== "load" ? "kept" : REMARK_WORDS[kind];
}

/** The few words at the end of a line: what its costly accesses cost, and what the compiler did. */
export function lineNote(annotations: readonly Annotation[]): { text: string; verdict: Verdict } {
  const worst = worstUse(annotations.flatMap(({ uses }) => uses))?.row;
  const verdict = worst?.verdict ?? "ideal";
  const cost = worst && verdict !== "ideal" ? [`${VERDICT_MARKS[verdict]} ${overIdeal(worst)}`] : [];
  const words = annotations.flatMap(({ remarks }) => remarks.map(wordFor));
  return { text: [...cost, ...new Set(words)].join(" · "), verdict };
}
