// A smoke test in the system's Firefox, which Playwright drives over WebDriver BiDi.

import { expect, firefox } from "@playwright/test";
import { findBrowser } from "./support/browsers";
import { html, test } from "./support/hosts";
import { arithmetic, button, figures } from "./support/reader";

test("Firefox runs the first lesson, and an embed from another origin", async ({ site, serve, scratch }) => {
  const executablePath = findBrowser("firefox-esr", "firefox");
  const browser = await firefox.launch({ channel: "moz-firefox", executablePath, args: [] });
  try {
    const page = await browser.newPage();
    await page.goto(site);
    await expect(figures(page)).toHaveText(["1", "64", "16", "32"]);
    await expect(page.locator(".figure canvas")).toBeVisible();
    await button(page, "Next").click();
    await expect(figures(page)).toHaveText(["16", "1,088", "1,088"]);

    const embed = `<script type="module" src="${site}warp-lens.js"></script><warp-lens pattern="i*2"></warp-lens>`;
    await page.goto(await serve(scratch({ "index.html": html(embed) })));
    await expect(arithmetic(page)).toContainText("8 sectors");
  } finally {
    await browser.close();
  }
});
