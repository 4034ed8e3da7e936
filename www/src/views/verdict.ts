// Sums up a report in one sentence, and finds the generations that would judge it otherwise.

import type { AccessRow, Report, Verdict } from "warplens";
import type { Selection } from "../state/state";
import { nounFor, overIdeal, plural } from "../ui/format";
import { placeName } from "../ui/text";

export interface Summary {
  /** `open` where there is no judgement to give. */
  tone: Verdict | "open";
  /** Code is in backticks. */
  headline: string;
  /** Sentences that qualify it. */
  caveats: string[];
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

/** What the reader has in front of them. */
export interface Setting {
  /** The access that was chosen. Its finding, if it has one, is the one to speak of. */
  chosen?: Partial<Selection> | undefined;
  /** The program is a small example, so its time says nothing about its pattern. */
  example?: boolean;
  /** Its source is not on the page, so a line's number would mean nothing. */
  sourceless?: boolean;
}

const ORDER: Verdict[] = ["ideal", "wasteful", "bad"];

const LONGEST_QUOTE = 36;

function abridge(text: string): string {
  return text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE - 1)}…` : text;
}

export function summarise(report: Report, gpuName: string, setting: Setting = {}): Summary {
  const { chosen, example, sourceless } = setting;
  const { launches, findings, diagnostics, complete } = report;
  const error = diagnostics.find(({ severity }) => severity === "error");
  if (error) return noVerdict(error.to > 0 ? `${placeName(error)}: ${error.message}` : error.message);

  const warnings = diagnostics.filter(({ severity }) => severity === "warning").length;
  const caveats = warnings > 0 ? [`See the ${warnings > 1 ? plural(warnings, "warning") : "warning"}.`] : [];
  const finding =
    findings.find(({ launch, access }) => launch === chosen?.launch && access === chosen.access) ??
    findings[0];
  if (finding) {
    const access = launches[finding.launch]?.accesses[finding.access ?? -1];
    const what = access
      ? `\`${abridge(access.text)}\` takes ${overIdeal(access)} ${nounFor(2, access.unit)} on ${gpuName}.`
      : "the compiler removes this access, so timing it proves nothing.";
    if (!complete) caveats.unshift("Part of the program was not analysed.");
    if (access && finding.minor && !example) caveats.unshift("Little time is at stake.");
    const tone = access && access.verdict !== "ideal" ? access.verdict : "wasteful";
    const headline = sourceless ? what : `${placeName(finding)}: ${what}`;
    return { tone, headline, caveats, accesses: access ? [access] : [] };
  }

  const accesses = launches.flatMap((launch) => launch.accesses);
  if (!complete) return noVerdict("Part of the program was not analysed, so there is no verdict.", caveats);
  if (launches.length === 0) return noVerdict("No kernel was launched.", caveats);
  if (accesses.length === 0) return noVerdict("No kernel makes a memory access.", caveats);
  const praise = accesses.every(({ verdict }) => verdict === "ideal")
    ? "Every access is ideal"
    : "No access is worth changing";
  return { tone: "ideal", headline: `${praise} on ${gpuName}.`, caveats, accesses };
}

export function noVerdict(headline: string, caveats: string[] = []): Summary {
  return { tone: "open", headline, caveats, accesses: [] };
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
