// Opens the playground on a program, and names its parts.

import { readFileSync } from "node:fs";
import { test as base, expect, type Page } from "@playwright/test";
import { writeLink } from "../../src/links/fragment";
import type { State } from "../../src/state/state";

/** A test also fails on an uncaught error, a breach of the security policy, or a request to another origin. */
export const test = base.extend({
  page: async ({ page, baseURL }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on(
      "console",
      (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()),
    );
    page.on("request", (request) => !request.url().startsWith(baseURL ?? "") && faults.push(request.url()));
    await use(page);
    expect(faults).toEqual([]);
  },
});

export function repositoryFile(path: string): string {
  return readFileSync(new URL(`../../../tests/${path}`, import.meta.url), "utf8");
}

/** Its backward store is on line 12, and it runs 512 warps. */
export const REVERSE = repositoryFile("hardware/programs/lessons/reverse_global.cu");

/** A program whose kernel holds some statements from line 3 on, with `i` as the thread's index. */
export function program(statements: string, launch = "4, 64"): string {
  return `__global__ void kernel(const float* in, float* out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    ${statements}
}
int main() {
    float *in, *out;
    cudaMalloc(&in, 1 << 30);
    cudaMalloc(&out, 1 << 30);
    cudaMemset(in, 0, 1 << 30);
    kernel<<<${launch}>>>(in, out);
}
`;
}

export async function open(page: Page, state: Partial<State> & { source: string }): Promise<void> {
  await page.goto(`./${writeLink({ gpu: "h100", ...state })}`);
}

export const editor = (page: Page) => page.getByRole("textbox", { name: "CUDA source" });
export const picture = (page: Page) => page.locator(".figure canvas");
export const headline = (page: Page) => page.locator(".headline");
export const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });

export function tab(page: Page, name: string): Promise<void> {
  return page.getByRole("tab", { name }).click();
}

/** An access's requests, transactions, ideal, bytes used and bytes moved. */
export function figures(page: Page, access: string) {
  return page.locator("table.lines tr", { hasText: access }).locator("td:not(.words):not(:empty)");
}

export async function retype(page: Page, source: string): Promise<void> {
  await editor(page).focus();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(source);
}
