import { truncate, writeFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import {
  bundled,
  button,
  cases,
  copied,
  downloaded,
  enter,
  paste,
  test,
  visit,
  write,
} from "./support.ts";

test("pasted cases are answered up to a bad one, and a file in UTF-16 is read", async ({
  page,
}) => {
  await visit(page, bundled("oneortwo"), "solve");
  await write(page, "1 1\n2 2\n1e9 2\n", cases(page));
  await button(page, "Answer").click();
  const answers = page.getByRole("region", { name: "answers.txt" });
  await expect(answers).toHaveText("Chef\nChefina");
  await expect(page.getByRole("tabpanel")).toContainText("Line 3: 1e9 has an exponent");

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

test("cases are answered by an unproved rule only with a note", async ({ page }) => {
  await visit(page, "piles: n; both: n -= 1", "solve");
  await write(page, "1\n7", cases(page));
  await enter(page, "Your own rule", "n*n*n % 2 == 1 and n*n >= n");
  await expect(page.locator(".badge")).toContainText("Undecided");
  await page.getByLabel("Accept an unproved rule").check();
  await button(page, "Answer").click();
  await expect(page.getByText("the answers rest on an unproved rule")).toBeVisible();
  expect(await copied(button(page, "Copy"))).toBe("Left\n");
});

test("a failure keeps its notes, marks the lines and labels what was answered", async ({
  page,
}) => {
  await visit(page, bundled("cf1194d"), "solve");
  await write(page, "4\n0 3\n3\n3 4\n4 4", cases(page));
  await button(page, "Answer").click();
  const view = page.getByRole("tabpanel");
  await expect(view).toContainText(/line 3 holds fewer numbers.*Line 5: the input ends/);
  await expect(view.locator(".cm-lineNumbers")).toContainText("12345");
  await expect(view.locator(".cm-line").nth(2).locator(".cm-lintRange-warning")).toHaveText("3");
  await expect(view.locator(".cm-lintRange-error")).toHaveText("4 4");
  await expect(view).toContainText(/Partial answers.*From line 3 on/);
  await expect(button(page, "Download partial-answers.txt")).toBeVisible();
  await write(page, "1\n4 4", cases(page));
  await expect(view.locator(".cm-lintRange")).toHaveCount(0);
});

test("a long paste is added to what the box holds, and a file leaves the box alone", async ({
  page,
}) => {
  await visit(page, bundled("oneortwo"), "solve");
  await write(page, "60001\n2 2\n", cases(page));
  await paste(cases(page), "5 2\n".repeat(60_000));
  await button(page, "Answer").click();
  const expected = `Chefina\n${"Chef\n".repeat(60_000)}`;
  expect(String(await downloaded(button(page, "Download answers.txt"))) === expected).toBe(true);
  const picker = page.getByRole("tabpanel").locator("[type=file]");
  await picker.setInputFiles({ name: "a.txt", mimeType: "text/plain", buffer: Buffer.from("1 1") });
  await button(page, "Type instead").click();
  await expect(cases(page)).toContainText("600012 2");
});

test("Answer never repeats the result of a file that has changed", async ({ page }, about) => {
  const path = about.outputPath("cases.txt");
  await writeFile(path, "5 2\n");

  await visit(page, bundled("oneortwo"), "solve");
  const view = page.getByRole("tabpanel");
  await view.locator("[type=file]").setInputFiles(path);
  const answers = page.getByRole("region", { name: "answers.txt" });
  await expect(answers).toHaveText("Chef");
  await writeFile(path, "5 2\n2 5\n");
  // Other settings go on with the copy, and never read a part of the new file.
  await page.getByLabel("Who starts").selectOption("right");
  await page.getByLabel("Layout").selectOption("lines");
  await expect(answers).toHaveText("Chef");
  const [picker] = await Promise.all([
    page.waitForEvent("filechooser"),
    button(page, "Answer").click(),
  ]);
  await picker.setFiles(path);
  await expect(answers).toHaveText("Chef\nChefina");
});

test("a game's own output is what is answered, draws too", async ({ page }) => {
  await visit(page, bundled("hdu1850"), "solve");
  const answers = page.getByRole("region", { name: "answers.txt" });
  await write(page, "3\n5 7 9\n3\n1 1 1\n0\n", cases(page));
  await button(page, "Answer").click();
  await expect(answers).toHaveText("1\n3");
  await write(page, bundled("cf1921e"));
  await write(page, "1\n4 1 2 1 1 1\n", cases(page));
  await button(page, "Answer").click();
  await expect(answers).toHaveText("Draw");
});
