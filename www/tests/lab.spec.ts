// The pattern lab and the address box.

import { expect } from "@playwright/test";
import { PRESETS } from "../src/lab/presets";
import { test } from "./support/hosts";
import { arithmetic, button, editor } from "./support/reader";

test("a typed URL opens, and a slider moves the picture, the plot and the URL", async ({ page }) => {
  await page.goto("#pattern=i * stride + offset;stride=1;offset=0");
  await expect(arithmetic(page)).toContainText("4 sectors");
  await expect(page.locator(".sweep svg")).toHaveAccessibleName(
    /by stride.* 1: 100%; 2: 50%; 3: 33.3%; 4: 25%/,
  );

  await page.getByRole("slider", { name: "offset" }).fill("1");
  await button(page, "Plot offset").click();
  await expect(arithmetic(page)).toContainText("5 sectors");
  await expect(page.locator(".sweep svg")).toHaveAccessibleName(/by offset.* 0: 100%; 1: 80%;.* 8: 100%/);
  await expect(page).toHaveURL(/#pattern=i\*stride\+offset;stride=1;offset=1;plot=offset$/);
});

test("the element, the condition, the block and the memory each change the cost", async ({ page }) => {
  await page.goto("#pattern=tx*32+ty");
  await expect(arithmetic(page)).toContainText("32 sectors");
  await page.getByLabel("Only if").fill("tx < 8");
  await expect(arithmetic(page)).toContainText("8 sectors");
  await page.getByLabel("Block y").fill("16");
  await page.getByLabel("Block x").fill("2");
  await expect(arithmetic(page)).toContainText("4 sectors");
  await page.getByLabel("Element", { exact: false }).last().selectOption("double");
  await expect(arithmetic(page)).toContainText("8 sectors");
  await page.getByRole("radio", { name: "shared" }).check();
  await page.getByRole("radio", { name: "store" }).check();
  await expect(arithmetic(page)).toContainText("4 wavefronts");
});

test("a faulty index is named, and the last picture stays", async ({ page }) => {
  await page.goto("#pattern=i*2");
  await expect(arithmetic(page)).toContainText("8 sectors");
  await page.getByLabel(/at index/).fill("i - 1");
  await expect(page.getByRole("alert")).toContainText("The index is -1 in thread 0");
  await expect(arithmetic(page)).toContainText("8 sectors");
});

test("a pattern opens as a program", async ({ page }) => {
  await page.goto("#pattern=i*n;n=3;gpu=a100");
  await expect(arithmetic(page)).toContainText("12 sectors");
  await page.getByRole("link", { name: "Open this pattern as a program" }).click();
  await expect(editor(page)).toContainText("const int n = 3;");
  await expect(arithmetic(page)).toContainText("12 sectors");
});

test("each preset shows its pattern", async ({ page }) => {
  const costs = [
    "8 sectors",
    "4 sectors",
    "16 sectors",
    "4 sectors",
    "12 sectors",
    "8 wavefronts",
    "1 wavefront",
    "1 wavefront",
  ];
  await page.goto("#lab");
  for (const [index, [name]] of PRESETS.entries()) {
    await page.getByRole("link", { name }).click();
    await expect(arithmetic(page), name).toContainText(costs[index] ?? name);
  }
});

test("a matrix's addresses are read in order and by column, at the width chosen", async ({ page }) => {
  const row = (start: number) =>
    Array.from({ length: 16 }, (_, column) => `0x${(start + 4 * column).toString(16)}`).join(", ");
  await page.goto("#addresses");
  await page
    .getByLabel("Byte addresses, in lane order")
    .fill(`<b>pointers</b>\n${row(0x1000)}\n${row(0x1040)}\n…`);
  await expect(page.locator(".list-title")).toHaveText("<b>pointers</b>");
  await expect(arithmetic(page)).toHaveText([/4 sectors.*100% used/, /32 sectors.*12.5% used/]);

  await page.getByRole("radio", { name: "2 B" }).check();
  await expect(page).toHaveURL(/#v1=/);
  await button(page, "Share").click();
  await page.reload();
  await expect(arithmetic(page).first()).toContainText("50% used");
});
