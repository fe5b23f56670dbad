// The page's one way to the library.

import address from "../../../target/library.wasm?url";
import { Lane, type Watch } from "./lane.ts";
import { type Command, type Question, type Reply, undecided, type Value } from "./protocol.ts";

/** One for each command, so that a long search holds up nothing else. */
const lanes = new Map<Command, Lane>();
let compiled: Promise<WebAssembly.Module> | undefined;

async function compile(): Promise<WebAssembly.Module> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`HTTP status ${response.status}`);
  // Not every host gives the file the type that streaming needs.
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(response.body, { headers }));
}

function laneOf(command: Command): Lane {
  const lane = lanes.get(command) ?? new Lane();
  lanes.set(command, lane);
  return lane;
}

/** Starts these commands' workers while the library is on its way, and ends when it came or failed. */
export async function prepare(...commands: Command[]): Promise<void> {
  for (const command of commands) laneOf(command).wake();
  compiled ??= compile();
  await Promise.allSettled([compiled]);
}

/** Whatever goes wrong is a failure in the reply. */
export async function ask<C extends Command>(
  command: C,
  question: Question<C>,
  { file, ...watch }: Watch & { file?: Blob } = {},
): Promise<Reply<Value<C>>> {
  try {
    compiled ??= compile();
    const job = { library: await compiled, request: requestOf(command, question), file };
    return (await laneOf(command).run(job, watch)) as Reply<Value<C>>;
  } catch (error) {
    compiled = undefined;
    return undecided(`the page could not load its library (${error})`);
  }
}

export function requestOf<C extends Command>(command: C, question: Question<C>): string {
  // Half of a surrogate pair has no UTF-8.
  const mend = (_: string, value: unknown): unknown =>
    typeof value === "string" ? value.toWellFormed() : value;
  return JSON.stringify({ command, ...question }, mend);
}
