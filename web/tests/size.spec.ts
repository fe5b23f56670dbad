import { expect, test } from "@playwright/test";
import { gzippedBytes } from "./support.ts";

test("all of the page is at most 1.5 MB gzipped", () => {
  expect(gzippedBytes()).toBeLessThanOrEqual(1_500_000);
});
