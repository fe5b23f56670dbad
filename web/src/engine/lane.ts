import { type Job, type News, type Reply, undecided } from "./protocol.ts";

/**
 * How long a job that nobody wants may still run, in milliseconds. Only ending a worker stops a
 * job, and that loses the rule which the next step across a map would use.
 */
const GRACE = 250;

export interface Watch {
  signal?: AbortSignal;
  onProgress?: (share: number) => void;
}

/** Runs jobs in order on one worker, and replaces the worker to stop one. */
export class Lane {
  #worker: Worker | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  run(job: Job, watch: Watch): Promise<Reply<unknown>> {
    const reply = this.#queue.then(() => this.#start(job, watch));
    this.#queue = reply;
    return reply;
  }

  /** Starts the worker, unless it runs. */
  wake(): Worker {
    if (this.#worker) return this.#worker;
    const worker = new Worker(new URL("../worker/worker.ts", import.meta.url), { type: "module" });
    // One that fails before its first job would never answer it.
    worker.onerror = (): void => {
      this.#worker = undefined;
    };
    this.#worker = worker;
    return worker;
  }

  #start(job: Job, { signal, onProgress }: Watch): Promise<Reply<unknown>> {
    const stopped = undecided("the work was stopped");
    if (signal?.aborted) return Promise.resolve(stopped);
    const worker = this.wake();
    return new Promise((resolve) => {
      let timer: number | undefined;
      const finish = (reply: Reply<unknown>): void => {
        clearTimeout(timer);
        signal?.removeEventListener("abort", stopSoon);
        resolve(reply);
      };
      const discard = (reply: Reply<unknown>): void => {
        worker.terminate();
        this.#worker = undefined;
        finish(reply);
      };
      const stopSoon = (): void => {
        timer = window.setTimeout(discard, GRACE, stopped);
      };
      signal?.addEventListener("abort", stopSoon);
      worker.onerror = (): void => discard(undecided("the page could not start its worker"));
      worker.onmessage = ({ data: news }: MessageEvent<News>): void =>
        "reply" in news ? finish(news.reply) : onProgress?.(news.progress);
      worker.postMessage(job);
    });
  }
}
