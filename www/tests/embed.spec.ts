// <warp-lens> and the iframe, on a host page of another origin.

import { expect, type Page } from "@playwright/test";
import { test as base, html } from "./support/hosts";
import { example } from "./support/manual";
import { arithmetic, button, editor, expectAccessible, figures, typeOnTop } from "./support/reader";

const KERNEL = (stride: number) => `__global__ void fill(float* a) { a[threadIdx.x * ${stride}] = 1; }
int main() { float* a; cudaMalloc(&a, 4096); fill<<<1, 32>>>(a); }`;

const lens = (stride: number, attributes = "") =>
  `<warp-lens ${attributes}><script type="text/plain">${KERNEL(stride)}</script></warp-lens>`;

const test = base.extend<{
  host: (body: string, files?: Record<string, string>, head?: string) => Promise<void>;
}>({
  host: ({ page, site, serve, scratch }, use) =>
    use(async (body, files = {}, head = "") => {
      const script = `<script type="module" src="${site}warp-lens.js"></script>`;
      await page.goto(await serve(scratch({ "index.html": html(body, head + script), ...files })));
    }),
});

const schemeOf = (page: Page) => page.locator(".embed").first();

test("an element runs under a strict policy, follows an edit, and opens in the playground", async ({
  page,
  host,
  site,
}) => {
  const policy = `default-src 'none'; ${example("embedding.md", "Hosting a pinned version", site)}`;
  await host(lens(2), {}, `<meta http-equiv="Content-Security-Policy" content="${policy}">`);
  await expect(arithmetic(page)).toContainText("8 sectors");
  await expect(editor(page)).toContainText("fill<<<1, 32>>>(a)");
  await typeOnTop(page, "#define float short\n");
  await expect(arithmetic(page)).toContainText("4 sectors");
  await page.goto((await page.getByRole("link", { name: "Open in warplens" }).getAttribute("href")) ?? "");
  await expect(editor(page)).toContainText("#define float short");
  expect(page.url()).toContain(`${site}#v1=`);
});

test("attributes choose the source, the GPU, the parts and editing", async ({ page, host }) => {
  await host('<warp-lens src="fill.cu" gpu="GTX 260" compact readonly></warp-lens>', {
    "fill.cu": KERNEL(2),
  });
  await expect(arithmetic(page)).toContainText("2 transactions × 128 B");
  await expect(page.getByRole("tab", { name: "By line" })).toHaveCount(0);
  await typeOnTop(page, "// no\n");
  await expect(editor(page)).not.toContainText("// no");

  await page.locator("warp-lens").evaluate((element) => {
    element.setAttribute("parts", "picture");
    element.setAttribute("view", "generations");
  });
  await expect(page.getByRole("tab", { name: "Every GPU" })).toHaveAttribute("aria-selected", "true");
  await expect(editor(page)).toHaveCount(0);
});

test("the counters wait for a guess", async ({ page, host }) => {
  await host(lens(4, "guess"));
  await page.getByLabel(/How many sectors/).fill("4");
  await expect(page.getByText(/16 sectors|25%/)).toHaveCount(0);
  await button(page, "Check").click();
  await expect(page.getByText("Not 4: a[threadIdx.x * 4] takes 16 sectors.")).toBeVisible();
  await expect(arithmetic(page)).toContainText("16 sectors");
});

test("an author's lesson file plays, and its markup stays text", async ({ page, host }) => {
  const lesson = `${example("embedding.md", "Lesson files")}\n\n<img src=x> [a link](javascript:void)\n`;
  await host('<warp-lens lesson="strides.md"></warp-lens>', { "strides.md": lesson });
  await expect(figures(page)).toHaveText(["4", "16"]);
  await page.getByRole("slider", { name: "STRIDE" }).fill("1");
  await expect(figures(page)).toHaveText(["2", "8"]);
  await button(page, "Next").click();
  await expect(figures(page)).toHaveText(["16", "4"]);
  await expect(page.locator(".prose")).toContainText("<img src=x> a link");
  await expect(page.locator(".prose :is(img, a)")).toHaveCount(0);
});

test("an author's mistakes are named", async ({ page, host }) => {
  await host(
    '<warp-lens src="lost.cu"></warp-lens><warp-lens link="#v1=abc"></warp-lens><warp-lens view="x"></warp-lens>',
  );
  await expect(page.getByRole("alert")).toHaveText([/lost.cu.*404/, /cut off/, /view cannot be “x”/]);
});

