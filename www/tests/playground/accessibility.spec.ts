// The playground on a phone and a desktop, light and dark, by keyboard and with reduced motion.

import { expect, type Page } from "@playwright/test";
import { test } from "../support/hosts";
import { button, expectAccessible } from "../support/reader";
import { open, picture, REVERSE, repositoryFile, tab } from "./page";

const SETTINGS = [
  { colorScheme: "light", viewport: { width: 1440, height: 900 } },
  { colorScheme: "dark", viewport: { width: 360, height: 740 } },
] as const;

/** Each view beside a panel, with something that shows once both are ready. */
const SCREENS = [
  ["Warp", "By line", "table.lines"],
  ["Journey", "Findings", ".fix .cm-changedLine"],
  ["Map", "Profiler names", "table.counters"],
  ["Iterations", "Compare", ".figure canvas"],
  ["Every GPU", "Output", ".generations canvas"],
] as const;

async function expectUsable(page: Page): Promise<void> {
  await expectAccessible(page);
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
}

test.use({ contextOptions: { reducedMotion: "reduce" } });

for (const settings of SETTINGS) {
  test.describe(`${settings.colorScheme}, ${settings.viewport.width} px`, () => {
    test.use(settings);

    test("every view and panel fits, with no axe violation", async ({ page }) => {
      await open(page, { source: REVERSE, gpu: "g80" });
      for (const [view, panel, ready] of SCREENS) {
        await tab(page, view);
        await tab(page, panel);
        await expect(page.locator(ready).first()).toBeVisible();
        await expectUsable(page);
      }
    });

    test("so do guesses and messages", async ({ page }) => {
      await open(page, { source: repositoryFile("pastes/float_indexed_gather.txt") });
      await expect(picture(page)).toBeVisible();
      await expectUsable(page);
    });
  });
}

test("with reduced motion, the finished picture stands still", async ({ page }) => {
  await open(page, { source: REVERSE, gpu: "g80" });
  await expect(page.getByLabel("Position in the animation")).toHaveAttribute(
    "aria-valuetext",
    "step 32 of 32",
  );
  await expect(button(page, "Play")).toBeVisible();
});

test("the keyboard alone changes the view and leaves the editor", async ({ page }) => {
  await open(page, { source: REVERSE });
  await page.getByRole("tab", { name: "Warp" }).press("ArrowRight");
  await expect(page.getByRole("tab", { name: "Journey", selected: true })).toBeFocused();
  await page.getByRole("textbox", { name: "CUDA source" }).press("Tab");
  await expect(page.locator(".inputs summary")).toBeFocused();
});
