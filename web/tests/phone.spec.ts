// On a small screen, an answer is in sight of what caused it.

import { expect } from "@playwright/test";
import { bundled, button, enter, settled, test, visit } from "./support.ts";

test.use({ viewport: { width: 390, height: 720 } });

const WHOLLY = { ratio: 0.99 };

test("the rule is on the first screen", async ({ page }) => {
  await page.goto("./");
  await expect(page.getByRole("table", { name: "Chefina, moving first" })).toBeInViewport(WHOLLY);
  await expect(page.getByRole("tab", { name: "Tests" })).toBeInViewport(WHOLLY);
  await visit(page, bundled("cf1194d"));
  await expect(page.getByRole("table", { name: "The player to move" })).toBeInViewport(WHOLLY);
});

test("a map is in sight of its values and of a cell's explanation", async ({ page }) => {
  await visit(page, bundled("bachet"));
  await settled(page);
  const grid = page.locator(".grid");
  await grid.evaluate((element) => element.scrollIntoView({ block: "center" }));
  await expect(button(page, "Raise m")).toBeInViewport(WHOLLY);
  // Playwright's own click would scroll to where the control stands when nothing sticks.
  await button(page, "Raise m").dispatchEvent("click");
  await expect(grid.locator(".cell.P")).toHaveCount(160 / 4);
  await expect(grid).toBeInViewport(WHOLLY);
  await grid.click();
  await expect(page.locator(".why .line").first()).toBeInViewport(WHOLLY);
});

test("a hint and a refusal are in sight of their buttons", async ({ page }) => {
  await visit(page, bundled("nim"), "play");
  await enter(page, "Start from", "9 8 7");
  await expect(page.locator(".piles")).toContainText("x = 9");
  await button(page, "Hint").evaluate((element) => element.scrollIntoView({ block: "center" }));
  await button(page, "Hint").click();
  await expect(page.locator(".remark").getByText("Hint:")).toBeInViewport(WHOLLY);
  await enter(page, "Piles to leave", "1 1 1");
  await expect(page.locator(".remark").getByText("Not a move")).toBeInViewport(WHOLLY);
});
