import { execFileSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const PORT = process.env.PORT ?? "4817";
/** Not the root, since the page must work from any path. */
const PATH = "/some/path/";

const chromium =
  process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();

export default defineConfig({
  forbidOnly: true,
  fullyParallel: true,
  workers: 2,
  reporter: "list",
  // These only catch a hang, so they leave room for a busy machine.
  timeout: 300_000,
  expect: { timeout: 60_000 },
  use: {
    baseURL: `http://localhost:${PORT}${PATH}`,
    viewport: { width: 1440, height: 900 },
    actionTimeout: 60_000,
    launchOptions: { executablePath: chromium },
  },
  webServer: {
    command: `vite preview --port ${PORT} --strictPort --base ${PATH}`,
    port: Number(PORT),
  },
  projects: [
    { name: "tests", testDir: "tests" },
    { name: "bench", testDir: "bench", timeout: 0 },
  ],
});
