// Static hosts on loopback, each an origin of its own, and scratch folders for what they serve.

import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { dirname, extname, join } from "node:path";
import { test as base, expect } from "@playwright/test";

export const ROOT = join(import.meta.dirname, "../../..");

const TYPES: Record<string, string> = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

interface Fixtures {
  /** Serves a folder under a path, and gives its URL. */
  serve: (folder: string, path?: string) => Promise<string>;
  /** Writes files into a new folder. */
  scratch: (files: Record<string, string>) => string;
  /** The URL of dist/, under a sub-path of another host. */
  site: string;
  /** Fails a test in which the page throws, or breaks its content security policy. */
  faults: string[];
}

export const test = base.extend<Fixtures>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  serve: async ({}, use) => {
    const servers: ReturnType<typeof createServer>[] = [];
    await use(async (folder, path = "/") => {
      const server = staticServer(folder, path).listen(0, "127.0.0.1");
      servers.push(server);
      await once(server, "listening");
      return `http://127.0.0.1:${(server.address() as AddressInfo).port}${path}`;
    });
    for (const server of servers) server.close().closeAllConnections();
  },
  // biome-ignore lint/correctness/noEmptyPattern: as above
  scratch: async ({}, use) => {
    const parent = mkdtempSync(join(tmpdir(), "warplens-"));
    await use((files) => {
      const folder = mkdtempSync(join(parent, "site-"));
      for (const [name, text] of Object.entries(files)) {
        mkdirSync(dirname(join(folder, name)), { recursive: true });
        writeFileSync(join(folder, name), text);
      }
      return folder;
    });
    rmSync(parent, { recursive: true });
  },
  site: async ({ serve }, use) => use(await serve(join(ROOT, "dist"), "/tools/warplens/")),
  faults: [
    async ({ page }, use) => {
      const faults: string[] = [];
      page.on("pageerror", (error) => faults.push(error.message));
      page.on(
        "console",
        (message) => /Content Security Policy/i.test(message.text()) && faults.push(message.text()),
      );
      await use(faults);
      expect(faults).toEqual([]);
    },
    { auto: true },
  ],
});

function staticServer(folder: string, path: string) {
  return createServer((request, response) => {
    const name = new URL(request.url ?? "", "http://host").pathname.replace(/\/$/, "/index.html");
    try {
      if (!name.startsWith(path)) throw new Error("outside the site");
      const body = readFileSync(join(folder, name.slice(path.length)));
      const type = TYPES[extname(name)] ?? "text/plain";
      response.writeHead(200, { "content-type": type, "access-control-allow-origin": "*" }).end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
}

export function html(body: string, head = ""): string {
  return `<!doctype html><html lang="en"><meta charset="utf-8"><title>A tutorial</title>${head}<main><h1>A tutorial</h1>${body}</main>`;
}
