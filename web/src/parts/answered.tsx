import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Failure } from "../engine/protocol.ts";
import type { Answer } from "../engine/use-answer.ts";
import { Status } from "./status.tsx";
import { sentence, Words } from "./words.tsx";

interface Props<T> {
  answer: Answer<T>;
  /** What is going on, as in "Seeking the rule". */
  work: string;
  children?: (value: T, files: File[]) => ComponentChildren;
}

/** An answer at any stage: progress, a failure, or what `children` makes of its value. */
export function Answered<T>({ answer, work, children }: Props<T>): VNode {
  const content = (): ComponentChildren => {
    if (answer.state === "unasked") return null;
    if (answer.state === "working") return <Working work={work} {...answer} />;
    if (answer.state === "stopped") return <Retry text="Stopped." retry={answer.retry} />;
    if ("value" in answer.reply) return children?.(answer.reply.value, answer.reply.files);
    const { failure } = answer.reply;
    return (
      <>
        <Failed failure={failure} />
        {failure.isUndecided && <Retry retry={answer.retry} />}
      </>
    );
  };
  // While it is worked out again it keeps its height, so that what is below stays under the finger.
  const element = useRef<HTMLDivElement>(null);
  const minHeight = answer.state === "working" ? element.current?.offsetHeight : undefined;
  return (
    <div
      class="stack answer"
      aria-live="polite"
      data-state={answer.state}
      ref={element}
      style={{ minHeight: `${minHeight ?? 0}px` }}
    >
      {content()}
    </div>
  );
}

export function Failed({ failure: { isUndecided, words } }: { failure: Failure }): VNode {
  return (
    <>
      <Status status={isUndecided ? "unknown" : "error"} />
      <Words text={sentence(words)} />
    </>
  );
}

interface Progress {
  work: string;
  share: number | undefined;
  stop: () => void;
}

function Working({ work, share, stop }: Progress): VNode {
  const [seconds, setSeconds] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setSeconds((past) => past + 1), 1000);
    return () => clearInterval(timer);
  }, []);
  return (
    <div class="buttons working">
      <span>
        {work}… <span aria-hidden="true">{seconds > 0 && `${seconds} s`}</span>
      </span>
      {share === undefined ? (
        <progress key="unknown" aria-label={work} />
      ) : (
        <progress aria-label={work} value={share} />
      )}
      <button type="button" onClick={stop}>
        Stop
      </button>
    </div>
  );
}

function Retry({ text, retry }: { text?: string; retry: () => void }): VNode {
  return (
    <p class="buttons">
      {text}
      <button type="button" onClick={retry}>
        Try again
      </button>
    </p>
  );
}

/** The library's notes or warnings. */
export function Remarks({ label, texts }: { label: string; texts: string[] }): VNode {
  return (
    <>
      {texts.map((text, index) => (
        <div class="notice" key={index}>
          <Words text={`${label}: ${text}`} />
        </div>
      ))}
    </>
  );
}
