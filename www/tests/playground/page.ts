// Opens the playground on a program, and names its parts.

import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { writeLink } from "../../src/links/fragment";
import type { State } from "../../src/state/state";
import { ROOT } from "../support/hosts";
import { editor } from "../support/reader";

export function repositoryFile(path: string): string {
  return readFileSync(`${ROOT}/tests/${path}`, "utf8");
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

export const picture = (page: Page) => page.locator(".figure canvas");
export const headline = (page: Page) => page.locator(".headline");

export function tab(page: Page, name: string): Promise<void> {
  return page.getByRole("tab", { name }).click();
}

/** An access's requests, transactions, ideal, bytes used and bytes moved. */
export function counters(page: Page, access: string) {
  return page.locator("table.lines tr", { hasText: access }).locator("td:not(.words):not(:empty)");
}

export async function retype(page: Page, source: string): Promise<void> {
  await editor(page).focus();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(source);
}
