import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { ask, requestOf } from "./ask.ts";
import type { Command, Failure, Question, Reply, Value } from "./protocol.ts";

export type Answer<T> =
  | { state: "unasked" }
  | { state: "working"; share: number | undefined; stop: () => void }
  | { state: "stopped"; retry: () => void }
  | { state: "done"; reply: Reply<T>; retry: () => void };

interface Progress {
  attempt: object;
  share?: number;
  isStopped?: boolean;
  reply?: Reply<unknown>;
}

/** Each command's last value, so that coming back to a view repeats no search. */
const recent = new Map<Command, { request: string; file?: Blob; reply: Reply<unknown> }>();

interface Extras {
  file?: Blob;
  /** When it changes, a question that got no value is asked again. */
  round?: number;
}

/** The answer to this very question, never to an earlier one, whose work is stopped. */
export function useAnswer<C extends Command>(
  command: C,
  question: Question<C> | undefined,
  { file, round }: Extras = {},
): Answer<Value<C>> {
  const request = question && requestOf(command, question);
  const [retries, setRetries] = useState(0);
  const [progress, setProgress] = useState<Progress>();
  const attempt = useMemo(() => new AbortController(), [request, file, round, retries]);
  const last = recent.get(command);
  const known = last?.request === request && last?.file === file ? last?.reply : undefined;

  // The work need not wait for a frame to be painted.
  useLayoutEffect(() => {
    if (!question || !request || known) return;
    const { signal } = attempt;
    const tell = (news: Omit<Progress, "attempt">): void => {
      if (!signal.aborted) setProgress({ attempt, ...news });
    };
    const onProgress = (share: number): void => tell({ share });
    void ask(command, question, { file, signal, onProgress }).then((reply) => {
      if ("value" in reply && !signal.aborted) recent.set(command, { request, file, reply });
      tell({ reply });
    });
    return () => attempt.abort();
  }, [attempt]);

  if (!request) return { state: "unasked" };
  const own = progress?.attempt === attempt ? progress : undefined;
  const reply = (own?.reply ?? known) as Reply<Value<C>> | undefined;
  const retry = (): void => setRetries(retries + 1);
  if (reply) return { state: "done", reply, retry };
  if (own?.isStopped) return { state: "stopped", retry };
  const stop = (): void => {
    attempt.abort();
    setProgress({ attempt, isStopped: true });
  };
  return { state: "working", share: own?.share, stop };
}

export function failureIn(answer: Answer<unknown>): Failure | undefined {
  return answer.state === "done" && "failure" in answer.reply ? answer.reply.failure : undefined;
}

export function valueIn<T>(answer: Answer<T>): T | undefined {
  return answer.state === "done" && "value" in answer.reply ? answer.reply.value : undefined;
}

/** The latest `value` that was defined, for controls that must stay while the next is on its way. */
export function useLatest<T>(value: T | undefined): T | undefined {
  const latest = useRef(value);
  latest.current = value ?? latest.current;
  return latest.current;
}
