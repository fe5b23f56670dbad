import { expect } from "@playwright/test";
import { bundled, card, editor, enter, test, visit } from "./support.ts";

test.use({
  // A browser that gives WebAssembly 32 MiB.
  launchOptions: [
    ({ launchOptions }, use) =>
      use({ ...launchOptions, args: ["--js-flags=--wasm-max-mem-pages=512"] }),
    { scope: "worker" },
  ],
});

test("running out of memory gets a message, and the next question is answered", {
  tag: "@chromium",
}, async ({ page }) => {
  await visit(page, bundled("oneortwo"));
  await page.getByText("A larger map").click();
  await enter(page, "Piles below", "11000");
  const map = card(page, "Map");
  await expect(map).toContainText("ran out of memory");
  await expect(map.locator(".badge")).toContainText("Undecided");
  await expect(editor(page)).toContainText("ONEORTWO");
  await enter(page, "Piles below", "36");
  await expect(map).toContainText("Chef wins whoever starts (595)");
});
