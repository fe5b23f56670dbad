// A worker that does one job at a time.

import { type Job, type News, undecided } from "../engine/protocol.ts";
import { Bridge } from "./bridge.ts";

let bridge: Bridge | undefined;

function tell(news: News): void {
  postMessage(news);
}

addEventListener("message", ({ data: job }: MessageEvent<Job>) => {
  try {
    bridge ??= new Bridge(job.library, (progress) => tell({ progress }));
    tell({ reply: bridge.answer(job) });
  } catch (error) {
    tell({ reply: undecided(`the browser could not finish the work (${error})`) });
  }
  if (bridge?.isSpent) bridge = undefined;
});
