import { randomBytes } from "node:crypto";
import { expect } from "@playwright/test";
import {
  bundled,
  button,
  card,
  copied,
  editor,
  enter,
  link,
  packed,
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
  await expect(card(page, "Grundy values for k = 5")).toContainText("g(n) = n % 6");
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

test("a game too long for a link says so, and leaves no older game in the address", async ({
  page,
}) => {
  await visit(page, bundled("nim"));
  await write(page, `piles: n; both: n -= 1 # ${randomBytes(30_000).toString("base64")}`);
  await expect(page.getByRole("alert")).toContainText("too long for a link");
  await expect(page).toHaveURL("./");
  await expect(card(page, "Who wins")).toContainText("n is odd");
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

test("after one visit it works offline, in views that were never opened", async ({
  page,
  context,
}) => {
  await page.goto("./");
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  const session = await context.newCDPSession(page);
  await session.send("Network.clearBrowserCache");
  await context.setOffline(true);
  await page.goto(`./index.html?from=a-class${link(bundled("kayles"), "grundy")}`);
  await expect(card(page, "Grundy values")).toContainText("least period 12");
});
