// The site for everyone: axe's rules in both themes, a phone's width, and the keyboard.

import { expect } from "@playwright/test";
import { test } from "./support/hosts";
import { button, expectAccessible } from "./support/reader";

const SCREENS = [
  "",
  "#lesson=exercise-6;step=3",
  "#lesson=exercise-6;step=4",
  "#lesson=pitch;step=2",
  "#lesson=gather",
  "#lesson=transpose;step=3",
  "#lab",
  "#new",
];

for (const [colorScheme, viewport] of [
  ["light", { width: 1366, height: 768 }],
  ["dark", { width: 360, height: 740 }],
] as const) {
  test.describe(`${colorScheme}, ${viewport.width} px wide`, () => {
    test.use({ colorScheme, viewport, contextOptions: { reducedMotion: "reduce" } });

    for (const fragment of SCREENS) {
      test(`${fragment || "the first screen"} fits, and passes axe`, async ({ page }) => {
        await page.goto(fragment, { waitUntil: "networkidle" });
        await expect(page.locator(".figure canvas")).toBeVisible();
        await expect(page.locator('[aria-busy="true"]')).toHaveCount(0);
        await expectAccessible(page);
        expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(
          viewport.width,
        );
      });
    }

    test("the address box, the menus and a bad link pass axe", async ({ page }) => {
      await page.goto("#addresses");
      await button(page, "Try an example").click();
      await expect(page.locator(".figure canvas")).toHaveCount(2);
      await expectAccessible(page);
      await page.goto("#v1=abc");
      await expect(page.getByRole("alert")).toBeVisible();
      await expectAccessible(page);
      await page.goto("#addresses");
      for (const menu of ["Lessons", "Your code", "Share"]) {
        await button(page, menu).click();
        await expect(page.locator(".menu h2").first()).toBeVisible();
        await expectAccessible(page);
        await page.keyboard.press("Escape");
      }
    });
  });
}

test("a lesson can be chosen and read by keyboard alone", async ({ page }) => {
  await page.goto("");
  await button(page, "Lessons").focus();
  await page.keyboard.press("Enter");
  await expect(page.getByRole("link", { name: /^Offsets/ })).toBeVisible();
  for (const key of ["Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Offsets, strides and banks");
  await button(page, "Next").focus();
  for (const key of ["Enter", "Enter", "Enter", "Enter"]) await page.keyboard.press(key);
  await expect(page).toHaveURL(/#lesson=strides;step=5$/);
  await expect(page.locator(".turner :focus")).toHaveCount(1);
});

test("the theme that the reader chose is kept", async ({ page }) => {
  await page.goto("#addresses");
  await button(page, "Dark theme").click();
  await page.reload();
  await expect(page.locator(".site")).toHaveCSS("color-scheme", "dark");
});
