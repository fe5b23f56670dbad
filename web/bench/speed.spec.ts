// The page's figures. `derive` is timed beside the native release build, turn by turn.

import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type Page, test } from "@playwright/test";
import { bundled, GAMES, gzippedBytes, ROOT } from "../tests/support.ts";

const LOADS = 11;
const RUNS = 3;

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}

function sum(values: number[]): number {
  return values.reduce((total, value) => total + value);
}

function timeCommand(args: string[]): number {
  const start = performance.now();
  const { error } = spawnSync(join(ROOT, "target/release/oneortwo"), args);
  if (error) throw error;
  return performance.now() - start;
}

test("loading", async ({ browser }) => {
  const times: number[] = [];
  for (let run = 0; run < LOADS; run++) {
    // A context of its own has nothing cached.
    const page = await browser.newPage();
    await page.goto("./", { waitUntil: "commit" });
    const shown = await page.waitForFunction(
      () => document.querySelector(".proved") && performance.now(),
    );
    times.push(Number(await shown.jsonValue()));
    await page.close();
  }
  console.log(`Gzipped: ${gzippedBytes()} bytes`);
  console.log(
    `The default rule is on screen after ${median(times).toFixed(0)} ms (median), ${Math.max(...times).toFixed(0)} at most`,
  );
});

type Timer = (text: string, request: object, file?: string) => Promise<number>;

/** A function that times a request in the page's own worker, until its reply. */
async function timer(page: Page): Promise<Timer> {
  const assets = readdirSync(join(ROOT, "web/dist/assets"));
  const find = (pattern: RegExp): string => `assets/${assets.find((name) => pattern.test(name))}`;
  await page.goto("./");
  const tools = await page.evaluateHandle(
    async ({ wasm, script }) => ({
      library: await WebAssembly.compile(await (await fetch(wasm)).arrayBuffer()),
      worker: new Worker(script, { type: "module" }),
    }),
    { wasm: find(/\.wasm$/), script: find(/^worker/) },
  );
  // A limit of its own keeps each request from finding what the last one worked out.
  let count = 0;
  return (text, request, input) =>
    tools.evaluate(
      ({ library, worker }, { request, input }) => {
        const file = input === undefined ? undefined : new Blob([input]);
        const start = performance.now();
        worker.postMessage({ library, request, file });
        return new Promise<number>((resolve, reject) => {
          worker.onmessage = ({ data: { reply } }): void => {
            if (reply?.failure && !reply.failure.isUndecided) reject(reply.failure.words);
            else if (reply) resolve(performance.now() - start);
          };
        });
      },
      {
        request: JSON.stringify({
          ...request,
          game: { text, set: [], first: "left", seconds: 10 + (count++ % 2) },
        }),
        input,
      },
    );
}

test("derive", async ({ page }) => {
  const time = await timer(page);
  const rows: { game: string; native: number; page: number; first: number }[] = [];
  for (const game of GAMES) {
    const native: number[] = [];
    const browser: number[] = [];
    for (let run = 0; run < RUNS; run++) {
      native.push(timeCommand(["derive", "-g", game]));
      browser.push(await time(bundled(game), { command: "derive" }));
    }
    rows.push({ game, native: median(native), page: median(browser), first: browser[0] ?? 0 });
  }
  console.log("| Game | Native, ms | Page, ms | Page / native | First run, ms |");
  for (const { game, native, page, first } of rows) {
    const figures = [native, page, page / native, first].map((figure) => figure.toFixed(1));
    console.log(`| ${game} | ${figures.join(" | ")} |`);
  }
  const ratios = rows.map((row) => row.page / row.native);
  const native = sum(rows.map((row) => row.native));
  const total = (key: "page" | "first"): string =>
    (sum(rows.map((row) => row[key])) / native).toFixed(2);
  console.log(`Page / native: ${total("page")} in total, ${total("first")} on first runs`);
  console.log(
    `By game: median ${median(ratios).toFixed(2)}, worst ${Math.max(...ratios).toFixed(2)}`,
  );
});

interface Job {
  name: string;
  game: string;
  request: { command: string };
  input: string;
  native: number;
}

// `cargo bench --bench speed -- growth` writes the jobs, with their native times.
test("every command", async ({ page }) => {
  const time = await timer(page);
  const jobs: Job[] = JSON.parse(readFileSync(join(ROOT, "target/tmp/growth.json"), "utf8"));
  const rows = new Map<string, string[]>();
  for (const { name, game, request, input, native } of jobs) {
    const file = request.command === "solve" ? readFileSync(input, "utf8") : undefined;
    const times: number[] = [];
    for (let run = 0; run < RUNS; run++) times.push(await time(game, request, file));
    const figure = `${median(times).toFixed(0)} (${(median(times) / native).toFixed(1)})`;
    rows.set(name, [...(rows.get(name) ?? []), figure]);
  }
  console.log("| Job | Page, ms (page / native) |");
  for (const [name, figures] of rows) console.log(`| ${name} | ${figures.join(", ")} |`);
});
