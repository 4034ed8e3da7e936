// What is shipped: dist/ on another host, the npm tarball in Node and in Vite, and their sizes.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { html, ROOT, test } from "./support/hosts";
import { arithmetic, figures } from "./support/reader";

// Ceilings against growth, in gzipped bytes. docs/performance.md has the targets, which are lower.
const WASM_CEILING = 900_000;
const FIRST_SCREEN_CEILING = 1_160_000;

const SOURCE = `__global__ void fill(float* a) { a[threadIdx.x * 2] = 1; }
int main() { float* a; cudaMalloc(&a, 4096); fill<<<1, 32>>>(a); }`;

const MAIN_JOB = `import init, { analyze } from "warplens";
await init();
const sectors = analyze(${JSON.stringify(SOURCE)}, { gpu: "h100" }).launches[0]?.lines[0]?.transactions;`;

const gzipped = (path: string) => gzipSync(readFileSync(join(ROOT, path)), { level: 9 }).length;
const tool = (name: string) => join(ROOT, "www/node_modules/.bin", name);

/** Installs the packed package into a project, and returns a way to run commands there. */
function install(project: string) {
  const run = (command: string, ...args: string[]) =>
    execFileSync(command, args, { cwd: project, encoding: "utf8" }).trim();
  run(
    "npm",
    "install",
    "--offline",
    "--no-audit",
    `./${run("npm", "pack", "--loglevel=error", join(ROOT, "pkg"))}`,
  );
  return run;
}

test("the wasm is under its ceiling", () => {
  const size = gzipped("pkg/warplens_bg.wasm");
  console.log(`wasm: ${size} B gzipped`);
  expect(size).toBeLessThanOrEqual(WASM_CEILING);
});

test("the first screen works under a sub-path, from its own host alone, under its ceiling", async ({
  page,
  site,
}) => {
  const requested = new Set<string>();
  page.on("request", (request) => requested.add(request.url()));
  await page.goto(site, { waitUntil: "networkidle" });
  await expect(figures(page).nth(2)).toHaveText("32");
  await expect(page.locator(".figure canvas")).toBeVisible();

  expect([...requested].filter((url) => !url.startsWith(site))).toEqual([]);
  const size = [...requested].reduce(
    (sum, url) => sum + gzipped(`dist/${url.slice(site.length) || "index.html"}`),
    0,
  );
  console.log(`first screen: ${size} B gzipped`);
  expect(size).toBeLessThanOrEqual(FIRST_SCREEN_CEILING);
});

test("the tarball works in Node", ({ scratch }) => {
  const run = install(
    scratch({ "package.json": "{}", "main.mjs": `${MAIN_JOB}\nconsole.log(String(sectors));` }),
  );
  expect(run("node", "main.mjs")).toBe("8");
});

test("the tarball works in a fresh Vite project, with its types and its element", async ({
  page,
  serve,
  scratch,
}) => {
  const project = scratch({
    "package.json": '{ "type": "module" }',
    "index.html": html('<script type="module" src="/main.ts"></script>'),
    "main.ts": `${MAIN_JOB}
      import "warplens/element";
      const count: number | undefined = sectors;
      document.title = \`\${count} sectors\`;
      const element = document.createElement("warp-lens");
      element.setAttribute("pattern", "i*4");
      document.body.append(element);
      await element.load();`,
  });
  const run = install(project);
  run(tool("tsc"), ..."--noEmit --strict --target esnext --module preserve main.ts".split(" "));
  run(tool("vite"), "build");
  await page.goto(await serve(join(project, "dist")));
  await expect(page).toHaveTitle("8 sectors");
  await expect(arithmetic(page)).toContainText("16 sectors");
});
