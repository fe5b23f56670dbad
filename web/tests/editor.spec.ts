import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { EXAMPLES } from "../src/editor/examples.ts";
import { FUNCTIONS, KEYS, OWN_FUNCTIONS } from "../src/editor/vocabulary.ts";
import {
  bundled,
  button,
  card,
  downloaded,
  editor,
  field,
  GAMES,
  link,
  ROOT,
  settled,
  test,
  visit,
  write,
} from "./support.ts";

test("an error is marked where it is", async ({ page }) => {
  await page.goto("./");
  await expect(page.locator(".token-key").first()).toHaveText("piles");
  await write(page, 'piles: x\nplayers: "😀", B; boht: x -= 1');
  await expect(page.locator(".cm-lintRange-error")).toHaveText("boht");
  await expect(card(page, "The game")).toContainText("Line 2: unknown key boht");
  await expect(card(page, "Who wins")).toHaveCount(0);
  await write(page, "piles: x\nboth: x -= 1 or 2");
  await expect(card(page, "The game")).toContainText("not a choice");
  await write(page, "piles: x\nboth: x -= {1, 2}");
  await expect(page.locator(".cm-lintRange-error")).toHaveCount(0);
});

test("the library reads every example of the reference and of the completions", async ({
  page,
}) => {
  const list = "piles: a[n], x, y; both: x -= 1";
  const lines = EXAMPLES.flatMap(([title, examples]) =>
    examples.map(([example]) => [example, title.includes("list")] as const),
  );
  const keys = KEYS.map(([key, example]) => [`${key}: ${example}`, key === "octal"] as const);
  const games = [...lines, ...keys].map(([example, isOnAList]) => {
    const piles = isOnAList ? "piles: a[n]" : "piles: x, y";
    const needs = {
      piles: example.includes("(") ? "both: any.x -= 1" : "both: any -= 1",
      octal: piles,
      input: `${piles}; both: x -= ${example.includes("k") ? "k" : 1}`,
      limits: `${piles}; input: x y; both: x -= 1`,
      start: `${piles}; input: x; both: x -= 1`,
    }[example.split(":")[0] ?? ""];
    return `${example}\n${needs ?? `${piles}; both: any -= 1`}`;
  });
  const calls = FUNCTIONS.map(
    ([name, example]) => `left: x -= 1 if ${name}${example} == ${name}${example}`,
  );
  const own = Object.entries(OWN_FUNCTIONS).flatMap(([key, terms]) =>
    terms.map(([name, example]) => `${key}: ${name}${example}${key === "limits" ? " <= 9" : ""}`),
  );
  await visit(page, bundled("nim"), "explain");
  await settled(page);
  for (const text of [
    ...games,
    [list, ...calls].join("\n"),
    ["piles: x; input: t, t times (x n); both: x -= 1", ...own].join("\n"),
  ]) {
    await page.evaluate((hash) => location.assign(hash), link(text, "explain"));
    await expect(editor(page)).toContainText(text.split("\n")[0] ?? "");
    await expect(field(page, "Position"), text).toBeVisible();
  }
});

