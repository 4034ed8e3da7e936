// An access's cost as bars: by loop iteration in one warp, and by warp in one iteration.

import type { Frame, Scene, Size, Spot } from "../draw/scene";
import { type Box, centreX, type Surface } from "../draw/surface";
import { iterationsOf } from "../state/selection";
import type { Shown } from "../state/session";
import { capitalise, count, nounFor, plural } from "../ui/format";
import { PAD } from "./margin";
import { drawWaste } from "./target";

const AXIS = 30;
const MAX_PITCH = 72;
/** The room that a bar's number needs. */
const LABEL_PITCH = 34;

type Key = "iteration" | "warp";

interface Bar {
  index: number;
  transactions: number;
  ideal: number;
  spot: Spot;
}

interface Chart {
  title: string;
  box: Box;
  bars: Bar[];
  selected: number;
  peak: number;
  pitch: number;
}

export function iterationsScene(shown: Shown, size: Size): Scene {
  const keys: Key[] = iterationsOf(shown.trace, shown.selection) > 1 ? ["iteration", "warp"] : ["warp"];
  const height = size.height / keys.length;
  const charts = keys.map((key, index) =>
    chartOf(shown, key, {
      x: PAD + AXIS,
      y: index * height + 34,
      width: size.width - 2 * PAD - AXIS,
      height: height - 62,
    }),
  );
  return {
    ...size,
    duration: 0,
    stops: [],
    description: charts.map(describe).join(" "),
    spots: charts.flatMap(({ bars }) => bars.map(({ spot }) => spot)),
    draw: (surface, frame) => {
      for (const chart of charts) drawChart(surface, frame, chart);
    },
  };
}

function chartOf({ trace, selection, access }: Shown, key: Key, box: Box): Chart {
  const fixed: Key = key === "warp" ? "iteration" : "warp";
  const total = key === "warp" ? trace.warps : iterationsOf(trace, selection);
  const [first, end] = key === "warp" ? [0, total] : [trace.window[0], Math.min(total, trace.window[1])];
  const pitch = Math.min(MAX_PITCH, box.width / Math.max(1, end - first));
  const bars: Bar[] = [];
  trace.access.forEach((own, request) => {
    if (own !== selection.access || trace[fixed][request] !== selection[fixed]) return;
    const index = trace[key][request] ?? 0;
    const [transactions, ideal] = [trace.transactions[request] ?? 0, trace.ideal_transactions[request] ?? 0];
    const text = `${capitalise(key)} ${count(index)}: ${plural(transactions, access.unit)}, and the ideal is ${count(ideal)}.`;
    const spot = {
      box: { ...box, x: box.x + (index - first) * pitch, width: pitch },
      text,
      select: { [key]: index },
    };
    bars.push({ index, transactions, ideal, spot });
  });
  bars.sort((a, b) => a.index - b.index);
  const part = end - first < total ? ` (${count(first)} to ${count(end - 1)} of ${count(total)})` : "";
  const title = `${capitalise(nounFor(2, access.unit))} by ${key}${part}, in ${fixed} ${count(selection[fixed])}`;
  return {
    title,
    box,
    bars,
    pitch,
    selected: selection[key],
    peak: Math.max(1, ...bars.map((bar) => bar.transactions)),
  };
}

function drawChart(surface: Surface, { palette, focus, concealed }: Frame, chart: Chart): void {
  const { box, peak, pitch } = chart;
  const floor = box.y + box.height;
  const small = { fill: palette.muted, size: 10.5, mono: true };
  surface.text(chart.title, [PAD, box.y - 22], { fill: palette.ink, size: 12, bold: true });
  if (concealed) return;
  for (const [level, y] of [
    [0, floor],
    [peak, box.y],
  ] as const) {
    surface.path(
      [
        [box.x, y],
        [box.x + box.width, y],
      ],
      { stroke: level ? palette.line : palette.rule },
    );
    surface.text(count(level), [box.x - 6, y], { ...small, anchor: "end" });
  }
  const every = 2 ** Math.ceil(Math.log2(LABEL_PITCH / pitch));
  for (const { index, transactions, ideal, spot } of chart.bars) {
    const space = pitch >= 4 ? Math.ceil(pitch / 8) : 0;
    const upTo = (level: number) => {
      const height = (box.height * level) / peak;
      return { x: spot.box.x + space / 2, y: floor - height, width: Math.max(1, pitch - space), height };
    };
    if (transactions > ideal) drawWaste(surface, upTo(transactions), palette);
    surface.rect(upTo(ideal), { fill: palette.accent });
    if (index === chart.selected || spot === focus)
      surface.rect(upTo(transactions), { stroke: palette.ink, strokeWidth: 2 });
    if (index % Math.max(1, every) === 0)
      surface.text(String(index), [centreX(spot.box), floor + 11], { ...small, anchor: "middle" });
  }
}

function describe({ title, bars, peak }: Chart): string {
  if (bars.length === 0) return `${title}: none.`;
  const least = Math.min(...bars.map((bar) => bar.transactions));
  return `${title}: ${least === peak ? `always ${count(peak)}` : `from ${count(least)} to ${count(peak)}`}.`;
}
