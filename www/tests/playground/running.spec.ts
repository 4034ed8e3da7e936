// Long runs, cancelling, and a crashed worker.

import { expect } from "@playwright/test";
import { test } from "../support/hosts";
import { button, editor } from "../support/reader";
import { counters, headline, open, program, retype } from "./page";

const LONG_LOOP = "for (int k = 0; k < 100000; k++) out[i] += in[(i + 32 * k) % 65536];";

test("a large launch is estimated, and can be run exactly", async ({ page }) => {
  await open(page, { source: program("out[i % 4096] = in[i];", "1 << 20, 256") });
  await expect(counters(page, "in[i]").nth(1)).toHaveText("≈ 33,554,432");
  await button(page, "Run exactly").click();
  await expect(counters(page, "in[i]").nth(1)).toHaveText("33,554,432", { timeout: 60_000 });
});

test("an exact run streams its launches, and can be cancelled", async ({ page }) => {
  const source = program(LONG_LOOP, "1 << 16, 256").replace(
    "kernel<<<",
    "kernel<<<1, 256>>>(in, out);\n    kernel<<<",
  );
  await open(page, { source });
  await button(page, "Run exactly").click();
  await expect(page.getByRole("progressbar", { name: "Running exactly" })).toBeVisible();
  await expect(page.getByText("These are its slow launches so far.")).toBeVisible();
  await button(page, "Cancel").click();
  await expect(page.getByRole("progressbar")).toHaveCount(0);
  await expect(page.locator(".launch-title")).toHaveCount(2);

  await retype(page, program("out[i] = in[i];"));
  await expect(counters(page, "in[i]").first()).toHaveText("8");
});

test("an edit does not wait for a long run", async ({ page }) => {
  await open(page, { source: program(LONG_LOOP, "1 << 16, 256") });
  await button(page, "Run exactly").click();
  await expect(page.getByRole("progressbar", { name: "Running exactly" })).toBeVisible();
  await retype(page, program("out[i] = in[i];"));
  await expect(counters(page, "in[i]").first()).toHaveText("8");
});

test("a crashed worker is replaced, and the text is kept", async ({ page }) => {
  await open(page, { source: program("out[i] = in[i];") });
  await expect(headline(page)).toHaveText("Every access is ideal on H100.");
  await page.workers()[0]?.evaluate(() => {
    TextDecoder.prototype.decode = () => {
      throw new WebAssembly.RuntimeError("unreachable");
    };
  });
  await retype(page, program("out[i] = in[2 * i];"));
  await expect(page.getByRole("alert")).toContainText("The engine crashed");
  await expect(editor(page)).toContainText("in[2 * i]");
  await button(page, "Run again").click();
  await expect(counters(page, "in[2 * i]").nth(1)).toHaveText("64");
});
