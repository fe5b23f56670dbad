// The page and the command line give the same results, though their pointers differ in width.

import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { givenBy } from "../src/game/shelves.ts";
import {
  bundled,
  button,
  card,
  command,
  copied,
  copiedRule,
  downloaded,
  editor,
  enter,
  GAMES,
  PROGRAM,
  packed,
  test,
  visit,
  write,
} from "./support.ts";

/** Its rule is an automaton, which is put into words. */
const IN_BINARY = "piles: n; where: n >= 2; both: n -= 1..n // 2";

/** One for each way of finding a rule. The rest run in one browser only. */
const IN_EVERY_BROWSER = ["oneortwo", "wythoff", "cf1194d", "kayles", "cses1099", "cf1382b"];

function tagOf(name: string): { tag: string[] } {
  return { tag: IN_EVERY_BROWSER.includes(name) ? [] : ["@chromium"] };
}

/** To fail takes all the time that there is, so a game with no rule gets the least. */
function secondsFor(name: string): number {
  return givenBy(name) === "unknown" ? 1 : 10;
}

/** To load the page takes longer than most rules do, so several games share one. */
const BATCH = 8;
const others = GAMES.filter((name) => !IN_EVERY_BROWSER.includes(name));
const batches = Array.from({ length: Math.ceil(others.length / BATCH) }, (_, index) =>
  others.slice(index * BATCH, (index + 1) * BATCH),
);

for (const names of [IN_EVERY_BROWSER, ...batches]) {
  test(
    `the same rules, as the gallery promises, for ${names.join(" ")}`,
    tagOf(String(names[0])),
    async ({ page }) => {
      await visit(page, "piles: n; both: n -= 1");
      const rule = card(page, "Who wins");
      await expect(rule).toBeVisible();
      for (const name of names) {
        const seconds = secondsFor(name);
        const text = `# ${name}.\n${bundled(name)}`;
        await page.evaluate(
          (hash) => location.assign(hash),
          packed(JSON.stringify({ format: 2, text, seconds })),
        );
        const listed = `what src/game/shelves.ts lists for ${name}`;
        if (givenBy(name) === "unknown") {
          await expect(editor(page)).toContainText(`# ${name}.`);
          await expect(rule.locator(".badge"), listed).toContainText("Undecided");
          continue;
        }
        // A reason may name a flag, where the page names a control.
        const { reason: _, ...printed } = JSON.parse(
          String(command(["derive", "--json", "-g", name])),
        );
        expect(printed.status, listed).toBe(givenBy(name));
        await expect(editor(page)).toContainText(`# ${name}.`);
        const { reason: __, ...shown } = JSON.parse(await copiedRule(page, "Copy JSON"));
        expect(shown, name).toEqual(printed);
      }
    },
  );
}

test("the same rule where the search draws random positions", { tag: "@chromium" }, async ({
  page,
}) => {
  for (const text of [
    "piles: x, y; left: x -= 3, y -= 1; left: y -= 4; right: x -= 2; right: x -= 1, y -= 4",
    "piles: x, y, z; left: x -= 1; left: y -= 1, z -= 1; right: z -= 1; right: x -= 1, y -= 1",
    "piles: x, y; both: any -= 1..4; both: x -= i, y -= i for i in 1..3; play: misere",
    "piles: a[n]; both: any -= 1..3; play: misere",
    IN_BINARY,
  ]) {
    await visit(page, text);
    const words = await copiedRule(page, "Copy text");
    expect(words).toBe(String(command(["derive", "-e", text])));
  }
});

for (const name of [
  "oneortwo",
  "nim",
  "wythoff",
  "abc297g",
  "cf1194d",
  "cf1738c",
  "atcoder-dp-k",
  "kayles",
  "cses2208",
  "cses1099",
  "hdu1907",
  "hdu2516",
]) {
  test(`the same cases and answers for ${name}`, tagOf(name), async ({ page }) => {
    const [seed, max] = ["18446744073709551615", name === "hdu1907" ? "4000" : "1e5"];
    const cases = command(["cases", "-g", name, "--seed", seed, "--max", max]);
    await visit(page, bundled(name), "tests");
    await page.getByLabel("Largest number").fill(max);
    await enter(page, "Seed", seed);
    expect(String(await downloaded(button(page, "Download 01.in")))).toBe(String(cases));
    await page.getByLabel("File", { exact: true }).selectOption("01.out");
    const answers = command(["solve", "-g", name], String(cases));
    expect(await copied(button(page, "Copy"))).toBe(String(answers));
  });
}

