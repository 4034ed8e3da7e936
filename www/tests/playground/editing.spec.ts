// The editor, the table and the GPU picker, as a reader uses them.

import { expect } from "@playwright/test";
import { test } from "../support/hosts";
import { button, editor } from "../support/reader";
import { counters, headline, open, picture, program, REVERSE, repositoryFile, retype, tab } from "./page";

test("the counters and the picture follow an edit", async ({ page }) => {
  await open(page, { source: program("out[i] = in[i];") });
  await expect(counters(page, "in[i]")).toHaveText(["8", "32", "32", "1,024", "1,024"]);
  await expect(headline(page)).toHaveText("Every access is ideal on H100.");

  await retype(page, program("out[i] = in[8 * i];"));
  await expect(counters(page, "in[8 * i]")).toHaveText(["8", "256", "32", "1,024", "8,192"]);
  await expect(picture(page)).toHaveAccessibleName(/32 B apart.*32 sectors/);
  await expect(page.locator(".access.bad")).toHaveText("in[8 * i]");
});

test("a syntax error shows in place, and the last figures stay, marked as old", async ({ page }) => {
  await open(page, { source: program("out[i] = in[i];") });
  await expect(picture(page)).toBeVisible();
  await retype(page, program("out[i] = in[i] +;"));
  await expect(page.locator(".messages .error")).toContainText("Line 3");
  await expect(page.locator(".cm-lintRange-error, .cm-lintPoint-error")).toHaveCount(1);
  await expect(page.locator(".verdict")).toContainText("from the last program that ran");
  await expect(counters(page, "in[i]").first()).toHaveText("8");

  await page.keyboard.press("ControlOrMeta+z");
  await expect(headline(page)).toHaveText("Every access is ideal on H100.");
});

test("two accesses on a line are told apart, and a click plays one", async ({ page }) => {
  await open(page, { source: program("out[i] = in[i] + in[4096 + 2 * i];").replaceAll("\n", "\r\n") });
  await expect(counters(page, "together").nth(1)).toHaveText("96");
  await expect(counters(page, "in[4096 + 2 * i]").nth(1)).toHaveText("64");
  await page.locator(".access", { hasText: /^in\[i\]$/ }).click();
  await expect(page.locator(".chip[aria-pressed=true]")).toContainText("in[i]");
  await expect(picture(page)).toHaveAccessibleName(/It takes 4 sectors/);
});

test("another GPU gives another verdict, and cards are found by name", async ({ page }) => {
  await open(page, { source: REVERSE });
  await expect(page.locator(".dissent")).toContainText("16× the ideal on G80");
  await button(page, "G80").click();
  await expect(counters(page, "out[n - 1 - i]")).toHaveText(["512", "16,384", "1,024", "65,536", "524,288"]);

  const search = page.getByLabel("Find a card by name");
  await search.fill("GTX 260");
  await search.press("Enter");
  await expect(headline(page)).toHaveText("Every access is ideal on GTX 260.");
  await search.fill("Voodoo 2");
  await search.press("Enter");
  await expect(page.getByRole("alert")).toContainText("No card is called “Voodoo 2”");
});

test("Fermi's cache mode changes the size of a load", async ({ page }) => {
  await open(page, { source: program("out[i] = in[i];"), gpu: "fermi" });
  await expect(counters(page, "in[i]").nth(1)).toHaveText("8");
  await page.getByLabel("Cache mode").selectOption("cg");
  await expect(counters(page, "in[i]").nth(1)).toHaveText("32");
});

test("a removed load is struck out, and is counted as written on request", async ({ page }) => {
  await open(page, { source: program("float unused = in[3 * i];\n    out[i] = 1;") });
  await expect(page.locator(".access.removed")).toHaveText("in[3 * i]");
  await page.getByLabel("Count accesses").selectOption("written");
  await expect(counters(page, "in[3 * i]").nth(1)).toHaveText("96");
});

