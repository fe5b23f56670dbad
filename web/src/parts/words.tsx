import type { ComponentChildren, VNode } from "preact";
import { type Block, blocksOf, EMPHASIS, flushLeft } from "./blocks.ts";

/** More text than this would hold up the page while it is laid out. */
export const MAX_SHOWN = 30_000;

/** Notation in backticks, or a short position, which goes to the next line whole. */
const SPECIAL = /(`[^`]+`|\(\d[\d, ]{0,24}\))/;

/** A command that the library advises, which here is a view. A user's name is never followed by these words. */
const COMMAND = /`(check|solve|export)(?: dot)?`(?= (?:settles|can|draws|and `export`) )/g;

export function plain(words: string): string {
  return words.split(EMPHASIS).join("");
}

/** A number, or any text that must fit on a line, with its middle left out if it is long. */
export function brief(text: string, most = 60): string {
  return text.length <= most ? text : `${text.slice(0, most / 2)}…${text.slice(-most / 2)}`;
}

function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** A message of the library as a sentence, unless it may begin with a name. */
export function sentence(words: string): string {
  return words.replace(/^[a-z]{2,}(?= )/, capitalised);
}

function phrases(text: string): ComponentChildren {
  return text.split(SPECIAL).map((part, index) => {
    if (index % 2 === 0) return part;
    return part.startsWith("`") ? (
      <code key={index}>{part.slice(1, -1)}</code>
    ) : (
      <span key={index} class="whole">
        {part}
      </span>
    );
  });
}

/** One line of the library's words. */
export function Line({ text }: { text: string }): VNode {
  const advice = text.startsWith("help: ") ? sentence(text.slice("help: ".length)) : text;
  const parts = advice.replace(COMMAND, (_, name) => `“${capitalised(name)}”`).split(EMPHASIS);
  return (
    <>
      {parts.map((part, index) =>
        index % 2 ? <strong key={index}>{part}</strong> : phrases(part),
      )}
    </>
  );
}

function Blocks({ blocks }: { blocks: Block[] }): VNode {
  return (
    <>
      {blocks.map((block, index) =>
        block.kind === "aligned" ? (
          // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
          <pre key={index} tabIndex={0}>
            {plain(flushLeft(block.lines))}
          </pre>
        ) : (
          <div key={index} class={block.isApart ? "line apart" : "line"}>
            <Line text={block.text} /> <Blocks blocks={block.within} />
          </div>
        ),
      )}
    </>
  );
}

/** The library's words, set as text. */
export function Words({ text }: { text: string }): VNode {
  return (
    <>
      <div class="words">
        <Blocks blocks={blocksOf(text.slice(0, MAX_SHOWN))} />
      </div>
      {text.length > MAX_SHOWN && <p class="notice">This is too long to show, and is cut here.</p>}
    </>
  );
}
