import { expect } from "@playwright/test";
import {
  bundled,
  button,
  card,
  downloaded,
  editor,
  enter,
  field,
  pick,
  test,
  visit,
  write,
} from "./support.ts";

test("a parameter's control changes the map, and the rule only when asked to", async ({ page }) => {
  await visit(page, bundled("hdu1846"));
  await expect(page.locator(".grid .cell.P")).toHaveCount(160 / 4);
  await button(page, "Raise m").click();
  await expect(card(page, "Map for m = 4").locator(".grid .cell.P")).toHaveCount(160 / 5);
  await expect(card(page, "Who wins")).toContainText("n % (m + 1)");
  await page.getByLabel("These values only").check();
  await expect(card(page, "Who wins for m = 4")).toContainText("n % 5");
  await enter(page, "m", "0");
  await expect(card(page, "Map").locator(".badge")).toContainText("Error");
});

test("a constant's control edits the text, which is the one truth", async ({ page }) => {
  await visit(page, "piles: n # 😀\nconst: k = 9, m = k + 1 # the most\nboth: n -= 1..m");
  const rule = card(page, "Who wins");
  await button(page, "Raise k").click();
  await expect(rule).toContainText("n % 12");
  await expect(field(page, "m")).toHaveValue("k + 1");
  await button(page, "Lower m").click();
  await expect(editor(page)).toContainText("const: k = 10, m = 10 # the most");
  // On the way, the text is one that cannot be read.
  await field(page, "k").clear();
  await expect(page.locator(".badge")).toContainText("Error");
  await page.keyboard.type("2*3");
  await expect(rule).toContainText("n % 11");
  expect(String(await downloaded(button(page, "Save")))).toContain("const: k = 2*3, m = 10 #");
  await write(page, "piles: n; const: m = 3; both: n -= 1..m");
  await expect(rule).toContainText("n % 4");
  await expect(field(page, "m")).toHaveValue("3");
});

test("“These values only” ends with its game", async ({ page }) => {
  const only = page.getByLabel("These values only");
  await visit(page, bundled("hdu1846"), "tests");
  await only.check();
  await expect(card(page, "Write tests for m = 3")).toBeVisible();
  await write(page, "piles: n; input: n m; limits: 1 <= m <= 9; both: n -= {1, m}");
  await expect(only).not.toBeChecked();
  await expect(page.getByRole("heading", { name: "Write tests", exact: true })).toBeVisible();
  await only.check();
  await pick(page, "hdu1846");
  await expect(editor(page)).toContainText("HDU 1846");
  await expect(only).not.toBeChecked();
});
