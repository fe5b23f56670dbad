// Colours for the notation. They go by the look of a word alone; the library does the reading.

import {
  HighlightStyle,
  StreamLanguage,
  type StringStream,
  syntaxHighlighting,
} from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";

const TOKENS: [RegExp, string | null][] = [
  [/^#.*/, "comment"],
  [/^"(\\.|[^"\\])*"|^'(\\.|[^'\\])*'/, "string"],
  // A colon within brackets is a slice's.
  [/^[a-z]+(?=\s*:(?![^[\]]*\]))/i, "propertyName"],
  [/^(for|in|if|else|and|or|not|any|some|every|times|until)\b/, "keyword"],
  [/^\d\w*/, "number"],
  [/^\w+/, null],
];

function token(stream: StringStream): string | null {
  const found = TOKENS.find(([pattern]) => stream.match(pattern));
  if (!found) stream.next();
  return found?.[1] ?? null;
}

export const notation: Extension = [
  StreamLanguage.define({ token, languageData: { commentTokens: { line: "#" } } }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.comment, class: "token-comment" },
      { tag: tags.propertyName, class: "token-key" },
      { tag: tags.keyword, class: "token-keyword" },
      { tag: [tags.number, tags.string], class: "token-value" },
    ]),
  ),
];
