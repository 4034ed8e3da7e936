// The files that a playground can be saved as.

import { paintCanvas } from "../draw/canvas";
import type { Frame, Scene } from "../draw/scene";
import { toSvg } from "../draw/svg";
import type { Store } from "../state/store";
import { toCsv, toJson } from "./table";

export interface Export {
  label: string;
  extension: string;
  /** Null while there is nothing to save. */
  make: (() => Blob | Promise<Blob>) | null;
}

/** Enough pixels for a slide or a dense screen. */
const PNG_SCALE = 2;

export function exportsOf(store: Store): Export[] {
  const scene = store.stage.scene.value;
  const result = store.current.value;
  const report = result?.report.launches.length ? result.report : null;
  const file = (text: string, type: string) => new Blob([text], { type });
  return [
    {
      label: "Picture as SVG",
      extension: "svg",
      make: scene && (() => file(toSvg(scene, frameOf(store, scene)), "image/svg+xml")),
    },
    { label: "Picture as PNG", extension: "png", make: scene && (() => toPng(scene, frameOf(store, scene))) },
    { label: "Table as CSV", extension: "csv", make: report && (() => file(toCsv(report), "text/csv")) },
    {
      label: "Report as JSON",
      extension: "json",
      make: report && (() => file(toJson(report), "application/json")),
    },
  ];
}

export function download(blob: Blob, name: string): void {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The finished picture while it plays, and otherwise the frame that the reader stopped at. */
function frameOf({ stage }: Store, scene: Scene): Frame {
  const frame = { ...stage.frame.peek(), focus: null, litAccess: null };
  return stage.player.playing.peek() ? { ...frame, time: scene.duration } : frame;
}

function toPng(scene: Scene, frame: Frame): Promise<Blob> {
  const canvas = document.createElement("canvas");
  paintCanvas(canvas, scene, frame, PNG_SCALE);
  return new Promise((resolve, reject) =>
    canvas.toBlob((blob) =>
      blob ? resolve(blob) : reject(new Error("The picture is too large for a PNG.")),
    ),
  );
}