test("the completions have every key and function of the manual", () => {
  const manual = readFileSync(join(ROOT, "docs/notation.md"), "utf8");
  const [, table = ""] = manual.split("\n\n").filter((part) => !part.startsWith("#"));
  const keys = table
    .split("\n")
    .flatMap((row) => row.split("|")[1]?.match(/(?<=`)\w+(?=`)/g) ?? []);
  expect(KEYS.map(([key]) => key).sort()).toEqual(keys.sort());
  const rows = manual
    .split("\n")
    .filter((row) => /^\| (Functions|`(sum|sorted|factors|combinations))/.test(row));
  const functions = rows.flatMap((row) => row.match(/(?<=`)[a-z_]{3,}(?=[`(])/g) ?? []);
  expect(FUNCTIONS.map(([name]) => name).sort()).toEqual(
    [...new Set([...functions, "range"])].sort(),
  );
});

test("the editor completes keys and functions, and says what each is for", async ({ page }) => {
  await visit(page, "piles: n\n");
  await editor(page).press("ControlOrMeta+End");
  await page.keyboard.type("bo");
  const options = page.getByRole("listbox").getByRole("option");
  await expect(options).toHaveText(/^bothA move that either player may make$/);
  await page.keyboard.press("Tab");
  await page.keyboard.type("n -= isq");
  await expect(options).toContainText("The square root");
  await options.click();
  await page.keyboard.type("n");
  await expect(editor(page)).toHaveText("piles: nboth: n -= isqrt(n)");
  await page.locator(".token-key").first().hover();
  await expect(page.locator(".purpose")).toContainText("Names the piles");
});

test("Enter after a name that begins like a function is a new line", async ({ page }) => {
  await visit(page, "piles: su\nboth: su -= 1..");
  await editor(page).press("ControlOrMeta+End");
  await page.keyboard.type("su");
  await expect(page.getByRole("listbox")).toContainText("The total of a list");
  await page.keyboard.press("Enter");
  await expect(page.locator(".cm-line")).toHaveText(["piles: su", "both: su -= 1..su", ""]);
});

test("the gallery searches its words, and says what each game gives", async ({ page }) => {
  await page.goto("./");
  await button(page, "Gallery").click();
  const games = page.getByRole("dialog").getByRole("listitem");
  const titles = games.locator("strong");
  await page.getByLabel("Search").fill("misère");
  await expect(titles).toContainText(["Misère Nim on any number of piles", "misere-one-or-two"]);
  await expect(games.filter({ hasText: "Kayles" })).toHaveCount(0);
  await page.getByLabel("Search").fill("take two");
  await expect(titles).toContainText(["One or two", "take-two-or-three"]);
  await page.getByLabel("Search").fill("1382");
  await expect(games).toContainText("Gives a guessed rule");
  await page.getByLabel("Search").fill("nim");
  await expect(games.first()).toContainText(/^Nim on any number of piles.*Gives a proved rule/);
  await titles.first().click();
  await expect(card(page, "Who wins")).toContainText("xor(a) ≠ 0");
});

test("the gallery holds every bundled game, and Back or undo brings one's own again", async ({
  page,
}) => {
  await page.goto("./");
  await write(page, "piles: mine; both: mine -= 1");
  const pickKayles = async (): Promise<void> => {
    await button(page, "Gallery").click();
    await expect(page.getByRole("dialog").getByRole("listitem")).toHaveCount(GAMES.length);
    await page.getByLabel("Search").fill("dudeney");
    await page.getByRole("dialog").getByRole("listitem").getByRole("button").click();
    await expect(editor(page)).toContainText("octal: 0.77");
  };
  await pickKayles();
  await page.goBack();
  await expect(editor(page)).toContainText("mine");
  await pickKayles();
  await editor(page).press("ControlOrMeta+z");
  await expect(card(page, "Who wins")).toContainText("mine is odd");
});

test("a game file is opened however it was saved, and is saved again", async ({ page }) => {
  await page.goto("./");
  const open = (buffer: Buffer): Promise<void> =>
    card(page, "The game")
      .locator("[type=file]")
      .setInputFiles({ name: "a.game", mimeType: "text/plain", buffer });
  await open(Buffer.from(`\ufeff${bundled("nim").replaceAll("\n", "\r\n")}`, "utf16le"));
  await expect(card(page, "Who wins")).toContainText("x ⊕ y ⊕ z");
  await open(Buffer.from("piles: x\nplay: mis\u00e8re", "latin1"));
  await expect(card(page, "The game")).toContainText("Line 2: a byte is not UTF-8");
  await open(Buffer.from(bundled("nim")));
  await expect(card(page, "Who wins")).toContainText("x ⊕ y ⊕ z");
  await open(Buffer.alloc(2 << 20, "#"));
  await expect(page.getByRole("alert")).toContainText("past a game's limit");
  expect(String(await downloaded(button(page, "Save")))).toBe(bundled("nim"));
});

test("the deepest nesting that the notation allows fits a worker's stack", async ({ page }) => {
  const deep = `${"abs(".repeat(190)}n${")".repeat(190)}`;
  await visit(page, `piles: n; both: n -= 1 if ${deep} > 0`);
  await expect(card(page, "Who wins").locator(".badge")).toContainText("Proved");
});

test("Save is a download of the browser's own", { tag: "@chromium" }, async ({ page }) => {
  await page.goto("./");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "Save").click(),
  ]);
  expect(download.suggestedFilename()).toBe("my.game");
  expect(readFileSync(await download.path(), "utf8")).toBe(bundled("oneortwo"));
});
