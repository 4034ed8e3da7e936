// Builds the site into ../dist, with relative URLs so that any sub-path of any static host serves it.
// With `--mode package` it builds <warp-lens> alone, into the npm package beside the engine.
import { realpathSync } from "node:fs";
import { fileURLToPath } from "node:url";
import type { BuildEnvironmentOptions } from "vite";
import { defineConfig } from "vitest/config";

const path = (relative: string) => fileURLToPath(new URL(relative, import.meta.url));

const element = { "warp-lens": path("src/embed/element.ts") };

const site: BuildEnvironmentOptions = {
  outDir: "../dist",
  emptyOutDir: true,
  rolldownOptions: {
    input: { index: path("index.html"), embed: path("embed.html"), ...element },
    output: { entryFileNames: ({ name }) => (name in element ? "[name].js" : "assets/[name]-[hash].js") },
  },
};

// Without hashes, the element's copy of the wasm is the package's own file.
const unhashed = {
  entryFileNames: "[name].js",
  chunkFileNames: "chunks/[name].js",
  assetFileNames: "[name][extname]",
};

const npmPackage: BuildEnvironmentOptions = {
  outDir: "../pkg",
  emptyOutDir: false,
  copyPublicDir: false,
  modulePreload: false,
  rolldownOptions: { input: element, output: unhashed },
};

export default defineConfig(({ mode }) => ({
  base: "./",
  resolve: {
    alias: [
      { find: /^warplens$/, replacement: path("../pkg/warplens.js") },
      { find: /^warplens\//, replacement: path("../pkg/") },
    ],
  },
  server: { fs: { allow: [path("."), realpathSync(path("../pkg"))] } },
  // Other sites load warp-lens.js from this one, as they can from GitHub Pages.
  preview: { cors: true },
  build: {
    target: "es2023",
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1000,
    ...(mode === "package" ? npmPackage : site),
  },
  worker: mode === "package" ? { rolldownOptions: { output: unhashed } } : {},
  test: { include: ["src/**/*.test.ts"] },
}));
