import { expect } from "@playwright/test";
import { bundled, card, test, visit } from "./support.ts";

test("the drawing and the table of an automaton decide Fibonacci nim", async ({ page }) => {
  await visit(page, bundled("fibonacci-nim"));
  const automaton = card(page, "The automaton for the player to move");
  await expect(automaton).toContainText("Fibonacci digits");
  await automaton.getByText("The table of its steps").click();
  const rows = await automaton.locator("tbody tr").all();
  const table = await Promise.all(rows.map((row) => row.locator("th, td").allInnerTexts()));
  const accepts = (labels: string[]): string | undefined => {
    let row = table[0];
    for (const label of labels) {
      const step = row?.[2]?.split("; ").find((one) => one.split(" ").includes(label));
      row = table.find(([name]) => step?.endsWith(` ${name}`));
    }
    return row?.[1];
  };
  // 7 is 5 + 2, so it is won just if two may be taken.
  expect(accepts(["10", "00", "11", "00"])).toBe("yes");
  expect(accepts(["10", "00", "10", "01"])).toBe("no");

  const states = automaton.locator(".state");
  await expect(states).toHaveCount(table.length - 1);
  await expect(automaton).toContainText("Digits that have no arrow lead to");
  await states.first().hover();
  await expect(automaton.locator("path.faint").first()).toBeAttached();
});

test("Grundy values that only an automaton gives are drawn", async ({ page }) => {
  await visit(page, "piles: n; both: n -= (n + 1) // 2..n if n > 0", "grundy");
  await expect(card(page, "The automaton for the values").getByRole("img")).toBeVisible();
});
