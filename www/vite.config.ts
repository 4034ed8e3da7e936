// Builds the site into ../dist, with relative URLs so that any sub-path of any static host serves it.
import { realpathSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const path = (relative: string) => fileURLToPath(new URL(relative, import.meta.url));

export default defineConfig({
  base: "./",
  resolve: {
    alias: [
      { find: /^warplens$/, replacement: path("../pkg/warplens.js") },
      { find: /^warplens\//, replacement: path("../pkg/") },
    ],
  },
  server: { fs: { allow: [path("."), realpathSync(path("../pkg"))] } },
  build: { outDir: "../dist", emptyOutDir: true, target: "es2023" },
  test: { include: ["src/**/*.test.ts"] },
});
