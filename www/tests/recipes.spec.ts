// The manual's recipes, built by the real site generators.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import { html, test } from "./support/hosts";
import { example } from "./support/manual";
import { arithmetic, editor } from "./support/reader";

async function expectTheKernel(page: Page): Promise<void> {
  await expect(editor(page)).toContainText("if (i < n && i >= 0) out[i] = in[2 * i];");
  await expect(arithmetic(page)).toContainText("8 sectors");
}

// The generators' themes name fonts and scripts on other hosts, which the tests do without.
test.beforeEach(({ page }) =>
  page.route(
    ({ protocol, hostname }) => protocol.startsWith("http") && hostname !== "127.0.0.1",
    (route) => route.abort(),
  ),
);

test("plain HTML", async ({ page, site, serve, scratch }) => {
  await page.goto(await serve(scratch({ "index.html": html(example("embedding.md", "Plain HTML", site)) })));
  await expectTheKernel(page);
});

test("mdBook", async ({ page, site, serve, scratch }) => {
  const book = scratch({
    "book.toml": '[book]\ntitle = "A tutorial"\n[output.html]\ndefault-theme = "navy"\n',
    "theme/head.hbs": example("embedding.md", "Plain HTML", site).split("\n")[0] ?? "",
    "src/SUMMARY.md": "- [Strides](strides.md)\n",
    "src/strides.md": `# Strides\n\n${example("embedding.md", "mdBook", site)}\n`,
  });
  execFileSync("mdbook", ["build", book], { stdio: "pipe" });
  await page.goto(await serve(join(book, "book")));
  await expectTheKernel(page);
  await expect(page.locator(".embed")).toHaveCSS("color-scheme", "dark");
});

test("MkDocs", async ({ page, site, serve, scratch }) => {
  const project = scratch({
    "mkdocs.yml": "site_name: A tutorial\nplugins: []\ntheme: { name: mkdocs, highlightjs: false }\n",
    "docs/index.md": `# Strides\n\n${example("embedding.md", "MkDocs", site)}\n`,
  });
  execFileSync("mkdocs", ["build", "--quiet"], { cwd: project });
  await page.goto(await serve(join(project, "site")));
  await expectTheKernel(page);
});

test("the notebook's iframe", async ({ page, site, serve, scratch }) => {
  // IPython's IFrame writes its three arguments into a tag, as this stand-in does.
  const display = `def IFrame(src, width, height): print(f'<iframe src="{src}" width="{width}" height="{height}"></iframe>')`;
  const cell = example("embedding.md", "Notebooks", site);
  const tag = execFileSync("python3", ["-c", cell], {
    cwd: scratch({ "IPython/__init__.py": "", "IPython/display.py": display }),
  });
  await page.goto(await serve(scratch({ "index.html": html(String(tag)) })));
  await expect(arithmetic(page.frameLocator("iframe"))).toContainText("8 sectors");
});

test("a link written by a script", async ({ page, site }) => {
  const fragment = execFileSync("python3", ["-c", example("links.md", "Long links")]);
  await page.goto(site + String(fragment).trim());
  await expect(arithmetic(page)).toContainText("8 sectors");
});
