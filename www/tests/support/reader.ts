// What a reader sees and does, on the site or in an embed.

import AxeBuilder from "@axe-core/playwright";
import { expect, type FrameLocator, type Locator, type Page } from "@playwright/test";

type Scope = Page | Locator | FrameLocator;

/** The sentence under the picture: "32 lanes × 4 B = 128 B wanted; 8 sectors × …". */
export const arithmetic = (scope: Scope) => scope.locator(".arithmetic");

/** The engine's figures in a lesson's text. */
export const figures = (scope: Scope) => scope.locator(".prose .number");

export const editor = (scope: Scope) => scope.locator(".editor .cm-content");

export const button = (scope: Scope, name: string | RegExp) =>
  scope.getByRole("button", { name, exact: true });

/** Adds text at the top of the source. */
export async function typeOnTop(page: Page, text: string, scope: Scope = page): Promise<void> {
  await editor(scope).click();
  await page.keyboard.press("ControlOrMeta+Home");
  await page.keyboard.insertText(text);
}

export async function expectAccessible(page: Page): Promise<void> {
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.map(({ id, nodes }) => [id, nodes.map(({ html }) => html)])).toEqual([]);
}
