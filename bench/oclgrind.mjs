// Times Oclgrind, on one thread, on the OpenCL twin of a launch.

import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { scramble } from "./workloads.mjs";

function buffer(kind, { n, length }) {
  if (kind === "out") return `<size=${4 * length} fill=0>`;
  const value = (_, i) => (kind === "int" ? scramble(i) % n : scramble(i) / 2 ** 24);
  return `<size=${4 * length} ${kind}>\n${Array.from({ length }, value).join(" ")}`;
}

/** The processor time of one run over some of a launch's blocks, in milliseconds. */
function run(name, launch, grid) {
  const folder = mkdtempSync(join(tmpdir(), "warplens-bench-"));
  const description = [
    join(import.meta.dirname, "kernels.cl"),
    name,
    `${grid.map((blocks, axis) => blocks * launch.block[axis]).join(" ")} 1`,
    `${launch.block.join(" ")} 1`,
    ...launch.buffers.map((kind) => buffer(kind, launch)),
    `<size=4 int> ${launch.n}`,
  ];
  writeFileSync(join(folder, "launch.sim"), `${description.join("\n")}\n`);
  const command = 'TIMEFORMAT="%U %S"; time oclgrind-kernel --num-threads 1 launch.sim';
  const { stderr } = spawnSync("bash", ["-c", command], { cwd: folder, encoding: "utf8" });
  rmSync(folder, { recursive: true });
  const times = stderr.match(/^([\d.]+) ([\d.]+)\n$/);
  if (!times) throw new Error(`Oclgrind failed on ${name}: ${stderr.slice(0, 500)}`);
  return 1000 * (Number(times[1]) + Number(times[2]));
}

/** Milliseconds for a launch. A run of one block gives the cost of starting, which is left out. */
export function timeOclgrind(name, launch) {
  const blocks = launch.grid[0] * launch.grid[1];
  return ((run(name, launch, launch.grid) - run(name, launch, [1, 1])) * blocks) / (blocks - 1);
}
