import { expect, type Page } from "@playwright/test";
import axe from "axe-core";
import { bundled, button, card, editor, enter, settled, test, visit, write } from "./support.ts";

async function expectUsable(page: Page): Promise<void> {
  // A note that is still fading in has no contrast to measure.
  await page.evaluate(() => {
    const style = document.head.appendChild(document.createElement("style"));
    style.textContent = "* { animation: none !important }";
  });
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>(
    "axe.run({rules: {'target-size': {enabled: true}}})",
  );
  const faults = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  expect(faults).toEqual([]);
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  expect(overflow).toBeLessThanOrEqual(0);
}

for (const [colorScheme, width, tag] of [
  ["light", 1440, []],
  ["dark", 320, "@chromium"],
] as ["light" | "dark", number, string | string[]][]) {
  test.describe(`${colorScheme}, ${width} wide`, { tag }, () => {
    test.use({ colorScheme, viewport: { width, height: 800 } });

    test("every view passes axe and fits the screen", async ({ page }) => {
      await visit(page, bundled("hdu1846"));
      await page.getByText("How to write a game").click();
      for (const tab of await page.getByRole("tab").all()) {
        await tab.click();
        await settled(page);
        await expectUsable(page);
      }
    });

    test("so do the gallery, a map, a refutation, an automaton and an error", async ({ page }) => {
      await visit(page, bundled("oneortwo"));
      await enter(page, "Go to", "1e40 1e40");
      await expect(page.locator(".why")).toContainText("wins from");
      await expectUsable(page);
      await page.getByRole("tab", { name: "Check" }).click();
      await enter(page, "Claim", "x > y");
      await expect(page.locator(".badge")).toContainText("Refuted");
      await expectUsable(page);
      await button(page, "Gallery").click();
      await expect(button(page, "Close")).toBeVisible();
      await page.getByRole("button", { name: /^Kayles/ }).waitFor();
      await expectUsable(page);
      await page.keyboard.press("Escape");
      await visit(page, bundled("fibonacci-nim"));
      await page.getByText("The table of its steps").click();
      await settled(page);
      await expectUsable(page);
      await write(page, "piles: x; boht: x -= 1");
      await expect(page.locator(".badge")).toContainText("Error");
      await expectUsable(page);
    });
  });
}

test("the keyboard alone leaves the editor, changes the view and asks a question", async ({
  page,
}) => {
  await page.goto("./");
  await settled(page);
  await editor(page).focus();
  for (const _ of ["Who starts", "Time limit", "the tabs"]) await page.keyboard.press("Tab");
  await expect(page.getByRole("tab", { name: "Rule" })).toBeFocused();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  await expect(card(page, "Explain a position")).toBeVisible();
  await page.keyboard.press("Tab");
  await page.keyboard.type("5 4");
  await page.keyboard.press("Enter");
  await expect(page.locator("[aria-live=polite] .words")).toContainText("Chefina wins from (5, 4)");
});
