import { expect, type Locator, type Page } from "@playwright/test";
import { bundled, button, choose, enter, field, test, visit } from "./support.ts";

function piles(page: Page): Locator {
  return page.getByRole("list", { name: "The piles" });
}

function logged(page: Page): Locator {
  return page.getByRole("log").locator(".words");
}

async function begin(page: Page, text: string, start: string, shown: string): Promise<void> {
  await visit(page, text, "play");
  await enter(page, "Start from", start);
  await expect(piles(page)).toHaveText(shown);
}

test("a match is played by stones, by the menu and by typing", async ({ page }) => {
  await begin(page, bundled("nim"), "1 2 5", "x = 1y = 2z = 5");
  const remark = page.locator(".remark");
  await button(page, "Hint").click();
  await expect(remark).toContainText("leaving (1, 2, 3)");
  await enter(page, "Piles to leave", "0 0 5");
  await expect(remark).toContainText("Not a move");
  await expect(field(page, "Piles to leave")).toHaveValue("0 0 5");
  await button(page, "take one from x, leaving (0, 2, 5)").click();
  await expect(piles(page)).toHaveText("x = 0y = 2z = 2");
  await button(page, "Undo").click();
  await expect(piles(page)).toContainText("z = 5");
  await piles(page).getByRole("listitem").last().locator(".stone").nth(3).click();
  await expect(field(page, "Piles to leave")).toHaveValue("1 2 3");
  await button(page, "Move").click();
  await expect(logged(page).first()).toContainText("You: take two from z");
});

test("Undo mends the log, and works after the end", async ({ page }) => {
  await begin(page, "piles: n; both: n -= 1..2", "4", "n = 4");
  await expect(button(page, "Undo")).toBeDisabled();
  await enter(page, "Piles to leave", "n -= 1");
  await expect(logged(page)).toHaveCount(2);
  await enter(page, "Piles to leave", "0");
  await expect(page.getByText("You win!")).toBeFocused();
  await button(page, "Undo").click();
  await expect(logged(page)).toHaveCount(2);
  await button(page, "Undo").click();
  await expect(logged(page)).toHaveCount(0);
  await enter(page, "Piles to leave", "2");
  await expect(page.getByText("You lose.")).toBeVisible();
  await button(page, "Undo").click();
  await expect(piles(page)).toHaveText("n = 4");
  await expect(logged(page)).toHaveCount(0);
});

test("a double tap plays one move, however soon the reply comes", async ({ page }) => {
  await begin(page, "piles: n; both: n -= 1", "20", "n = 20");
  const tap = (detail: number, timeStamp: number): Promise<void> =>
    page.locator(".moves button").evaluate(
      (move, own) => {
        const click = new MouseEvent("click", {
          bubbles: true,
          cancelable: true,
          detail: own.detail,
        });
        move.dispatchEvent(Object.defineProperty(click, "timeStamp", { value: own.timeStamp }));
      },
      { detail, timeStamp },
    );
  await tap(1, 1000);
  await expect(piles(page)).toHaveText("n = 18");
  // A mouse counts its clicks, and a phone may not.
  await tap(2, 1450);
  await tap(1, 1200);
  await button(page, "Hint").press("Enter");
  await expect(page.locator(".remark")).toContainText("Hint");
  await expect(piles(page)).toHaveText("n = 18");
  await tap(1, 3000);
  await expect(piles(page)).toHaveText("n = 16");
});

test("a middle stone splits a row of Kayles, and a match outlives a change of view", async ({
  page,
}) => {
  await begin(page, bundled("kayles"), "7", "a[0] = 7");
  await page.locator(".stone").nth(4).click();
  await expect(field(page, "Piles to leave")).toHaveValue("4 2");
  await button(page, "Move").click();
  await expect(logged(page).first()).toContainText("You: replace a[0] by 2 and 4");
  await choose(page, "Grundy");
  await choose(page, "Play");
  await expect(logged(page)).toHaveCount(2);
});

test("no typed word resigns or picks a move", async ({ page }) => {
  await begin(page, bundled("nim"), "1 2 5", "x = 1y = 2z = 5");
  for (const word of ["q", "quit", "a"]) {
    await enter(page, "Piles to leave", word);
    await expect(page.locator(".remark")).toContainText(new RegExp(`Not a move.*\\b${word}\\b`));
  }
  await expect(logged(page)).toHaveCount(0);
  await expect(button(page, "Move")).toBeVisible();
});

test("only New game ends a match", async ({ page }) => {
  await begin(page, bundled("bachet"), "20", "n = 20");
  await enter(page, "Piles to leave", "19");
  await expect(piles(page)).toHaveText("n = 18");
  await field(page, "Start from").press("1");
  await button(page, "Raise m").click();
  await page.getByLabel("Who starts").selectOption("right");
  await expect(page.getByText("This match goes on as it began")).toBeVisible();
  await enter(page, "Piles to leave", "15");
  await expect(page.locator(".remark")).toContainText("Not a move");
  await expect(logged(page)).toHaveCount(2);
  await enter(page, "Start from", "7");
  await expect(logged(page)).toHaveText([/^Right: take three/]);
});
