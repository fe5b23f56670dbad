import { expect } from "@playwright/test";
import {
  bundled,
  button,
  card,
  choose,
  enter,
  SLOW_GAME,
  settled,
  test,
  visit,
  write,
} from "./support.ts";

test.use({ hasClock: true });

test("a long search shows progress, holds up nothing else, and can be stopped", async ({
  page,
}) => {
  await visit(page, SLOW_GAME, "grundy");
  await page.getByLabel("Time limit").selectOption("10 minutes");
  const rule = card(page, "Grundy values");
  await expect(rule.getByRole("progressbar")).toBeVisible();
  await expect(card(page, "The first values")).toContainText("0 0 1 2 0 1 2 3");
  await expect(rule).toContainText(/\d s/);
  const workers = page.workers().length;
  await button(rule, "Stop").click();
  await expect(rule).toContainText("Stopped.");
  await expect.poll(() => page.workers().length).toBe(workers - 1);
  await button(rule, "Try again").click();
  await expect(rule.getByRole("progressbar")).toBeVisible();
  // This answer could not come if the search before it went on.
  await write(page, bundled("kayles"));
  await expect(rule).toContainText("least period 12");
});

test("no frame shows a result beside another game's text", async ({ page }) => {
  await visit(page, "piles: n; both: n -= 1..2");
  await expect(card(page, "Who wins")).toContainText("n % 3");
  const seen = await page.evaluateHandle(() => {
    const pairs: [most: number, modulus: number][] = [];
    const look = (): void => {
      const most = document.querySelector(".cm-content")?.textContent?.match(/\.\.(\d+)/);
      // biome-ignore lint/performance/useDomNodeTextContent: only what is shown counts
      const modulus = document.querySelector<HTMLElement>("#view")?.innerText.match(/n % (\d+)/);
      if (most && modulus) pairs.push([Number(most[1]), Number(modulus[1])]);
      requestAnimationFrame(look);
    };
    look();
    return pairs;
  });
  for (const most of [3, 4, 5, 6]) {
    await write(page, "piles: n; both: n -= 1..9");
    await write(page, `piles: n; both: n -= 1..${most}`);
    await expect(card(page, "Who wins")).toContainText(`n % ${most + 1}`);
  }
  const pairs = await seen.jsonValue();
  expect(pairs.length).toBeGreaterThan(1);
  expect(pairs.filter(([most, modulus]) => modulus !== most + 1)).toEqual([]);
});

test("after Stop, the button that asked asks again", async ({ page }) => {
  await visit(page, SLOW_GAME, "solve");

  // No worker ever answers, so each question is still at work when it is stopped.
  await settled(page);
  await page.evaluate("Worker.prototype.postMessage = () => {}");
  const view = page.getByRole("tabpanel");
  for (const [tab, name] of [
    ["Solve", "Answer"],
    ["Check", "Check"],
    ["Explain", "Explain"],
    ["Export", "Write"],
    ["Tests", "Write"],
  ] as const) {
    await choose(page, tab);
    await button(view, name).click();
    await button(view, "Stop").click();
    await expect(view).toContainText("Stopped.");
    await button(view, name).click();
    await expect(view.getByRole("progressbar"), tab).toBeVisible();
  }
});

test("running out of time is undecided, and loses nothing", async ({ page }) => {
  await visit(page, SLOW_GAME, "explain");
  await page.getByLabel("Time limit").selectOption("1 second");
  await enter(page, "Position", "5000000");
  await expect(page.locator(".badge")).toContainText("Undecided");
  await expect(page.getByRole("tabpanel")).toContainText("“Time limit”");
  await expect(page.getByLabel("Position", { exact: true })).toHaveValue("5000000");
});

test("a library that cannot be fetched gets a message, and is tried again", async ({ page }) => {
  await page.route("**/*.wasm", (route) => route.fulfill({ status: 503 }), { times: 1 });
  await page.goto("./");
  await expect(page.getByRole("tabpanel")).toContainText("could not load its library");
  await button(page, "Try again").click();
  await expect(card(page, "Who wins").locator(".badge")).toContainText("Proved");
});
