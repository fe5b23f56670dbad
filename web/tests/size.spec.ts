import { expect, test } from "@playwright/test";
import { gzippedBytes } from "./support.ts";

test("all of the page is at most 2 MB gzipped", () => {
  expect(gzippedBytes()).toBeLessThanOrEqual(2_000_000);
});
