// Prints the tables of docs/performance.md. `node bench/run.mjs copy gather` times only those kernels.

import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { cpus } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { findBrowser } from "../www/tests/support/browsers.ts";
import { timeOclgrind } from "./oclgrind.mjs";
import { kernelTimes, timeWasm } from "./timings.mjs";
import { KERNELS } from "./workloads.mjs";

const ROOT = join(import.meta.dirname, "..");
const read = (path) => readFileSync(join(ROOT, path), "utf8");

function programsIn(folder) {
  const names = readdirSync(join(ROOT, folder), { recursive: true }).filter((name) => name.endsWith(".cu"));
  return names.map((name) => read(join(folder, name)));
}

function commandLine(source, { defines }) {
  const flags = Object.entries(defines).map(([name, value]) => `-D${name}=${value}`);
  const args = ["analyze", "-", "--exact", "--json", "--no-fixes", ...flags];
  return JSON.parse(spawnSync(join(ROOT, "target/release/warplens"), args, { input: source }).stdout);
}

/** Runs the wasm package in a worker. Chromium is served the repository's files without a server. */
async function timeChromium(inputs) {
  const { chromium } = createRequire(join(ROOT, "www/package.json"))("@playwright/test");
  const executablePath = process.env.CHROMIUM ?? findBrowser("chromium", "chromium-browser", "google-chrome");
  const browser = await chromium.launch({ executablePath });
  const context = await browser.newContext();
  await context.route("http://localhost/**", (route) => {
    const { pathname } = new URL(route.request().url());
    return route.fulfill(pathname === "/" ? { body: "" } : { path: join(ROOT, pathname) });
  });
  const page = await context.newPage();
  await page.goto("http://localhost/");
  const results = await page.evaluate((message) => {
    const worker = new Worker("/bench/worker.mjs", { type: "module" });
    worker.postMessage(message);
    return new Promise((resolve, reject) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = (event) => reject(new Error(event.message));
    });
  }, inputs);
  const version = browser.version();
  await browser.close();
  return { ...results, version };
}

function table(header, rows) {
  const lines = [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`);
  console.log(`${lines.join("\n")}\n`);
}

const figure = (value) => value.toLocaleString("en", { maximumSignificantDigits: 3 });

function printKernels(engines) {
  const ratios = [];
  const rows = engines[0].flatMap(({ name }, index) => {
    const { sizes, at } = KERNELS.find((kernel) => kernel.name === name);
    const perUnit = timeOclgrind(name, at(sizes[0])) / at(sizes[0]).work;
    return sizes.map((n, size) => {
      const [oclgrind, times] = [perUnit * at(n).work, engines.map((engine) => engine[index].ms[size])];
      ratios.push(times.map((ms) => oclgrind / ms));
      const cells = times.map((ms) => `${figure(ms)} (${figure(oclgrind / ms)}×)`);
      return [`\`${name}\``, n.toLocaleString("en"), figure(oclgrind), ...cells];
    });
  });
  const summary = (title, of) => [
    title,
    "",
    "",
    ...engines.map((_, i) => `**${figure(of(ratios.map((row) => row[i])))}×**`),
  ];
  const mean = (values) => Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
  rows.push(
    summary("Geometric mean", mean),
    summary("Least", (values) => Math.min(...values)),
  );
  table(["Kernel", "n", "Oclgrind (ms)", "Node (ms)", "Chromium (ms)", "Native (ms)"], rows);
}

function printOthers(engines) {
  const row = (title, cell) => [title, ...engines.map(cell)];
  const huge = ({ ms, megabytes }) => `${figure(ms)} ms, ${figure(megabytes)} MB`;
  table(
    ["What", "Node", "Chromium"],
    [
      row("From source to report, median over the lessons", ({ lessons }) => `${figure(lessons)} ms`),
      row("The same over all recorded programs", ({ programs }) => `${figure(programs)} ms`),
      row("Host loops that fill and check", ({ host }) => `${figure(host)} million iterations/s`),
      row("Ten times the work", ({ growth }) => `${figure(growth)} times the time`),
      ...engines[0].huge.map(({ name }, i) =>
        row(`Whole program: ${name}`, (engine) => huge(engine.huge[i])),
      ),
    ],
  );
}

const inputs = {
  kernels: read("bench/kernels.cu"),
  lessons: programsIn("tests/hardware/programs/lessons"),
  programs: programsIn("tests/hardware/programs"),
  only: process.argv.slice(2),
};
const wasm = readFileSync(join(ROOT, "pkg/warplens_bg.wasm"));
const inNode = await timeWasm(pathToFileURL(join(ROOT, "pkg/bindings.js")), wasm, inputs);
const inChromium = await timeChromium(inputs);
console.log(`${cpus()[0].model}; Node ${process.versions.node}; Chromium ${inChromium.version}\n`);
printKernels([inNode.kernels, inChromium.kernels, kernelTimes(commandLine, inputs)]);
if (inputs.only.length === 0) printOthers([inNode, inChromium]);
