import { expect } from "@playwright/test";
import { EXAMPLES } from "../src/editor/examples.ts";
import { bundled, button, card, downloaded, editor, GAMES, test, visit, write } from "./support.ts";

test("an error is marked where it is", async ({ page }) => {
  await page.goto("./");
  await expect(page.locator(".token-key").first()).toHaveText("piles");
  await write(page, 'piles: x\nplayers: "😀", B; boht: x -= 1');
  await expect(page.locator(".cm-lintRange-error")).toHaveText("boht");
  await expect(card(page, "The game")).toContainText("Line 2: unknown key `boht`");
  await expect(card(page, "Who wins")).toHaveCount(0);
  await write(page, "piles: x\nboth: x -= 1 or 2");
  await expect(card(page, "The game")).toContainText("not a choice");
  await write(page, "piles: x\nboth: x -= {1, 2}");
  await expect(page.locator(".cm-lintRange-error")).toHaveCount(0);
});

test("the library reads every example of the reference", async ({ page }) => {
  for (const [title, examples] of EXAMPLES) {
    for (const [example] of examples) {
      const piles = title.includes("list") ? "piles: a[n]" : "piles: x, y";
      const needs = {
        piles: example.includes("(") ? "both: any.x -= 1" : "both: any -= 1",
        octal: piles,
        input: `${piles}; both: x -= k`,
        start: `${piles}; input: x; both: x -= 1`,
      }[example.split(":")[0] ?? ""];
      await visit(page, `${example}\n${needs ?? `${piles}; both: any -= 1`}`, "explain");
      await expect(card(page, "Explain a position"), example).toBeVisible();
    }
  }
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
  await expect(card(page, "Who wins")).toContainText("x ^ y ^ z");
  await open(Buffer.from("piles: x\nplay: mis\u00e8re", "latin1"));
  await expect(card(page, "The game")).toContainText("Line 2: a byte is not UTF-8");
  await open(Buffer.from(bundled("nim")));
  await expect(card(page, "Who wins")).toContainText("x ^ y ^ z");
  await open(Buffer.alloc(2 << 20, "#"));
  await expect(page.getByRole("alert")).toContainText("past a game's limit");
  expect(String(await downloaded(button(page, "Save")))).toBe(bundled("nim"));
});

test("the deepest nesting that the notation allows fits a worker's stack", async ({ page }) => {
  const deep = `${"abs(".repeat(190)}n${")".repeat(190)}`;
  await visit(page, `piles: n; both: n -= 1 if ${deep} > 0`);
  await expect(card(page, "Who wins").locator(".badge")).toContainText("Proved");
});
