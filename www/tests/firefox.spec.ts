// A smoke test in the system's Firefox. Puppeteer drives it, because Playwright needs a build of its own.

import { expect } from "@playwright/test";
import { launch } from "puppeteer-core";
import { findBrowser } from "./support/browsers";
import { html, test } from "./support/hosts";

test("Firefox runs the first lesson, and an embed from another origin", async ({ site, serve, scratch }) => {
  const browser = await launch({ browser: "firefox", executablePath: findBrowser("firefox-esr", "firefox") });
  try {
    const page = await browser.newPage();
    const texts = (selector: string) =>
      page.$$eval(selector, (all) => all.map((one) => one.textContent).join(" "));

    await page.goto(site);
    await expect.poll(() => texts(".prose .number")).toBe("2 64 32 32");
    await page.waitForSelector(".figure canvas", { visible: true });
    await page.click(".turner .primary");
    await expect.poll(() => texts(".prose .number")).toBe("32 1,088 1,088");

    const embed = `<script type="module" src="${site}warp-lens.js"></script><warp-lens pattern="i*2"></warp-lens>`;
    await page.goto(await serve(scratch({ "index.html": html(embed) })));
    await expect.poll(() => texts("warp-lens >>> .arithmetic")).toContain("8 sectors");
  } finally {
    await browser.close();
  }
});
