import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";

import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
import { test as base, expect, type Locator, type Page } from "@playwright/test";

export const ROOT: string = join(import.meta.dirname, "../..");
export const PROGRAM: string = join(ROOT, "target/debug/oneortwo");
export const GAMES: string[] = readdirSync(join(ROOT, "games")).map((file) =>
  file.replace(".game", ""),
);

/** No finder settles it, and its table takes as long as it is given. */
export const SLOW_GAME = "piles: a[n]\noctal: 0.6";

/** Any test fails if the page throws, breaks its security policy or asks for anything from elsewhere. */
export const test = base.extend<{ hasClock: boolean }>({
  hasClock: [false, { option: true }],
  // The copy that it keeps would be served with its clock running.
  serviceWorkers: "block",
  page: async ({ page, baseURL, hasClock }, use) => {
    // With the workers' clocks stopped, a busy machine changes no result.
    let [hasWorker, hasStopped] = [false, false];
    page.on("worker", () => {
      hasWorker = true;
    });
    if (!hasClock) {
      await page.context().route("**/assets/worker-*.js", (route) => {
        hasStopped = true;
        const script = readFileSync(join(ROOT, "web/dist/assets", basename(route.request().url())));
        return route.fulfill({
          contentType: "text/javascript",
          body: `performance.now = () => 0;\n${script}`,
        });
      });
    }
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) faults.push(message.text());
    });
    page.context().on("request", (request) => {
      const url = request.url();
      if (!url.startsWith("blob:") && !url.startsWith(String(baseURL))) faults.push(url);
    });
    await use(page);
    expect(faults).toEqual([]);
    if (hasWorker) expect(hasStopped, "whether the clocks were stopped").toBe(!hasClock);
  },
});

export function bundled(name: string): string {
  return readFileSync(join(ROOT, "games", `${name}.game`), "utf8");
}

/** What the command line prints. */
export function command(args: string[], input = ""): Buffer {
  const options = { input, maxBuffer: 1 << 28, env: { ...process.env, ONEORTWO_CLOCK: "off" } };
  const ran = spawnSync(PROGRAM, args, options);
  if (ran.error) throw ran.error;
  if (ran.stdout.length === 0) throw new Error(`${args.join(" ")}: ${ran.stderr}`);
  return ran.stdout;
}

export function packed(json: string): string {
  return `#game=${gzipSync(json).toString("base64url")}`;
}

/** Written without the page's code, so that links which people hold go on working. */
export function link(text: string, view = "rule"): string {
  return packed(JSON.stringify({ text, values: [], first: "left", view }));
}

export async function visit(page: Page, text: string, view = "rule"): Promise<void> {
  await page.goto("about:blank");
  await page.goto(`./${link(text, view)}`);
}

/** A link with the least time limit, for a game whose search would take all that there is. */
export function hurried(text: string, view = "rule"): string {
  return packed(JSON.stringify({ format: 2, text, view, seconds: 1 }));
}

export function card(page: Page, title: string): Locator {
  return page.getByRole("region", { name: new RegExp(`^${title}`) }).first();
}

export function editor(page: Page): Locator {
  return page.getByRole("textbox", { name: "The game's text" });
}

export function cases(page: Page): Locator {
  return page.getByRole("textbox", { name: "Cases", exact: true });
}

/** Pastes where the cursor is, as the browser would. */
export async function paste(box: Locator, text: string): Promise<void> {
  await box.page().evaluate((own) => navigator.clipboard.writeText(own), text);
  await box.press("ControlOrMeta+v");
}

/** Replaces the game's text, or that of another box. `fill` selects behind the editor's back, which an update can undo. */
export async function write(page: Page, text: string, box = editor(page)): Promise<void> {
  await box.press("ControlOrMeta+a");
  await paste(box, text);
}

export function field(page: Page, label: string): Locator {
  return page.getByRole("textbox", { name: label, exact: true });
}

export function choose(page: Page, name: string): Promise<void> {
  return page.getByRole("tab", { name }).click();
}

export async function pick(page: Page, title: string): Promise<void> {
  await button(page, "Gallery").click();
  await page.getByRole("dialog").getByText(title, { exact: true }).first().click();
}

/** The rule's own reports, which are a click away. */
export async function copiedRule(page: Page, label: string): Promise<string> {
  const rule = card(page, "Who wins");
  await rule.getByText("As code").click();
  return copied(button(rule, label));
}

export function button(within: Page | Locator, name: string): Locator {
  return within.getByRole("button", { name, exact: true });
}

/** Types into a field and sends its form. */
export async function enter(page: Page, label: string, text: string): Promise<void> {
  await field(page, label).fill(text);
  await field(page, label).press("Enter");
}

export async function settled(page: Page): Promise<void> {
  await expect(page.getByRole("tabpanel").getByRole("heading").first()).toBeVisible();
  await expect(page.locator("[data-state=working], #view.outdated")).toHaveCount(0);
}

export async function copied(control: Locator): Promise<string> {
  const page = control.page();
  await page.evaluate(() => navigator.clipboard.writeText(""));
  await control.click();
  let text = "";
  // Firefox refuses a read that the page's write overtakes, so a refusal is tried again too.
  await expect(async () => {
    text = await page.evaluate(() => navigator.clipboard.readText());
    expect(text).not.toBe("");
  }).toPass({ timeout: 60_000 });
  return text;
}

/** The file that `control` hands to the browser. Firefox does not tell its driver of downloads, so it is caught on its way. */
export async function downloaded(control: Locator): Promise<Buffer> {
  const caught = await control.page().evaluateHandle(() => {
    const { click } = HTMLAnchorElement.prototype;
    const { createObjectURL } = URL;
    const blobs = new Map<string, Blob>();
    URL.createObjectURL = (blob: Blob): string => {
      const address = createObjectURL(blob);
      blobs.set(address, blob);
      return address;
    };
    const address = new Promise((resolve) => {
      HTMLAnchorElement.prototype.click = function (): void {
        HTMLAnchorElement.prototype.click = click;
        URL.createObjectURL = createObjectURL;
        const reader = new FileReader();
        reader.onload = (): void => resolve(reader.result);
        reader.readAsDataURL(blobs.get(this.href) as Blob);
      };
    });
    return { address };
  });
  await control.click();
  const address = String(await caught.evaluate((own) => own.address));
  return Buffer.from(address.slice(address.indexOf(",") + 1), "base64");
}

/** The size of the built page, with each file gzipped as a host would. */
export function gzippedBytes(): number {
  const entries = readdirSync(join(ROOT, "web/dist"), { recursive: true, withFileTypes: true });
  return entries
    .filter((entry) => entry.isFile())
    .map((entry) => gzipSync(readFileSync(join(entry.parentPath, entry.name))).length)
    .reduce((sum, size) => sum + size);
}
