import { truncate, writeFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import {
  bundled,
  button,
  card,
  command,
  copied,
  downloaded,
  enter,
  test,
  visit,
} from "./support.ts";

test("it opens on ONEORTWO, in words, with its rule and its map", async ({ page }) => {
  await page.goto("./");
  const rule = card(page, "Who wins");
  await expect(rule.locator(".badge")).toContainText("Proved");
  await expect(rule).toContainText("wins exactly when min(x, y) is odd");
  await expect(rule).toContainText("a position is won just when some move");
  await expect(card(page, "The game")).toContainText("Chefina may:");
  await expect(page.locator(".grid .cell.P")).toHaveCount(24);
});

test("each status has a word, a sign and a border of its own", async ({ page }) => {
  const looks = new Set<string>();
  const signs = new Set<string>();
  for (const [text, claim, word] of [
    [bundled("boj9657"), "n % 7 not in {0, 2}", "Proved"],
    [
      "piles: n; input: n; limits: n <= 4; both: n -= i*i for i in 1..",
      "n*n not in {0, 4}",
      "Verified",
    ],
    ["piles: n; both: n -= 1", "n*n % 2 == 1 and isqrt(n*n*n) >= 0", "Checked"],
    [bundled("boj9657"), "n % 5 != 0", "Refuted"],
    ["piles: n; both: n += 1", "n > 0", "Undecided"],
  ] as const) {
    await visit(page, text, "check");
    await enter(page, "Claim", claim);
    const badge = page.locator(".badge");
    await expect(badge.locator("strong")).toHaveText(word);
    signs.add(await badge.locator("span").innerText());
    looks.add(
      await badge.evaluate((element) => {
        const { borderStyle, backgroundColor } = getComputedStyle(element);
        return `${borderStyle} ${backgroundColor === "rgba(0, 0, 0, 0)"}`;
      }),
    );
    if (word !== "Proved") await expect(page.getByRole("tabpanel")).not.toContainText("Proved");
  }
  expect([looks.size, signs.size]).toEqual([5, 5]);
});

test("a result goes when its claim is edited, and follows who starts", async ({ page }) => {
  await visit(page, bundled("oneortwo"), "check");
  await page.getByLabel("Only where").fill("abs(x - y) >= 2");
  await enter(page, "Claim", "x > y");
  await expect(page.locator(".badge")).toContainText("Proved");
  await page.getByLabel("Who starts").selectOption("Chefina");
  await expect(page.locator(".badge")).toContainText("Refuted");
  await page.getByLabel("Claim").fill("x < y");
  await expect(page.locator(".badge")).toHaveCount(0);
});

test("a parameter's control changes the map, and the rule only when asked to", async ({ page }) => {
  await visit(page, bundled("hdu1846"));
  await expect(page.locator(".grid .cell.P")).toHaveCount(160 / 4);
  await button(page, "Raise m").click();
  await expect(card(page, "Map for m = 4").locator(".grid .cell.P")).toHaveCount(160 / 5);
  await expect(card(page, "Who wins")).toContainText("n % (m + 1)");
  await page.getByLabel("for these values only").check();
  await expect(card(page, "Who wins for m = 4")).toContainText("n % 5");
  await enter(page, "m", "0");
  await expect(card(page, "Map").locator(".badge")).toContainText("Error");
});

test("a constant's control changes the rule", async ({ page }) => {
  await visit(page, bundled("bachet"));
  await enter(page, "m", "6");
  await expect(card(page, "Who wins for m = 6")).toContainText("n % 7");
});

test("a match is played by stones, by the menu and by typing", async ({ page }) => {
  await visit(page, bundled("nim"), "play");
  await enter(page, "Start from", "1 2 5");
  const log = page.getByRole("log");
  const piles = page.getByRole("list", { name: "The piles" });
  await expect(piles).toContainText("x = 1y = 2z = 5");
  await button(page, "Hint").click();
  await expect(log).toContainText("leaving (1, 2, 3)");
  await enter(page, "Piles to leave", "0 0 5");
  await expect(log).toContainText("Not a move");
  await button(page, "take one from x, leaving (0, 2, 5)").click();
  await expect(piles).toContainText("x = 0y = 2z = 2");
  await button(page, "Undo").click();
  await expect(piles).toContainText("z = 5");
  await piles.getByRole("listitem").last().locator(".stone").nth(3).click();
  await expect(page.getByLabel("Piles to leave")).toHaveValue("1 2 3");
  await button(page, "Move").click();
  await expect(log).toContainText("You: take two from z");

  await enter(page, "Start from", "0 0 2");
  await expect(piles).toContainText("x = 0y = 0z = 2");
  await enter(page, "Piles to leave", "z -= 2");
  await expect(page.getByText("You win!")).toBeFocused();
});

test("a list of piles is played with splits, and a match outlives a change of view", async ({
  page,
}) => {
  await visit(page, bundled("kayles"), "play");
  await enter(page, "Start from", "7");
  await expect(page.getByRole("list", { name: "The piles" })).toHaveText("a[0] = 7");
  await enter(page, "Piles to leave", "3 3");
  await expect(page.getByRole("log")).toContainText("Right:");
  await page.getByRole("tab", { name: "Grundy" }).click();
  await page.getByRole("tab", { name: "Play" }).click();
  await expect(page.getByRole("log")).toContainText("leaving (3, 3)");
});

test("a list that is no sum has every view but values", async ({ page }) => {
  const view = page.getByRole("tabpanel");
  const choose = (name: string): Promise<void> => page.getByRole("tab", { name }).click();
  await visit(page, bundled("cses1099"));
  await expect(view).toContainText("if i % 2 == 1) != 0");
  await expect(card(page, "Map")).toContainText("The small cases that the starter loses");
  await choose("Check");
  await enter(page, "Claim", "xor(a) != 0");
  await expect(view).toContainText("Refuted at a = [1]");
  await choose("Explain");
  await enter(page, "Position", "5 1e20 7 1e20");
  await expect(view).toContainText("second wins from");
  await choose("Play");
  await enter(page, "Start from", "0 2");
  await expect(view).toContainText("a[1] = 2");
  await enter(page, "Piles to leave", "2 0");
  await expect(view).toContainText("You win!");
  await choose("Grundy");
  await expect(view).toContainText("Grundy values do not decide this game");
  await choose("Solve");
  await page.getByRole("textbox", { name: "Cases" }).fill("2\n3\n0 2 1\n4\n1 1 1 1\n");
  await button(page, "Answer").click();
  await expect(page.getByRole("region", { name: "answers.txt" })).toHaveText("first\nsecond");
  await choose("Export");
  await expect(view).toContainText("from a rule proved for all lists of piles");
});

test("a rule in other digits is in words, and reaches far across the map", async ({ page }) => {
  await visit(page, bundled("hdu2516"));
  await expect(card(page, "Who wins")).toContainText("exactly when n is a Fibonacci number");
  await expect(card(page, "The automaton")).toContainText("No state that is drawn accepts");
  // The hundredth Fibonacci number.
  await enter(page, "Go to", "354224848179261915075 354224848179261915074");
  await expect(page.locator(".caption")).toContainText("Second win wins");
  await expect(card(page, "Map")).toContainText("In Fibonacci digits");
});

test("in a game with a start, bare numbers are a case and names are a position", async ({
  page,
}) => {
  const view = page.getByRole("tabpanel");
  await visit(page, bundled("hdu2516"), "explain");
  await enter(page, "Position", "8");
  await expect(view).toContainText("Second win wins from (8, 7)");
  await enter(page, "Position", "n=8 most=8");
  await expect(view).toContainText("First win wins from (8, 8)");
  await page.getByRole("tab", { name: "Play" }).click();
  await expect(view).toContainText("The case is n = ");
  await enter(page, "Start from", "9");
  await expect(page.getByRole("list", { name: "The piles" })).toContainText("most = 8");
});

test("pasted cases are answered up to a bad one, and a file in UTF-16 is read", async ({
  page,
}) => {
  await visit(page, bundled("oneortwo"), "solve");
  await page.getByRole("textbox", { name: "Cases" }).fill("1 1\n2 2\n1e9 2\n");
  await button(page, "Answer").click();
  const answers = page.getByRole("region", { name: "answers.txt" });
  await expect(answers).toHaveText("Chef\nChefina");
  await expect(page.getByRole("tabpanel")).toContainText("line 3: `1e9` has an exponent");

  const buffer = Buffer.from(`\ufeff${"5 2\r\n".repeat(200_000)}`, "utf16le");
  const picker = page.getByRole("tabpanel").locator("[type=file]");
  await picker.setInputFiles({ name: "cases.txt", mimeType: "text/plain", buffer });
  await expect(page.getByText("This is the start of 1,000,000 bytes")).toBeVisible();
  const file = await downloaded(button(page, "Download answers.txt"));
  expect(file.equals(Buffer.from("Chef\n".repeat(200_000)))).toBe(true);
});

test("a file past the limit is refused", async ({ page }, about) => {
  const path = about.outputPath("huge.txt");
  await writeFile(path, "5 2\n");
  await truncate(path, 257 << 20);
  await visit(page, bundled("oneortwo"), "solve");
  await page.getByRole("tabpanel").locator("[type=file]").setInputFiles(path);
  await expect(page.getByRole("tabpanel")).toContainText("files of up to 256 MiB");
});

test("a rule of one's own is exported only if it holds, or with a warning", async ({ page }) => {
  await visit(page, "piles: n; both: n -= 1", "export");
  const download = page.getByRole("button", { name: /^Download/ });
  await enter(page, "Your own rule", "n % 3 == 1");
  await expect(page.locator(".badge")).toContainText("Refuted");
  await expect(download).toHaveCount(0);
  await enter(page, "Your own rule", "n*n*n % 2 == 1 and n*n >= n");
  await expect(page.locator(".badge")).toContainText("Undecided");
  await page.getByLabel("What to write").selectOption("python");
  await page.getByLabel("Accept an unproved rule").check();
  await expect(page.locator(".badge")).toContainText("Checked");
  await expect(page.getByText("Warning: the rule is unproved")).toBeVisible();
  await expect(download).toHaveCount(1);
});

test("a folder of tests comes as one archive", async ({ page }) => {
  await visit(page, bundled("boj9657"), "tests");
  await enter(page, "Files", "12");
  await expect(page.getByLabel("File", { exact: true }).locator("option")).toHaveCount(24);
  const archive = (await downloaded(button(page, "Download all as tests.zip"))).toString("latin1");
  expect(archive).toMatch(/^PK.*01\.in.*12\.out/s);
  await enter(page, "Files", "many");
  await expect(page.getByText("expected a whole number from 1 to 999")).toBeVisible();
});

test("where no rule is found, the smallest losing cases are shown", async ({ page }) => {
  const text = "piles: a[n]; end: last mover wins if sum(a) == 0; both: any -= i*i for i in 1..";
  await visit(page, text);
  const rule = card(page, "Who wins");
  await expect(rule.locator(".badge")).toContainText("Undecided");
  await expect(rule).toContainText("[0] [2] [5] [7] [10]");
  const words = await copied(button(card(page, "Map"), "Copy text"));
  expect(words).toBe(String(command(["map", "-e", text])));
});

test("cases are answered by an unproved rule only with a note", async ({ page }) => {
  await visit(page, "piles: n; both: n -= 1", "solve");
  await page.getByRole("textbox", { name: "Cases" }).fill("1\n7");
  await enter(page, "Your own rule", "n*n*n % 2 == 1 and n*n >= n");
  await expect(page.locator(".badge")).toContainText("Undecided");
  await page.getByLabel("Accept an unproved rule").check();
  await button(page, "Answer").click();
  await expect(page.getByText("the answers rest on an unproved rule")).toBeVisible();
  expect(await copied(button(page, "Copy"))).toBe("Left\n");
});
