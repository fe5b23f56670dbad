// The library writes its words in lines, for a terminal. This finds their structure again.

// biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's codes for bold and for plain
export const EMPHASIS = /\x1b\[[01]m/;

/** A long sentence that was broken in two. The lines of a rule have no full stop. */
const BROKEN_SENTENCE = /^( *)([A-Z](?:\S| (?! )){60,}[a-z,])\n\1(?=[a-z].*\.$)/gm;

/** A row of a table or of a quoted line with its marks, which needs letters of one width. */
const ALIGNED = /^ .*\S {2,}\S|^ +\d* \| /;

export type Block =
  | { kind: "aligned"; lines: string[] }
  | { kind: "line"; text: string; isApart: boolean; within: Block[] };

function indentOf(line: string): number {
  return line.length - line.trimStart().length;
}

/** Each line holds those below it that are indented further. */
export function blocksOf(words: string): Block[] {
  const top: Block[] = [];
  const open: { indent: number; blocks: Block[] }[] = [];
  let isApart = false;
  for (const line of words.replace(BROKEN_SENTENCE, "$1$2 ").split("\n")) {
    if (!line.trim()) {
      isApart = true;
      continue;
    }
    const indent = indentOf(line);
    while ((open.at(-1)?.indent ?? -1) >= indent) open.pop();
    const blocks = open.at(-1)?.blocks ?? top;
    const last = blocks.at(-1);
    if (!ALIGNED.test(line)) {
      const within: Block[] = [];
      blocks.push({ kind: "line", text: line.trim(), isApart, within });
      open.push({ indent, blocks: within });
    } else if (last?.kind === "aligned") last.lines.push(line);
    else blocks.push({ kind: "aligned", lines: [line] });
    isApart = false;
  }
  return top;
}

/** The lines without the indent that all of them have. */
export function flushLeft(lines: string[]): string {
  const indent = Math.min(...lines.map(indentOf));
  return lines.map((line) => line.slice(indent)).join("\n");
}
