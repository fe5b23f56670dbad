import type { VNode } from "preact";

/** More text than this would hold up the page while it is laid out. */
export const MAX_SHOWN = 30_000;

// biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's codes for bold and for plain
const EMPHASIS = /\x1b\[[01]m/;

/** A long sentence that was broken in two to fit a terminal. The lines of a rule have no full stop. */
const BROKEN_SENTENCE = /^( *)([A-Z](?:\S| (?! )){60,}[a-z,])\n\1(?=[a-z].*\.$)/gm;

/** What goes to the next line whole: a short position, and a verdict that stands beside its condition. */
const UNBROKEN = /(\(\d[\d, ]{0,24}\)|(?<=\S {4,80})\S.*)/;

export function plain(words: string): string {
  return words.split(EMPHASIS).join("");
}

/** A number, or any text that must fit on a line, with its middle left out if it is long. */
export function brief(text: string, most = 60): string {
  return text.length <= most ? text : `${text.slice(0, most / 2)}…${text.slice(-most / 2)}`;
}

function Phrases({ text }: { text: string }): VNode {
  const parts = text.split(UNBROKEN);
  return <>{parts.map((part, index) => (index % 2 ? <span key={index}>{part}</span> : part))}</>;
}

/** A line wraps under its own indent. */
function Line({ text }: { text: string }): VNode {
  const indent = Math.min(text.length - text.trimStart().length, 8);
  const parts = text.split(EMPHASIS);
  return (
    <span style={{ "--indent": `${indent + 2}ch` }}>
      {parts.map((part, index) =>
        index % 2 ? <strong key={index}>{part}</strong> : <Phrases key={index} text={part} />,
      )}
      {"\n"}
    </span>
  );
}

/** The library's words, as the command line prints them. */
export function Words({ text }: { text: string }): VNode {
  const lines = text.slice(0, MAX_SHOWN).trimEnd().replace(BROKEN_SENTENCE, "$1$2 ").split("\n");
  return (
    <>
      <pre class="words">
        {lines.map((line, index) => (
          <Line key={index} text={line} />
        ))}
      </pre>
      {text.length > MAX_SHOWN && <p class="notice">This is too long to show, and is cut here.</p>}
    </>
  );
}
