// Turns a wished-for selection into a request that exists.

import type { AccessRow, LaunchReport, Report, TraceQuery } from "warplens";
import type { BlockTrace } from "../engine/engine";
import type { Selection } from "./state";

export function volume([x, y, z]: readonly [number, number, number]): number {
  return x * y * z;
}

export function clampIndex(index: number, length: number): number {
  return Math.max(0, Math.min(Math.floor(index) || 0, length - 1));
}

export function resolveLaunch(report: Report, wish: Partial<Selection>): number {
  return clampIndex(wish.launch ?? costliestLaunch(report), report.launches.length);
}

/** Fills in and clamps a selection. Null where its launch has no access to show. */
export function resolveSelection(report: Report, wish: Partial<Selection>): Selection | null {
  const launchIndex = resolveLaunch(report, wish);
  const launch = report.launches[launchIndex];
  if (!launch) return null;
  const access = clampIndex(wish.access ?? costliestAccess(launch), launch.accesses.length);
  const worst = launch.accesses[access]?.worst;
  if (!worst) return null;
  return {
    launch: launchIndex,
    access,
    block: clampIndex(wish.block ?? worst.block, volume(launch.grid)),
    warp: clampIndex(wish.warp ?? worst.warp, Math.ceil(volume(launch.block) / 32)),
    iteration: clampIndex(wish.iteration ?? worst.iteration, 2 ** 32),
  };
}

export function queryOf({ launch, block, iteration }: Selection): TraceQuery {
  return { launch, block, iteration };
}

/** How often the selected warp made the selected access. */
export function iterationsOf(trace: BlockTrace, { access, warp }: Selection): number {
  return trace.iterations[access]?.[warp] ?? 0;
}

/** The selected request's index in a trace, or -1 where the warp did not make it. */
export function findRequest(trace: BlockTrace, { access, warp, iteration }: Selection): number {
  return trace.access.findIndex(
    (own, request) =>
      own === access && trace.warp[request] === warp && trace.iteration[request] === iteration,
  );
}

/** The transactions that an access could save. */
export function excess(access: AccessRow): number {
  return access.verdict === "ideal" ? 0 : access.transactions - access.ideal_transactions;
}

function indexOfLargest(values: number[]): number {
  return values.reduce((best, value, index) => (value > (values[best] ?? 0) ? index : best), 0);
}

function costliestAccess(launch: LaunchReport): number {
  return indexOfLargest(launch.accesses.map(excess));
}

function costliestLaunch({ launches }: Report): number {
  return indexOfLargest(
    launches.map(({ accesses }) => (accesses.length ? 1 + Math.max(...accesses.map(excess)) : 0)),
  );
}
