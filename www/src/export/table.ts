// The table by line, for a spreadsheet or a script.

import type { Report } from "warplens";

const COUNTS = ["requests", "transactions", "ideal_transactions", "bytes_used", "bytes_moved"] as const;
const HEADINGS = [
  "gpu",
  "launch",
  "kernel",
  "repeats",
  "exact",
  "file",
  "line",
  "space",
  "op",
  "accesses",
  ...COUNTS,
];

/** One row for each launch, line, space and operation. Figures are for one repeat of the launch. */
export function toCsv(report: Report): string {
  const rows = report.launches.flatMap((launch, index) =>
    launch.lines.map((row) => {
      const texts = launch.accesses
        .filter(
          ({ file, line, space, op }) =>
            String([file, line, space, op]) === String([row.file, row.line, row.space, row.op]),
        )
        .map(({ text }) => text);
      return [
        ...[report.gpu, index + 1, launch.kernel + launch.template_arguments, launch.repeats, launch.exact],
        ...[row.file ?? "", row.line, row.space, row.op, [...new Set(texts)].join("; ")],
        ...COUNTS.map((name) => row[name]),
      ];
    }),
  );
  return [HEADINGS, ...rows].map((row) => `${row.map(csvField).join(",")}\r\n`).join("");
}

export function toJson(report: Report): string {
  return `${JSON.stringify(report, null, 2)}\n`;
}

/** A spreadsheet runs a field that starts like a formula, unless an apostrophe stands before it. */
export function csvField(value: string | number | boolean): string {
  if (typeof value !== "string") return String(value);
  const text = /^\s*[=+\-@]|^[\t\r]/.test(value) ? `'${value}` : value;
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