test("a checked fix is shown as a diff, applied and undone", async ({ page }) => {
  await open(page, { source: REVERSE, gpu: "g80" });
  await button(page, "See the fix").click();
  await expect(page.locator(".fix .cm-changedLine", { hasText: "__shared__" })).toBeVisible();
  await expect(page.locator(".fix tr", { hasText: "Global transactions" })).toContainText("17,4082,048");
  await button(page, "Apply the fix").click();
  await expect(headline(page)).toHaveText("Every access is ideal on G80.");
  await button(page, "Undo").click();
  await expect(headline(page)).toContainText("out[n - 1 - i] takes 16× the ideal");
});

test("after a fix, the picture stays on the access that was mended", async ({ page }) => {
  const body = "int x = threadIdx.x, y = threadIdx.y;\n    out[x * 32 + y] = in[y];";
  await open(page, { source: program(body, "1, dim3(32, 32)"), panel: "findings" });
  await button(page, "Apply the fix").click();
  await expect(headline(page)).toHaveText("Every access is ideal on H100.");
  await expect(page.locator(".chip[aria-pressed=true]")).toContainText("store");
});

test("a bare kernel's guesses can be replaced, and a repair undone", async ({ page }) => {
  await open(page, { source: repositoryFile("pastes/float_indexed_gather.txt") });
  await expect(page.locator(".extremes")).toContainText("Best case");
  const block = page.locator(".inputs").getByLabel(/^block/i);
  await block.fill("64");
  await block.press("Enter");
  await expect(page.locator(".launch-title")).toContainText(", 64>>>");
  await page.locator(".messages").getByRole("button", { name: "Undo" }).click();
  await expect(page.locator(".messages .error").first()).toBeVisible();
});

test("files open with their headers, and main gets its arguments", async ({ page }) => {
  await open(page, { source: program("out[i] = in[i];") });
  const main =
    '#include <cstdio>\n#include "greet.h"\nint main(int argc, char** argv) { printf(GREETING, argv[argc - 1]); }';
  await page.locator("input[type=file]").setInputFiles([
    { name: "greet.h", mimeType: "text/plain", buffer: Buffer.from('#define GREETING "hello %s"') },
    { name: "main.cu", mimeType: "text/plain", buffer: Buffer.from(`\ufeff${main}`, "utf16le") },
  ]);
  await expect(editor(page)).toContainText("GREETING");
  await page.locator(".inputs summary").click();
  await page.getByLabel("Arguments").fill('one "wide world"');
  await tab(page, "Output");
  await expect(page.getByLabel("Standard output")).toHaveText("hello wide world");
});

test("a dropped file opens, and a binary one is refused with the text kept", async ({ page }) => {
  await open(page, { source: REVERSE });
  async function drop(name: string, text: string): Promise<void> {
    const dataTransfer = await page.evaluateHandle(
      (file) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([file.text], file.name));
        return transfer;
      },
      { name, text },
    );
    await page.locator(".verdict").dispatchEvent("drop", { dataTransfer });
  }
  await drop("a.out", "\0");
  await expect(page.getByRole("alert")).toContainText("a.out is not a text file");
  await drop("copy.cu", program("out[i] = in[3 * i];"));
  await expect(headline(page)).toContainText("in[3 * i] takes 3× the ideal");
  await button(page, "Undo").click();
  await expect(editor(page)).toContainText("out[n - 1 - i]");
});

test("markup in source, names and output stays text", async ({ page }) => {
  const markup = "<img src=x onerror=alert(1)>";
  const source = `#include <cstdio>\n${program(`out[i] = in[sizeof("${markup}") * i];`).replace("kernel<<<", `puts("${markup}"); kernel<<<`)}`;
  await open(page, { source, fileName: markup, headers: { [markup]: "" }, panel: "output" });
  await expect(page.getByLabel("Standard output")).toHaveText(markup);
  await expect(page.locator(".chips")).toContainText(markup);
  await expect(page.locator(".file-name")).toHaveText(markup);
  await expect(page.locator(".playground img[src=x]")).toHaveCount(0);
});