test("it follows the host's theme, and shares neither styles nor keys with it", async ({ page, host }) => {
  const style =
    "<style>* { letter-spacing: 5px; } button { display: none; } .dark { color: #eee; background: #111; }</style>";
  await host(
    `${lens(2)}<p class="card">Host</p>`,
    {},
    `${style}<script>onkeydown = () => { document.title = "heard"; }</script>`,
  );
  await expect(arithmetic(page)).toHaveCSS("letter-spacing", "normal");
  await expect(page.getByText("Host")).toHaveCSS("border-radius", "0px");
  expect(await page.evaluate(() => document.styleSheets.length + document.adoptedStyleSheets.length)).toBe(1);
  await editor(page).press("ArrowRight");
  await expect(page).toHaveTitle("A tutorial");
  await expectAccessible(page);

  await expect(schemeOf(page)).toHaveCSS("color-scheme", "light");
  await page.evaluate(() => document.body.classList.add("dark"));
  await expect(schemeOf(page)).toHaveCSS("color-scheme", "dark");
});

test("twenty share one engine, start when seen, and are still when not", async ({ page, host }) => {
  const requested: string[] = [];
  page.on("request", (request) => requested.push(request.url()));
  const gap = '<p style="height: 3000px"></p>';
  await host(gap + Array.from({ length: 20 }, (_, index) => lens((index % 8) + 1, "compact")).join("") + gap);
  await page.waitForLoadState("networkidle");
  expect(requested.filter((url) => /mount|\.wasm$/.test(url))).toEqual([]);

  for (const [index, element] of (await page.locator("warp-lens").all()).entries()) {
    await element.scrollIntoViewIfNeeded();
    await expect(arithmetic(element)).toContainText(`${4 * ((index % 8) + 1)} sectors`);
  }
  expect(requested.filter((url) => url.endsWith(".wasm"))).toHaveLength(1);
  expect(page.workers().length).toBeLessThanOrEqual(2);

  const framesAsked = () =>
    page.evaluate(async () => {
      const original = requestAnimationFrame;
      let asked = 0;
      window.requestAnimationFrame = (callback) => ++asked && original(callback);
      await new Promise((resolve) => setTimeout(resolve, 300));
      window.requestAnimationFrame = original;
      return asked;
    });
  expect(await framesAsked()).toBeGreaterThan(0);
  await page.evaluate(() => scrollTo(0, 0));
  await expect.poll(framesAsked).toBe(0);
});

test("an iframe sizes itself, takes the host's theme, and keeps its URL", async ({ page, host, site }) => {
  const url = `${site}embed.html?compact#pattern=i*stride;stride=2`;
  await host(`<iframe title="A figure" src="${url}" width="100%" height="50" style="border: 0"></iframe>`);
  const frame = page.frameLocator("iframe");
  await expect(arithmetic(frame)).toContainText("8 sectors");
  await frame.getByRole("slider", { name: "stride" }).fill("8");
  await expect(arithmetic(frame)).toContainText("32 sectors");
  expect(page.frames()[1]?.url()).toBe(url);
  const hidden = () => frame.locator("body").evaluate((body) => Math.abs(body.clientHeight - innerHeight));
  await expect.poll(hidden).toBeLessThanOrEqual(1);

  await page.evaluate(() => document.body.style.setProperty("color", "white"));
  await expect(frame.locator(".embed")).toHaveCSS("color-scheme", "dark");
});

test("a message from anyone but the other side is ignored", async ({ page, host, site }) => {
  await host(
    `<iframe title="A figure" src="${site}embed.html#pattern=i"></iframe><iframe title="Another" src="other.html"></iframe>`,
    {
      "other.html": html(""),
    },
  );
  const [, figure, other] = page.frames();
  await expect(arithmetic(page.frameLocator("iframe >> nth=0"))).toContainText("4 sectors");
  await other?.evaluate(() => {
    parent.postMessage({ type: "warplens:height", height: 999 }, "*");
    parent.frames[0]?.postMessage({ type: "warplens:theme", theme: "dark" }, "*");
  });
  await page.waitForTimeout(300);
  expect(await figure?.evaluate(() => document.querySelector("warp-lens")?.getAttribute("theme"))).toBe(
    "light",
  );
  await expect(page.getByTitle("Another")).toHaveCSS("height", "150px");
});