test("the same cases from an automaton, and from a search of small lists", {
  tag: "@chromium",
}, async ({ page }) => {
  for (const [text, max] of [
    [IN_BINARY, "1e30"],
    [bundled("cf1382b"), "4"],
  ] as const) {
    await visit(page, text, "tests");
    await enter(page, "Largest number", max);
    const cases = command(["cases", "-e", text, "--max", max]);
    expect(String(await downloaded(button(page, "Download 01.in")))).toBe(String(cases));
  }
});

test("the same exports, in every format that the command line has", async ({ page }) => {
  const help = String(command(["export", "--help"]));
  const formats = [...help.matchAll(/^ +- (\w+): +(?=[A-Z])/gm)].map((match) => String(match[1]));
  await visit(page, bundled("oneortwo"), "export");
  const choice = page.getByLabel("What to write");
  const own = formats.slice(0, formats.indexOf("count"));
  await expect(choice.locator("option")).toHaveCount(own.length);
  expect(own).toContain("java");
  for (const format of own.filter((name) => name !== "package")) {
    const game = format === "dot" ? "wythoff" : "oneortwo";
    await write(page, bundled(game));
    await choice.selectOption(format);
    const file = await downloaded(page.getByRole("button", { name: /^Download/ }));
    expect(String(file)).toBe(String(command(["export", format, "-g", game])));
  }
});

test("the same package, as a zip", async ({ page }, about) => {
  const folder = about.outputPath("chef");
  spawnSync(PROGRAM, ["export", "package", "-o", folder, "--files", "4"], {
    env: { ONEORTWO_CLOCK: "off" },
  });
  await visit(page, bundled("oneortwo"), "export");
  await page.getByLabel("What to write").selectOption("package");
  await enter(page, "Short name", "../Chef");
  await expect(page.getByRole("alert")).toContainText("only small letters and digits");
  await page.getByLabel("Short name").fill("chef");
  await enter(page, "Files", "4");
  // Its files are stored as they are, each after its name.
  const archive = await downloaded(button(page, "Download all as chef.zip"));
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((path) =>
    statSync(join(folder, path)).isFile(),
  );
  await expect(page.getByLabel("File", { exact: true }).locator("option")).toHaveCount(
    files.length,
  );
  for (const path of files) {
    const entry = Buffer.concat([Buffer.from(`chef/${path}`), readFileSync(join(folder, path))]);
    expect(archive.includes(entry), path).toBe(true);
  }
});

test("the same explanation, to the last digit", async ({ page }) => {
  // Nothing but the rule answers this, so it is cited however slowly it was found.
  const piles = ["9007199254740993", String(10n ** 40n + 1n)];
  await visit(page, bundled("wythoff"), "explain");
  await enter(page, "Position", piles.join(" "));
  const words = await copied(button(page, "Copy text"));
  expect(words).toBe(String(command(["explain", "-g", "wythoff", ...piles])));
});

test("the same explanation of a case that brings a parameter", async ({ page }) => {
  const text = "piles: n, most; input: n k; start: most = n - 1; both: n -= 1..min(k, most)";
  await visit(page, text, "explain");
  await enter(page, "Position", "9 4");
  const json = await copied(button(page, "Copy JSON"));
  expect(json).toBe(String(command(["explain", "-e", text, "9", "4", "--json"])));
});

test("the same Grundy values", async ({ page }) => {
  await visit(page, bundled("kayles"), "grundy");
  const json = await copied(button(page, "Copy JSON"));
  expect(json).toBe(String(command(["grundy", "-g", "kayles", "--json"])));
  await enter(page, "Piles below", "300");
  const table = await downloaded(button(page, "Download grundy.txt"));
  expect(table).toEqual(command(["grundy", "-g", "kayles", "--values-only", "--count", "300"]));
});
