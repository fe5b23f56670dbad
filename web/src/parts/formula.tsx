import type { VNode } from "preact";

/** `%` and `//` stay, since "mod" and a fraction would be read with another precedence. */
const SIGNS: Record<string, string> = {
  ">=": "≥",
  "<=": "≤",
  "!=": "≠",
  "==": "=",
  "-": "−",
  "*": "·",
  "^": "⊕",
};

/** A power of plain digits, an operator, or a word. The `a` of "is a" is no name. */
const PIECE = /(\*\*\d+(?!\d|\*\*)|\*\*|[<>!=]=|[-*^]|\bis a(?= )|\w+)/;

const JOINT = /( (?:exactly when|and|or|else) )/;

/** A condition of the notation, set as mathematics. */
export function Formula({ text }: { text: string }): VNode {
  const set = (piece: string, index: number): VNode | string => {
    if (/^\*\*\d+$/.test(piece)) return <sup key={index}>{piece.slice(2)}</sup>;
    if (/^[a-z]$/i.test(piece)) return <var key={index}>{piece}</var>;
    return Object.hasOwn(SIGNS, piece) ? String(SIGNS[piece]) : piece;
  };
  // A line breaks between two conditions sooner than within one.
  return (
    <>
      {text.split(JOINT).map((part, index) =>
        index % 2 ? (
          part
        ) : (
          <span key={index} class="phrase">
            {part.split(PIECE).map(set)}
          </span>
        ),
      )}
    </>
  );
}

/** The head of a row in a table of cases. The last has no condition. */
export function When({ text, isFirst }: { text: string | undefined; isFirst: boolean }): VNode {
  if (text === undefined) return <th scope="row">otherwise</th>;
  return (
    <th scope="row">
      {isFirst ? "if " : "else if "}
      <Formula text={text} />
    </th>
  );
}
