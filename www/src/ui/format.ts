// Figures and names as the page writes them. Counts are never abbreviated.

import type { AccessRow, Cost, Gpu, LaunchReport, Verdict } from "warplens";

const GROUPED = new Intl.NumberFormat("en-US", { maximumFractionDigits: 2 });

export function count(value: number): string {
  return GROUPED.format(value);
}

export function bytes(value: number): string {
  return `${count(value)} B`;
}

/** The noun for a count: "sector" or "sectors", "pass" or "passes". */
export function nounFor(value: number, noun: string): string {
  return value === 1 ? noun : `${noun}${noun.endsWith("s") ? "es" : "s"}`;
}

export function plural(value: number, noun: string): string {
  return `${count(value)} ${nounFor(value, noun)}`;
}

/** It never rounds up to 100%. */
export function percent(value: number): string {
  return `${value < 100 ? Math.min(99.9, Math.round(value * 10) / 10) : 100}%`;
}

export function times(ratio: number): string {
  return `${count(Number(ratio.toFixed(ratio < 2 ? 2 : 1)))}×`;
}

/** An estimated time, to two figures. */
export function duration(microseconds: number): string {
  const [scale, unit] = microseconds >= 1e6 ? [1e6, "s"] : microseconds >= 1e3 ? [1e3, "ms"] : [1, "µs"];
  return `${count(Number((microseconds / scale).toPrecision(2)))} ${unit}`;
}

/** How far a cost is above its ideal: "ideal", or "16× the ideal". */
export function overIdeal(cost: Pick<Cost, "transactions" | "ideal_transactions">): string {
  const ratio = cost.transactions / cost.ideal_transactions;
  return ratio > 1 ? `${times(Math.max(1.01, ratio))} the ideal` : "ideal";
}

/** A value from memory, in few characters. Empty where it is unknown. */
export function shortValue(value: number | null): string {
  if (value === null || Number.isNaN(value)) return "";
  return String(Number.isInteger(value) ? value : Number(value.toPrecision(3)));
}

export function capitalise(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** "16×16", without trailing ones. */
export function shape(size: readonly number[]): string {
  return size.slice(0, Math.max(1, size.findLastIndex((extent) => extent > 1) + 1)).join("×");
}

/** "37" or "(5, 2)", without trailing zeros. */
export function coordinates(index: readonly number[]): string {
  const used = index.slice(0, Math.max(1, index.findLastIndex((value) => value > 0) + 1));
  return used.length > 1 ? `(${used.join(", ")})` : String(used[0]);
}

export function capability({ cc }: Gpu): string {
  return (cc / 10).toFixed(1);
}

/** The name that a generation goes by: "G80", "Fermi", "H100". */
export function shortName(gpu: Gpu): string {
  return gpu.generation.toLowerCase() === gpu.id ? gpu.generation : gpu.name.replace(/^(GeForce|Tesla) /, "");
}

function kernelName(launch: LaunchReport): string {
  return launch.kernel + launch.template_arguments;
}

export function launchTitle(launch: LaunchReport): string {
  const repeats = launch.repeats > 1 ? `, ${count(launch.repeats)} times` : "";
  return `${kernelName(launch)}<<<${shape(launch.grid)}, ${shape(launch.block)}>>>${repeats}`;
}

/** "global store out[n - 1 - i]". */
export function accessName(access: Pick<AccessRow, "space" | "op" | "text">): string {
  return `${access.space} ${access.op} ${access.text}`;
}

/** Each verdict has a shape as well as a colour. */
export const VERDICT_MARKS: Record<Verdict, string> = { ideal: "✓", wasteful: "▲", bad: "✕" };
