import { execFileSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const PORT = process.env.PORT ?? "4817";
/** Not the root, since the page must work from any path. */
const PATH = "/some/path/";

function program(variable: string, name: string): string {
  return process.env[variable] ?? execFileSync("which", [name], { encoding: "utf8" }).trim();
}

const chromium = {
  permissions: ["clipboard-read", "clipboard-write"],
  launchOptions: { executablePath: program("CHROMIUM", "chromium") },
};

// Firefox as it is released, driven by WebDriver BiDi.
const firefox = {
  browserName: "firefox" as const,
  channel: "moz-firefox",
  launchOptions: {
    executablePath: program("FIREFOX", "firefox-esr"),
    firefoxUserPrefs: { "dom.events.testing.asyncClipboard": true },
  },
};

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
  },
  webServer: {
    command: `vite preview --port ${PORT} --strictPort --base ${PATH}`,
    port: Number(PORT),
  },
  projects: [
    { name: "chromium", testDir: "tests", use: chromium },
    // The tag marks what needs Chromium's own protocol, or would only repeat a long search.
    // Firefox's driver is experimental, so a test gets a second try there, and is then listed as flaky. In Chromium it gets none.
    { name: "firefox", testDir: "tests", use: firefox, grepInvert: /@chromium/, retries: 1 },
    { name: "bench", testDir: "bench", use: chromium, timeout: 0 },
  ],
});
