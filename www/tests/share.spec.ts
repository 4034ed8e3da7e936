// Links, history, drafts and saved files.

import { readFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import { readLink, writeLink } from "../src/links/fragment";
import { test } from "./support/hosts";
import { arithmetic, button, editor, typeOnTop } from "./support/reader";

const SOURCE = `__global__ void copy(float* out, const float* in) { out[threadIdx.x] = in[threadIdx.x * 2]; }
int main() { float* a; cudaMalloc(&a, 4096); copy<<<1, 64>>>(a, a + 256); }`;
const PROGRAM = writeLink({ source: SOURCE, gpu: "h100" });

async function draftTitles(page: Page): Promise<string[]> {
  await button(page, "Your code").click();
  await expect(page.getByRole("heading", { name: "Drafts" })).toBeVisible();
  return page
    .locator(".draft a")
    .evaluateAll((links) => links.map((link) => link.firstChild?.textContent ?? ""));
}

test("a copied link brings back the source, the GPU and the selected request", async ({
  page,
  context,
  browser,
  baseURL,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto(PROGRAM);
  await typeOnTop(page, "// переворот\n");
  await page.getByRole("combobox", { name: /^GPU/ }).selectOption("g80");
  await page.locator(".chip", { hasText: "out[threadIdx.x]" }).click();
  await page.getByRole("spinbutton", { name: "Warp" }).fill("1");
  await button(page, "Share").click();
  await button(page, "Link").click();
  await expect(page.getByText("Copied.")).toBeVisible();
  const url = await page.evaluate(() => navigator.clipboard.readText());
  expect(url).toBe(page.url());
  expect(url).toContain(`${baseURL}#v1=`);

  const other = await browser.newPage();
  await other.goto(url);
  await expect(editor(other)).toContainText("// переворот");
  await expect(arithmetic(other)).toContainText("2 transactions × 64 B");
  await expect(other.getByRole("spinbutton", { name: "Warp" })).toHaveValue("1");
  await other.close();
});

test("back and forward return to each step and link as it was left", async ({ page }) => {
  await page.goto("");
  await button(page, "Next").click();
  await expect(page).toHaveURL(/#lesson=exercise-6;step=2$/);
  await typeOnTop(page, "// mine\n");
  await page.getByRole("link", { name: "Pattern lab" }).click();
  await expect(arithmetic(page)).toContainText("8 sectors");

  await page.goBack();
  await expect(page.getByRole("heading", { name: "Shared memory alone gains nothing" })).toBeVisible();
  await expect(editor(page)).toContainText("// mine");
  await page.goBack();
  await expect(editor(page)).toContainText("out[N - 1 - i]");
  await page.goForward();
  await expect(editor(page)).toContainText("// mine");
});

test("a draft outlives a reset, other links and their edits", async ({ page }) => {
  await page.goto("");
  await typeOnTop(page, "// first\n");
  await button(page, "Reset").click();
  await expect(editor(page)).not.toContainText("// first");
  await page.goto(PROGRAM);
  await expect(editor(page)).toContainText("copy");
  await typeOnTop(page, "// second\n");
  await expect.poll(() => readLink(page.url()).source).toContain("// second");
  await typeOnTop(page, "// and more\n");
  await page.goto("#lesson=strides");
  await page.reload();

  expect(await draftTitles(page)).toEqual(["copy", "reverse"]);
  await page.locator(".draft a").last().click();
  await expect(editor(page)).toContainText("// first");
});

test("a bad link says what is wrong, and stays in the address bar", async ({ page }) => {
  const cases: [string, RegExp][] = [
    [PROGRAM.slice(0, -20), /cut off or damaged/],
    [PROGRAM.replace("v1", "v2"), /newer version/],
    [writeLink({ source: " ".repeat(9 << 20) }), /limit of 8 MB/],
    ["#lesson=nothing", /no lesson called “nothing”/],
  ];
  for (const [fragment, message] of cases) {
    await page.goto(fragment);
    await expect(page.getByRole("alert")).toHaveText(message);
    expect(new URL(page.url()).hash).toBe(fragment);
  }
});

test("the picture and the table are saved, and the user's text in them stays text", async ({ page }) => {
  const source = SOURCE.replace("in[threadIdx.x * 2]", 'in[threadIdx.x * 2 /* <script>"&" */]');
  await page.goto(writeLink({ source, gpu: "h100", view: "journey" }));
  await expect(page.locator(".figure canvas")).toBeVisible();
  await button(page, "Share").click();
  const save = async (label: string) => {
    const [download] = await Promise.all([page.waitForEvent("download"), button(page, label).click()]);
    return readFileSync(await download.path());
  };

  const elements = await page.evaluate(
    (text) =>
      [...new DOMParser().parseFromString(text, "image/svg+xml").querySelectorAll("*")].map(
        ({ tagName }) => tagName,
      ),
    String(await save("Picture as SVG")),
  );
  expect(elements).toEqual(expect.arrayContaining(["svg", "text", "rect"]));
  expect(elements.filter((name) => ["script", "parsererror"].includes(name))).toEqual([]);
  expect((await save("Picture as PNG")).subarray(1, 4).toString()).toBe("PNG");
  expect(String(await save("Table as CSV"))).toMatch(
    /,global,load,"in\[threadIdx.x \* 2 .*""&"".*\]",2,16,8,256,512\r\n/,
  );
  expect(JSON.parse(String(await save("Report as JSON"))).launches[0].kernel).toBe("copy");
});
