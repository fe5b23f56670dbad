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

/** A power of plain digits, an operator, or a name. */
const PIECE = /(\*\*\d+(?!\d|\*\*)|\*\*|[<>!=]=|[-*^]|\w+)/;

/** A condition of the notation, set as mathematics. */
export function Formula({ text }: { text: string }): VNode {
  const set = (piece: string, index: number): VNode | string => {
    if (/^\*\*\d+$/.test(piece)) return <sup key={index}>{piece.slice(2)}</sup>;
    if (/^[a-z]$/i.test(piece)) return <var key={index}>{piece}</var>;
    return Object.hasOwn(SIGNS, piece) ? String(SIGNS[piece]) : piece;
  };
  return <>{text.split(PIECE).map(set)}</>;
}
