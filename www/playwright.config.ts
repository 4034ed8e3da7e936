// Drives the built site in the system's Chromium; nothing here downloads a browser.
import { defineConfig } from "@playwright/test";
import { findBrowser } from "./tests/support/browsers";

const port = Number(process.env.PORT ?? 4173);
const chromium = process.env.CHROMIUM ?? findBrowser("chromium", "chromium-browser", "google-chrome");

export default defineConfig({
  testDir: "tests",
  testMatch: "*.spec.ts",
  workers: 1,
  timeout: 90_000,
  expect: { timeout: 20_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: {
    baseURL: `http://127.0.0.1:${port}/`,
    actionTimeout: 20_000,
    launchOptions: { executablePath: chromium, args: ["--disable-quic", "--disable-gpu"] },
  },
  webServer: { command: `npx vite preview --host 127.0.0.1 --port ${port} --strictPort`, port },
});
