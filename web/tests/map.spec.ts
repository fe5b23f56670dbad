import { expect, type Locator, type Page } from "@playwright/test";
import { bundled, button, card, command, downloaded, enter, test, visit } from "./support.ts";

/** Rows count from the top. */
function cell(page: Page, column: number, row: number): Locator {
  return page.locator(".grid .cell").nth(row * 16 + column);
}

async function point(at: Locator): Promise<void> {
  const box = await at.boundingBox();
  if (!box) throw new Error("the cell is not drawn");
  await at.page().mouse.move(box.x + box.width / 2, box.y + box.height / 2);
}

test("a cell is asked about by a click or by the arrow keys", async ({ page }) => {
  await page.goto("./");
  await expect(cell(page, 5, 13)).toHaveText("L");
  await point(cell(page, 5, 13));
  await page.mouse.down();
  await page.mouse.up();
  await expect(page.locator(".caption")).toHaveText("Chef wins from (5, 2) with Chef to move.");
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("ArrowUp");
  await expect(card(page, "Map").locator(".words")).toContainText("Chefina wins from (5, 4)");
});

test("it moves by dragging and by buttons, and stops at zero", async ({ page }) => {
  await page.goto("./");
  const map = card(page, "Map");
  await expect(map).toContainText("x from 0 to 15");
  await point(cell(page, 8, 8));
  await page.mouse.down();
  await point(cell(page, 5, 10));
  await page.mouse.up();
  await expect(map).toContainText("x from 3 to 18, y from 2 to 17");
  await button(page, "Move left").click();
  await button(page, "Zoom out").click();
  await expect(map).toContainText("x from 0 to 23, y from 2 to 25");
});

test("it goes to piles of any size exactly, and through slices", async ({ page }) => {
  const large = 10n ** 30n;
  await visit(page, bundled("nim"));
  await enter(page, "Go to", `1e30 ${large + 1n} 1`);
  const map = card(page, "Map");
  await expect(map).toContainText(`x from ${large - 8n} to ${large + 7n}`);
  await expect(map.locator(".words")).toContainText(`Right wins from (${large}, ${large + 1n}, 1)`);
  await expect(cell(page, 8, 7)).toHaveText("P");
  await button(page, "Raise z").click();
  await expect(cell(page, 8, 7)).toHaveText("N");
  await enter(page, "Go to", "1 1 2**5000");
  await expect(map).toContainText("reaches piles of 1000 digits");
});

test("one pile wraps into rows of any length, and illegal positions are blank", async ({
  page,
}) => {
  await visit(page, "piles: n; where: n != 17; both: n -= 1");
  await expect(cell(page, 1, 1)).toHaveText("");
  await expect(card(page, "Map")).toContainText("not a legal position");
  await button(page, "Shorter rows").click();
  await expect(page.locator(".grid .cell")).toHaveCount(150);
});

test("a whole map is counted and downloaded", async ({ page }) => {
  await page.goto("./");
  await page.getByText("A larger map").click();
  await enter(page, "Piles below", "36");
  const png = await downloaded(button(page, "Download map.png"));
  expect(png.toString("latin1", 1, 4)).toBe("PNG");
  const { counts } = JSON.parse(String(command(["map", "--size", "36", "--json"])));
  await expect(card(page, "Map")).toContainText(`the player to move loses (${counts.P})`);
});
