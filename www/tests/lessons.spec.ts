// Every figure in every lesson, as the page shows it. All but those of shuffled data are
// worked out from the hardware's rules.

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { ROOT, test } from "./support/hosts";
import { arithmetic, button, figures, typeOnTop } from "./support/reader";

/** For each step, its figures in the order of the text. */
const FIGURES: Record<string, string[]> = {
  "exercise-6": [
    "2 64 32 32",
    "32 1,088 1,088",
    "1,088 128",
    "36,864 8,192 8,192 36,864 8,192 8,192 8,192 8,192 8,192",
    "4 32 4",
  ],
  strides: ["3 5 80%", "3 12.5%", "2 8 50% 32", "2 2 1 32", "1"],
  profiler: [
    "2,097,152 9",
    "12.5% 6.3% 12.5%",
    "1 16 524,288 2,097,152",
    "2,097,152 262,144",
    "0 8 6.3% 524,288 1,048,576",
    "4 1 9.6 4",
    "32 4 3,670,016 1,835,008",
    "4",
    "1",
  ],
  "dead-loads": ["12 4", "0 0", "0", "3 9,216 33.3% 3,072"],
  pitch: ["16 12.5%", "", "1", "2,048 128", "16 4"],
  gather: ["256 7.9 12.6%", "16 1", "64 4 32", "256 21.2 4", "21.2 4 3.3"],
  structs: ["12 33.3%", "4 12 1,152 384", "1,152 384", "4 16", "16 128 32 2,048 512"],
  transpose: ["4 32", "32 4", "? ?", "1", "1 1"],
  matmul: [
    "16 12.5% 141,312",
    "2 2 141,312 33,280",
    "16,384 1,024 4,608",
    "8,192 16 2,048 8,192",
    "12,288 3,072 4,096 2,048",
    "2,048 512",
  ],
  reduction: ["150", "45 150 150", "45 45", "9 45"],
};

test("no lesson is left out here", () => {
  const files = readdirSync(join(ROOT, "www/src/lessons/text"));
  expect(
    Object.keys(FIGURES)
      .map((id) => `${id}.md`)
      .sort(),
  ).toEqual(files.sort());
});

for (const [id, steps] of Object.entries(FIGURES)) {
  test(`the lesson ${id}`, async ({ page }) => {
    await page.goto(`#lesson=${id}`);
    await expect(page.locator(".steps button")).toHaveCount(steps.length);
    for (const [index, expected] of steps.entries()) {
      await button(page, new RegExp(`^Step ${index + 1}:`)).click();
      await expect(figures(page), `step ${index + 1}`).toHaveText(expected.split(" ").filter(Boolean));
      await expect(page.getByRole("alert")).toHaveCount(0);
    }
  });
}

test("Exercise 6 is the first screen, and its fix is shown as a diff with before and after", async ({
  page,
}) => {
  await page.goto("");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Exercise 6: reverse an array");
  await expect(page.getByRole("tab", { name: "Journey" })).toHaveAttribute("aria-selected", "true");
  await expect(button(page, "Pause")).toBeVisible();
  await button(page, "Next").click();
  await button(page, "Next").click();
  await expect(page.getByLabel("Changes to the source")).toContainText("tile[t] = in[from + mirror];");
  await expect(page.getByLabel("Changes to the source")).toContainText("tile[mirror] = in[from + t];");
  await expect(page.getByRole("region", { name: "Before" })).toContainText("32 transactions");
  await expect(page.getByRole("region", { name: "After" })).toContainText(" 2 transactions");
});

test("a slider moves the text and the picture, and an edit moves the picture alone", async ({ page }) => {
  await page.goto("#lesson=strides;step=3");
  await page.getByRole("slider", { name: "STRIDE" }).fill("3");
  await expect(figures(page)).toHaveText(["4", "16", "25%", "32"]);
  await expect(arithmetic(page)).toContainText("16 sectors");
  await expect(button(page, "Reset")).toHaveCount(0);

  await typeOnTop(page, "#define float short\n");
  await expect(arithmetic(page)).toContainText("8 sectors");
  await expect(figures(page)).toHaveText(["4", "16", "25%", "32"]);
  await button(page, "Reset").click();
  await expect(figures(page)).toHaveText(["2", "8", "50%", "32"]);
});

test("a figure of 1 takes the singular", async ({ page }) => {
  await page.goto("#lesson=strides;step=4");
  await expect(page.locator(".prose")).toContainText("Stride 2 takes 2 wavefronts.");
  await page.getByRole("slider", { name: "STRIDE" }).fill("0");
  await expect(page.locator(".prose")).toContainText("Stride 1 takes 1 wavefront.");
});

test("a step that asks for a guess shows its figures after it", async ({ page }) => {
  await page.goto("#lesson=transpose;step=3");
  await page.getByLabel(/How many wavefronts/).fill("32");
  await button(page, "Check").click();
  await expect(page.getByText("Right: tile[x][y] takes 32 wavefronts.")).toBeVisible();
  await expect(figures(page)).toHaveText(["32", "1"]);
});
