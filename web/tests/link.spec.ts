import { randomBytes } from "node:crypto";
import { expect } from "@playwright/test";
import {
  bundled,
  button,
  card,
  choose,
  copied,
  editor,
  enter,
  field,
  link,
  packed,
  paste,
  pick,
  settled,
  test,
  visit,
  write,
} from "./support.ts";

test("the game, its values and the view survive a reload and go with a copied link", async ({
  page,
}) => {
  await page.goto("./");
  await write(page, "piles: n # étude 😀\nconst: k = 2\nboth: n -= 1..k");
  await enter(page, "k", "5");
  await page.getByLabel("Who starts").selectOption("Right");
  await page.getByRole("tab", { name: "Grundy" }).click();
  const address = await copied(button(page, "Copy link"));
  await expect(page).toHaveURL(address);
  await page.reload();
  await expect(editor(page)).toContainText("étude 😀");
  await expect(page.getByLabel("Who starts")).toHaveValue("right");
  await expect(card(page, "Grundy values")).toContainText("g(n) = n % 6");
});

test("a damaged or oversized link gets a message, and the game in the editor stays", async ({
  page,
}) => {
  const good = link(bundled("nim"));
  const changed = good.slice(0, 40) + (good[40] === "A" ? "B" : "A") + good.slice(41);
  for (const [bad, message] of [
    [good.slice(0, -3), "damaged"],
    [changed, "damaged"],
    ["#game=%%%", "damaged"],
    ["#anything", "damaged"],
    [packed("null"), "damaged"],
    [packed('{"text": "", "values": [[1, 2]], "first": "left", "view": "rule"}'), "damaged"],
    [packed('{"format": 2, "text": "", "forms": {"check": null}}'), "damaged"],
    [packed('{"format": 3}'), "newer version"],
    [link(" ".repeat(10 << 20)), "too large"],
    [`#game=${"A".repeat(100_000)}`, "too large"],
  ] as const) {
    await page.goto("about:blank");
    await page.goto(`./${bad}`);
    await expect(page.getByRole("alert")).toContainText(message);
    await expect(editor(page)).toContainText("ONEORTWO");
  }
  await write(page, "piles: mine; both: mine -= 1");
  await expect(page.getByRole("alert")).toHaveCount(0);
  await page.goto(`./${changed}`);
  await expect(page.getByRole("alert")).toContainText("damaged");
  await expect(editor(page)).toContainText("mine");
});

test("a game too long for a link says so, and a reload or Back brings it again", async ({
  page,
}) => {
  await visit(page, bundled("nim"));
  await write(page, `piles: mine; both: mine -= 1\n# ${randomBytes(30_000).toString("base64")}`);
  await expect(page.getByRole("alert")).toContainText("too long for a link");
  await expect(page).toHaveURL("./");
  await pick(page, "Kayles");
  await expect(editor(page)).toContainText("octal");
  await page.evaluate(() => history.back());
  await expect(card(page, "Who wins")).toContainText("mine is odd");
  await page.reload();
  await expect(card(page, "Who wins")).toContainText("mine is odd");
});

test("a reload just after typing keeps the line", async ({ page }) => {
  await visit(page, "piles: n\nboth: n -= 1\n");
  await settled(page);
  // No timer ever fires, so the address cannot have followed.
  await page.evaluate("window.setTimeout = () => 0");
  await editor(page).press("ControlOrMeta+End");
  await paste(editor(page), "both: n -= 2");
  await expect(editor(page)).toContainText("n -= 2");
  await page.reload();
  await expect(card(page, "Who wins")).toContainText("n % 3");
});

test("a link holds the narrowing, the claim, the time limit and the starting piles", async ({
  page,
}) => {
  await visit(page, bundled("hdu1846"), "play");
  await enter(page, "m", "5");
  await page.getByLabel("These values only").check();
  await page.getByLabel("Time limit").selectOption("1 minute");
  await enter(page, "Start from", "17");
  await choose(page, "Check");
  await page.getByLabel("Only where").fill("n > 2");
  await enter(page, "Claim", "n % 6 != 0");
  const address = await copied(button(page, "Copy link"));
  await page.evaluate(() => sessionStorage.clear());
  await page.goto("about:blank");
  await page.goto(address);
  await expect(card(page, "Check a rule of your own for m = 5").locator(".badge")).toContainText(
    "Proved",
  );
  await expect(field(page, "Only where")).toHaveValue("n > 2");
  await expect(page.getByLabel("These values only")).toBeChecked();
  await expect(page.getByLabel("Time limit")).toHaveValue("60");
  await choose(page, "Play");
  await expect(page.getByRole("list", { name: "The piles" })).toHaveText("n = 17");
});

