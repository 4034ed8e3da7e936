// Sums up a report in one sentence, and finds the generations that would judge it otherwise.

import type { AccessRow, Report, Verdict } from "warplens";
import { kernelName, nounFor, overIdeal, plural } from "../ui/format";
import { placeName } from "../ui/text";

export interface Summary {
  /** `open` where there is no judgement to give. */
  tone: Verdict | "open";
  /** Code is in backticks. */
  headline: string;
  /** The accesses that the sentence is about. */
  accesses: AccessRow[];
}

/** Neighbouring generations that agree with each other. */
export interface Dissent {
  gpus: string[];
  verdict: Verdict;
  /** The worst access under their rules. */
  cost: string;
}

const ORDER: Verdict[] = ["ideal", "wasteful", "bad"];

const LONGEST_QUOTE = 44;

function abridge(text: string): string {
  return text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE - 1)}…` : text;
}

export function summarise(report: Report, gpuName: string): Summary {
  const { launches, findings, diagnostics } = report;
  const all = launches.flatMap(({ accesses }) => accesses);
  const error = diagnostics.find(({ severity }) => severity === "error");
  const open = (headline: string): Summary => ({ tone: "open", headline, accesses: [] });
  if (error) return open(error.to > 0 ? `${placeName(error)}: ${error.message}` : error.message);

  const warnings = diagnostics.filter(({ severity }) => severity === "warning").length;
  const warned =
    warnings > 0
      ? ` See the ${warnings > 1 ? plural(warnings, "warning") : "warning"} under the source.`
      : "";
  const caveat = report.complete ? warned : " Part of the program was not analysed.";
  const [finding] = findings;
  if (finding) {
    const access = launches[finding.launch]?.accesses[finding.access ?? -1];
    const minor = access && finding.minor ? " Little time is at stake." : "";
    const what = access
      ? `\`${abridge(access.text)}\` takes ${overIdeal(access)} number of ${nounFor(2, access.unit)} on ${gpuName}.`
      : "the compiler removes this access, so timing it proves nothing.";
    const tone = access && access.verdict !== "ideal" ? access.verdict : "wasteful";
    return {
      tone,
      headline: `${placeName(finding)}: ${what}${minor}${caveat}`,
      accesses: access ? [access] : [],
    };
  }
  if (!report.complete) return open("Part of the program was not analysed, so there is no verdict.");
  if (launches.length === 0) return open("No kernel was launched.");
  if (all.length === 0) return open(`\`${launches.map(kernelName)[0]}\` makes no memory access.`);
  const perfect = all.every(({ verdict }) => verdict === "ideal");
  return {
    tone: "ideal",
    headline: `${perfect ? "Every access is ideal" : "No access is worth changing"} on ${gpuName}.${caveat}`,
    accesses: all,
  };
}

/** The generations on which the worst of some accesses gets another verdict than it does here. */
export function dissents(accesses: readonly AccessRow[]): Dissent[] {
  const own = ORDER[accesses.reduce((worst, { verdict }) => Math.max(worst, ORDER.indexOf(verdict)), 0)];
  const runs: Dissent[] = [];
  for (const [index, { gpu }] of accesses[0]?.generations.entries() ?? []) {
    const rows = accesses.flatMap(({ generations }) => generations[index] ?? []);
    const worst = rows.reduce((a, b) =>
      b.transactions * a.ideal_transactions > a.transactions * b.ideal_transactions ? b : a,
    );
    const cost = worst.verdict === "ideal" ? "ideal" : overIdeal(worst);
    const last = runs.at(-1);
    if (last?.cost === cost && last.verdict === worst.verdict) last.gpus.push(gpu);
    else runs.push({ gpus: [gpu], verdict: worst.verdict, cost });
  }
  return runs.filter(({ verdict }) => verdict !== own);
}
