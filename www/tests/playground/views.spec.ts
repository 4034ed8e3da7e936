// The pictures, their controls and the panels under them.

import { expect } from "@playwright/test";
import { test } from "../support/hosts";
import { button } from "../support/reader";
import { headline, open, picture, program, REVERSE, repositoryFile, retype, tab } from "./page";

test("the transport steps through the transactions", async ({ page }) => {
  await open(page, { source: REVERSE, gpu: "g80" });
  const position = page.getByLabel("Position in the animation");
  await expect(position).toHaveAttribute("aria-valuetext", /^step [1-9]\d? of 32$/);
  await position.fill("0");
  await expect(button(page, "Play")).toBeVisible();
  const atStart = await picture(page).screenshot();
  await button(page, "Step forward").click();
  await button(page, "Step forward").click();
  await expect(position).toHaveAttribute("aria-valuetext", "step 2 of 32");
  expect(await picture(page).screenshot()).not.toEqual(atStart);
  await button(page, "Step back").click();
  await expect(position).toHaveAttribute("aria-valuetext", "step 1 of 32");
});

test("any block, warp and iteration can be chosen, and the worst is a click away", async ({ page }) => {
  await open(page, { source: program("for (int k = 1; k <= 4; k++) out[4096 * k + i * k] = k;") });
  await expect(page.getByLabel("Iteration", { exact: true })).toHaveValue("3");
  await page.getByLabel("Block", { exact: true }).fill("2");
  await page.getByRole("spinbutton", { name: "Warp" }).fill("1");
  await page.getByLabel("Iteration", { exact: true }).fill("0");
  await button(page, "As a table").click();
  await expect(page.getByLabel("lane by lane").locator("tbody tr").first()).toContainText("out[4256]");
  await button(page, "Worst").click();
  await expect(picture(page)).toHaveAccessibleName(/It takes 16 sectors/);
  await tab(page, "Iterations");
  await expect(picture(page)).toHaveAccessibleName(/by iteration, in warp 0: from 4 to 16/);
});

test("a warp that skips the access says so", async ({ page }) => {
  await open(page, { source: program("if (i < 32) out[i] = 1;"), selection: { warp: 1 } });
  await expect(page.locator(".figure")).toHaveText("Warp 1 of block 0 never reaches out[i].");
});

test("a lane lights its source line, and a source line its picture", async ({ page }) => {
  await open(page, { source: REVERSE, gpu: "g80" });
  await picture(page).press("ArrowRight");
  await picture(page).press("ArrowRight");
  await expect(page.locator(".readout")).toHaveText("Lane 1, thread 1, writes out[16382] = 7.");
  await expect(page.locator(".cm-line.lit")).toContainText("out[n - 1 - i]");
  await picture(page).press("Escape");
  await page.locator(".cm-line", { hasText: "int value" }).hover();
  await expect(picture(page)).toHaveAccessibleName(/global load.*It takes 2 transactions/);
});

test("values travel from the input, through the tile, to the output", async ({ page }) => {
  const source = repositoryFile("hardware/programs/lessons/reverse_shared_backward_read.cu");
  await open(page, { source, gpu: "g80", view: "journey" });
  await expect(picture(page)).toHaveAccessibleName(
    /from in to out\. The global load in\[last - t\] takes 32 .* shared store .* shared load .* global store out\[target \+ t\] takes 2 /,
  );
});

test("the map shows a warp running down a matrix's column", async ({ page }) => {
  const source = program("out[threadIdx.x * 256 + threadIdx.y] = 1;", "1, dim3(16, 16)");
  await open(page, { source, view: "map", columns: 256 });
  await expect(picture(page)).toHaveAccessibleName(/Warp 0 spans 16 rows by 2 columns of out/);
  await page.getByLabel("Row length").fill("0");
  await expect(picture(page)).toHaveAccessibleName(/Warp 0 spans 3,842 elements of out/);
});

test("one access is shown on every generation, and under each era's names", async ({ page }) => {
  await open(page, { source: REVERSE, view: "generations", panel: "profiler", selection: { access: 1 } });
  const generations = page.locator(".generations li");
  await expect(generations).toHaveCount(12);
  await expect(generations.first()).toContainText(/G80.*from documents.*32 transactions/);
  await expect(generations.filter({ hasText: "H100" })).toContainText(/checked on hardware.*4 sectors/);

  await expect(page.getByLabel("Counters on H100")).toContainText(
    "l1tex__t_sectors_pipe_lsu_mem_global_op_st.sum",
  );
  await button(page.getByRole("toolbar", { name: "Era" }), "G80").click();
  await expect(page.getByLabel("Counters on G80").locator("tr", { hasText: "gld_coherent" })).toContainText(
    "1,024",
  );
});

test("a long table is shown a part at a time", async ({ page }) => {
  const stores = Array.from({ length: 50 }, (_, row) => `out[${256 * row} + i] = 1;`);
  await open(page, { source: program(stores.join("\n")) });
  await expect(page.locator("table.lines tbody tr")).toHaveCount(40);
  await button(page, "Show more").click();
  await expect(page.locator("table.lines tbody tr")).toHaveCount(50);
});

test("an edit is compared with a pinned baseline", async ({ page }) => {
  await open(page, { source: program("out[i] = in[8 * i];"), panel: "compare" });
  await button(page, "Pin this version").click();
  await retype(page, program("out[i] = in[i];"));
  await expect(headline(page)).toContainText("ideal on H100");
  const row = page.locator(".changes tr", { hasText: "Global load transactions" });
  await expect(row.locator("td")).toHaveText(["256", "32", "8× fewer"]);
});
