import { expect } from "@playwright/test";
import {
  bundled,
  button,
  card,
  cases,
  choose,
  command,
  copied,
  copiedRule,
  downloaded,
  enter,
  hurried,
  settled,
  test,
  visit,
  write,
} from "./support.ts";

test("it opens on ONEORTWO, in words, with its rule and its map", async ({ page }) => {
  await page.goto("./");
  const rule = card(page, "Who wins");
  await expect(rule.locator(".badge")).toContainText("Proved");
  await expect(rule).toContainText("wins exactly when min(x, y) is odd");
  await expect(rule).toContainText("a position is won just when some move");
  await expect(card(page, "In words")).toContainText("Chefina may:");
  await expect(page.locator(".grid .cell.P")).toHaveCount(24);
});

test("each status has a word, a sign and a border of its own", { tag: "@chromium" }, async ({
  page,
}) => {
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
    const badge = page.locator(".badge").first();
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

test("a list that is no sum has every view but values", async ({ page }) => {
  const view = page.getByRole("tabpanel");

  await visit(page, bundled("cses1099"));
  await expect(view).toContainText("xor(a[1::2]) ≠ 0");
  await expect(card(page, "Map")).toContainText("16 of 256 lost");
  await choose(page, "Check");
  await enter(page, "Claim", "xor(a) != 0");
  await expect(view).toContainText("Refuted at a = [1]");
  await choose(page, "Explain");
  await enter(page, "Position", "5 1e20 7 1e20");
  await expect(view).toContainText("second wins from");
  await choose(page, "Play");
  await enter(page, "Start from", "0 2");
  await expect(view).toContainText("a[1] = 2");
  await enter(page, "Piles to leave", "2 0");
  await expect(view).toContainText("You win!");
  await choose(page, "Grundy");
  await expect(view).toContainText("Grundy values do not decide this game");
  await choose(page, "Solve");
  await write(page, "2\n3\n0 2 1\n4\n1 1 1 1\n", cases(page));
  await button(page, "Answer").click();
  await expect(page.getByRole("region", { name: "answers.txt" })).toHaveText("first\nsecond");
  await choose(page, "Export");
  await expect(view).toContainText("from a rule proved for all lists of piles");
});

test("a rule in other digits is in words, and reaches far across the map", async ({ page }) => {
  await visit(page, bundled("hdu2516"));
  await expect(card(page, "Who wins")).toContainText("exactly when n is a Fibonacci number");
  await expect(card(page, "The automaton")).toContainText("No state that is drawn accepts");
  // The hundredth Fibonacci number.
  await enter(page, "Go to", "354224848179261915075 354224848179261915074");
  await expect(page.locator(".why")).toContainText("Second win wins");
  await expect(card(page, "Map")).toContainText("In Fibonacci digits");
});

test("in a game with a start, bare numbers are a case and names are a position", async ({
  page,
}) => {
  const view = page.getByRole("tabpanel");
  await visit(page, bundled("hdu2516"), "explain");
  await enter(page, "Position", "8");
  await expect(view).toContainText("Second win wins from (8, 7)");
  await enter(page, "Position", "(8, 1)");
  await expect(view).toContainText("Second win wins from (8, 1)");
  await enter(page, "Position", "n=8 most=8");
  await expect(view).toContainText("First win wins from (8, 8)");
  await page.getByRole("tab", { name: "Play" }).click();
  await expect(view).toContainText("The case is n = ");
  await enter(page, "Start from", "9");
  await expect(page.getByRole("list", { name: "The piles" })).toContainText("most = 8");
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

test("where no rule is found, the smallest losing cases are shown", { tag: "@chromium" }, async ({
  page,
}) => {
  const text = "piles: a[n]; end: last mover wins if sum(a) == 0; both: any -= i*i for i in 1..";
  await visit(page, text);
  const rule = card(page, "Who wins");
  await expect(rule.locator(".badge")).toContainText("Undecided");
  await expect(rule).toContainText("[0] [2] [5] [7] [10]");
  await expect(rule).toContainText("“Check” settles a rule of your own");
  const words = await copied(button(card(page, "Map"), "Copy text"));
  expect(words).toBe(String(command(["map", "-e", text])));
});

test("a rule is a table of cases in ordinary type, with its code a click away", async ({
  page,
}) => {
  await page.goto("./");
  const table = page.getByRole("table", { name: "Chef, moving first" });
  await expect(table.locator("th")).toHaveText(["if x ≥ y + 2", "else if x ≤ y − 2", "otherwise"]);
  await expect(table.locator("td")).toHaveText([
    "wins",
    "loses",
    "wins exactly when min(x, y) is odd",
  ]);
  await expect(table).not.toHaveCSS("font-family", /mono/i);
  await expect(page.locator(".code").first()).toBeHidden();
  const { left, right } = JSON.parse(await copiedRule(page, "Copy JSON"));
  await expect(page.locator(".code")).toHaveText([left, right]);
});

test("a guessed rule says what was tried, and is exported only once it is accepted", async ({
  page,
}) => {
  await visit(page, bundled("cf1382b"));
  const rule = card(page, "Who wins");
  await expect(rule.locator(".badge")).toContainText("Checked");
  const { tried, steps } = JSON.parse(await copiedRule(page, "Copy JSON"));
  await expect(rule).toContainText(
    new RegExp(`${tried} cases that it was not fitted to.*${steps} larger positions`),
  );
  const view = page.getByRole("tabpanel");
  await choose(page, "Export");
  await page.getByLabel("Accept an unproved rule").check();
  await page.getByLabel("What to write").selectOption("java");
  await expect(view).toContainText("Warning: the rule is unproved");
  await expect(view).toContainText("class Main");
});

test("tests take a rule of one's own, and say so if it is unproved", async ({ page }) => {
  await visit(page, "piles: n; both: n -= 1", "tests");
  await page.getByLabel("Accept an unproved rule").check();
  await enter(page, "Your own rule", "n*n*n % 2 == 1 and n*n >= n");
  await expect(page.getByText("Warning: the rule is unproved")).toBeVisible();
  await expect(button(page, "Download 01.in")).toBeVisible();
});

test("one file of tests is the same whether or not the 1 is typed", async ({ page }) => {
  await visit(page, bundled("oneortwo"), "tests");
  const usual = String(await downloaded(button(page, "Download 01.in")));
  expect(usual).toMatch(/^100\n/);
  await enter(page, "Files", "1");
  expect(String(await downloaded(button(page, "Download 01.in")))).toBe(usual);
});

test("Explain takes a position as the page writes it, and powers", async ({ page }) => {
  const view = page.getByRole("tabpanel");
  await visit(page, bundled("oneortwo"), "explain");
  await enter(page, "Position", "x = 1, y = 0");
  await expect(view).toContainText("Chefina wins from (1, 0)");
  await enter(page, "Position", "10^18 2**200 + 1");
  await expect(view).toContainText(`from (${10n ** 18n}, ${2n ** 200n + 1n})`);
  await write(page, bundled("cf1194d"));
  await enter(page, "Position", "n = 7, k = 6");
  await expect(view).toContainText("Bob wins from");
});

test("the Grundy plot marks the period", async ({ page }) => {
  await visit(page, bundled("kayles"), "grundy");
  const band = page.locator(".plot .period.first");
  await expect(band).toHaveAttribute("x", "71%");
  await expect(band).toHaveAttribute("width", "12%");
  await expect(page.locator(".plot circle")).toHaveCount(100);
  const rows = page.getByRole("table", { name: "The Grundy values" }).getByRole("row");
  await expect(rows).toContainText([
    "if a = 0g(a) = 0",
    "else if a in {3, 6, 18, 39}g(a) = 3",
    /^otherwise.*\[a % 12\]$/,
  ]);
  await write(page, "piles: x, y; both: any -= 1..");
  await expect(page.locator(".square tr").nth(4).locator("td")).toHaveText(
    Array.from({ length: 10 }, (_, y) => String(3 ^ y)),
  );
});

test("the Grundy plot follows dark mode", { tag: "@chromium" }, async ({ page }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await visit(page, bundled("kayles"), "grundy");
  await expect(page.locator(".plot .zero")).toHaveCSS("fill", "rgb(231, 230, 225)");
  await expect(card(page, "The first values").locator("img")).toHaveCount(0);
});

test("no view has a word of the command line", { tag: "@chromium" }, async ({ page }) => {
  await page.goto(
    `./${hurried("piles: n; input: n; limits: n <= 1e4; both: n -= i*i for i in 1..")}`,
  );
  await expect(card(page, "Who wins")).toContainText("“Solve” and “Export” can still answer");
  for (const tab of await page.getByRole("tab").all()) {
    await tab.click();
    await settled(page);
    const view = page.getByRole("tabpanel");
    await expect(
      view.locator(".words, .hint").filter({ hasText: /(^|\s)--?[a-z]{2}|help:|`/ }),
    ).toHaveCount(0);
    await expect(
      view.locator(".words code").filter({ hasText: /^(derive|check|solve|export|map)/ }),
    ).toHaveCount(0);
  }
});
