import { expect, type Locator, type Page } from "@playwright/test";
import {
  bundled,
  button,
  card,
  command,
  downloaded,
  enter,
  field,
  hurried,
  settled,
  test,
  visit,
} from "./support.ts";

/** Rows count from the top. */
function cell(page: Page, column: number, row: number): Locator {
  return page.locator(".grid .cell").nth(row * 16 + column);
}

async function boxOf(at: Locator): Promise<Record<"x" | "y" | "width" | "height", number>> {
  const box = await at.boundingBox();
  if (!box) throw new Error("it is not drawn");
  return box;
}

async function point(at: Locator): Promise<void> {
  const box = await boxOf(at);
  await at.page().mouse.move(box.x + box.width / 2, box.y + box.height / 2);
}

test("a cell is asked about by a click or by the arrow keys", async ({ page }) => {
  await page.goto("./");
  await expect(cell(page, 5, 13)).toHaveText("L");
  await point(cell(page, 5, 13));
  await page.mouse.down();
  await page.mouse.up();
  await expect(page.locator(".why")).toContainText("Chef wins from (5, 2) with Chef to move.");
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

test("a click that slips into the next cell still selects", async ({ page }) => {
  await page.goto("./");
  await expect(cell(page, 5, 13)).toHaveText("L");
  const { x, y, width } = await boxOf(cell(page, 5, 13).locator("rect"));
  await page.mouse.move(Math.floor(x + width) - 2, y + 8);
  await page.mouse.down();
  await page.mouse.move(Math.floor(x + width) + 2, y + 8);
  await page.mouse.up();
  await expect(page.locator(".why")).toContainText("wins from (5, 2)");
  await expect(card(page, "Map")).toContainText("x from 0 to 15");
});

test("zoom keeps the chosen cell in view", async ({ page }) => {
  await page.goto("./");
  await enter(page, "Go to", "15 14");
  await expect(page.locator(".why")).toContainText("(15, 14)");
  await button(page, "Zoom in").click();
  await button(page, "Zoom in").click();
  await expect(page.locator(".grid .cell")).toHaveCount(64);
  await expect(page.locator(".grid .ring")).toHaveCount(1);
});

test("the selection follows the slice, whose box reads a power whole", async ({ page }) => {
  await visit(page, bundled("nim"));
  await enter(page, "Go to", "1 2 2");
  const why = page.locator(".why");
  await expect(why).toContainText("Left wins from (1, 2, 2)");
  await button(page, "Raise z").click();
  await expect(why).toContainText("Right wins from (1, 2, 3)");
  await expect(page.locator(".grid .ring")).toHaveCount(1);
  await field(page, "z").clear();
  await field(page, "z").pressSequentially("1e");
  await expect(page.getByRole("alert")).toContainText("The map stays at z = 1");
  await field(page, "z").press("3");
  await expect(why).toContainText("from (1, 2, 1000)");
  await expect(field(page, "z")).toHaveValue("1e3");
  await button(page, "Raise z").click();
  await expect(field(page, "z")).toHaveValue("1001");
});

test("“Go to” takes a position as the page writes it, with its parameters", async ({ page }) => {
  await page.goto("./");
  const why = page.locator(".why");
  await enter(page, "Go to", "x = 1, y = 0");
  await expect(why).toContainText("from (1, 0)");
  await enter(page, "Go to", "(10^18, 2**200 + 1)");
  await expect(why).toContainText(`from (${10n ** 18n}, ${2n ** 200n + 1n})`);
  await visit(page, bundled("cf1194d"));
  await enter(page, "Go to", "n = 6, k = 6.");
  await expect(card(page, "Map for k = 6").locator(".why")).toContainText("Alice wins from");
  await expect(field(page, "k")).toHaveValue("6");
});

test("a counterexample is marked on the map of its own parameters", async ({ page }) => {
  await visit(page, bundled("oneortwo"), "check");
  await page.getByLabel("Only where").fill("y > 40");
  await enter(page, "Claim", "x > y");
  await expect(page.getByRole("tabpanel")).toContainText("Refuted at x = 41, y = 41");
  await expect(cell(page, 8, 7)).toHaveText("N");
  await point(page.locator(".grid .mistake"));
  await page.mouse.down();
  await page.mouse.up();
  await expect(page.locator(".why")).toContainText("from (41, 41)");
  await visit(page, bundled("cf1194d"), "check");
  await enter(page, "Claim", "n % 3 != 0 or k == 3 and n % 4 != 0");
  const refutation = await page
    .getByText(/^Refuted at n = /)
    .first()
    .innerText();
  await expect(card(page, `Map for ${/k = \d+/.exec(refutation)}`).locator(".mistake")).toHaveCount(
    1,
  );
  await visit(page, bundled("cses1730"), "check");
  await enter(page, "Claim", "sum(a) % 2 == 1 or len(a) != 2");
  await expect(page.locator(".chip.mistake")).toHaveText("[1 3]");
});

test("the map of a list shows its small cases, and explains one beside it", async ({ page }) => {
  await visit(page, bundled("cses1099"));
  const map = card(page, "Map");
  const group = map.locator(".group", { hasText: "n = 3" });
  await expect(group).toContainText("49 of 343 lost");
  await button(group, "[1 0 2]").click();
  await expect(group.locator(".why")).toContainText("second wins from");
  await button(group, "31 more").click();
  await expect(group.locator(".chip")).toHaveCount(49);
  await map.getByLabel("Show").selectOption("won");
  await expect(button(group, "[0 1 0]")).toBeVisible();
});

test("draws are on the map, and so is an output that names the starts", async ({ page }) => {
  await visit(
    page,
    "piles: n; players: A, B, Tie; both: n -= 2; play: draw; end: last mover wins if n == 0",
  );
  await expect(cell(page, 3, 0)).toHaveText("D");
  await expect(card(page, "Map")).toContainText("a draw");
  await page.goto(`./${hurried(bundled("cses1729"))}`);
  await expect(page.locator(".chip").first()).toContainText(/→ [WL]+/);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 720 }, hasTouch: true });

  test("a finger drags the map both ways", { tag: "@chromium" }, async ({ page }) => {
    await page.goto("./");
    await settled(page);
    await page.locator(".grid").evaluate((grid) => grid.scrollIntoView({ block: "center" }));
    const { x, y, width } = await boxOf(cell(page, 10, 2).locator("rect"));
    const session = await page.context().newCDPSession(page);
    const touch = (
      type: "touchStart" | "touchMove",
      left: number,
      down: number,
    ): Promise<unknown> =>
      session.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: [{ x: x + (0.5 - left) * width, y: y + (0.5 + down) * width }],
      });
    await touch("touchStart", 0, 0);
    for (const down of [1, 2, 3, 4]) await touch("touchMove", 0, down);
    await touch("touchMove", 2, 4);
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await expect(card(page, "Map")).toContainText("x from 2 to 17, y from 4 to 19");
  });
});