test("links that the first release made open whole", async ({ page }) => {
  const open = async (packedGame: string): Promise<void> => {
    await page.goto("about:blank");
    await page.goto(`./#game=${packedGame}`);
  };
  await open(
    "H4sIAAAAAAAAA6tWKkmtKFGyUirIzEkttlLIU1BWOLyypDQlVeHD_BkNMXnJ-XnFJVYK2Qq2CkY6CrlAKltBW8EwJi8pvyQDpF7XVsFQTy9XSUepLDGnNLVYySo6WikbyDXS0jJSio3VUUrLLCoGWVGUmZ5RAlKXmVoO5KYXlealVCrVAgAyLIaKgwAAAA",
  );
  await expect(editor(page)).toHaveText(
    "piles: n # étude 😀const: k = 2**2, m = k + 1both: n -= 1..m",
  );
  await expect(page.getByLabel("Who starts")).toHaveValue("right");
  await expect(card(page, "Grundy values")).toContainText("g(n) = n % 6");
  await open(
    "H4sIAAAAAAAAAyWNQQrCMBBFrxL-OhZ04SLQkyRZVJliYDotnUkVxLub6O69_xb_DaOXIWArTBqcJCmyVWvkliT3VbQx06TmRndJclvt0eNp_K_DsMDjmLiSIsSIrldkH_Hrzc7I2WMuu_YjprmPR6Fns70y4fMFLcwxHoYAAAA",
  );
  await expect(editor(page)).toContainText("const: least = 1");
  await expect(card(page, "Map for m = 6").locator(".grid .cell.P")).toHaveCount(
    Math.ceil(160 / 7),
  );
  await open(
    "H4sIAAAAAAAAAx2NywqAIBBFf2WYtS3aCi3qN7KFwViCTKL2kOjfU5eHczn3xURPQoneOooSHgFZsXc6Uyg4MguYjlWxI5OKhm6AXnGw214wN0SBl3YnRZTzItDYEGuxbaqzdNeD0sTvB_d0YetwAAAA",
  );
  await expect(page.getByRole("log")).toContainText("Bob: take one from y");
});

test("Copy calls the clipboard within the click, even for a text that is still to come", async ({
  page,
}) => {
  await visit(page, bundled("oneortwo"), "export");
  await expect(button(page, "Copy")).toBeVisible();
  for (const name of ["Copy link", "Copy"]) {
    const calls = await button(page, name).evaluate((control: HTMLElement) => {
      let count = 0;
      const note = async (): Promise<void> => void count++;
      Object.assign(navigator.clipboard, { write: note, writeText: note });
      control.click();
      return count;
    });
    expect(calls, name).toBe(1);
  }
});

test("a browser that is too old is told which are not", async ({ page }) => {
  await page.addInitScript("delete String.prototype.toWellFormed");
  await page.goto("./");
  await expect(page.getByRole("alert")).toContainText(
    /too old.*Chrome or Edge 111, Firefox 127, Safari 16\.4/s,
  );
  await expect(editor(page)).toHaveCount(0);
});

test("names and comments stay text in every view", async ({ page }) => {
  const name = "<img id=made src=x><b id=made>&amp;";
  const text = `# </pre>${name}\npiles: __proto__\nconst: constructor = 1\nplayers: "${name}", Proved\nboth: __proto__ -= constructor`;
  await visit(page, text, "no such view");
  await expect(card(page, "Who wins")).toContainText(name);
  for (const tab of await page.getByRole("tab").all()) {
    await tab.click();
    await settled(page);
    await expect(page.locator("#made")).toHaveCount(0);
  }
  await page.getByLabel("File", { exact: true }).selectOption("01.out");
  await expect(page.getByRole("region", { name: "01.out" })).toContainText(name);
});

test.describe(() => {
  test.use({ serviceWorkers: "allow", hasClock: true });

  test("after one visit it works offline, in views that were never opened", {
    tag: "@chromium",
  }, async ({ page, context }) => {
    await page.goto("./");
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    const session = await context.newCDPSession(page);
    await session.send("Network.clearBrowserCache");
    await context.setOffline(true);
    await page.goto(`./index.html?from=a-class${link(bundled("kayles"), "grundy")}`);
    await expect(card(page, "Grundy values")).toContainText("least period 12");
  });
});
