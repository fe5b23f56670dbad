import type { VNode } from "preact";
import { Formula, When } from "../../parts/formula.tsx";
import { Words } from "../../parts/words.tsx";

/** The parts of `text` between the places where `word` stands outside all brackets. */
function splitOutside(text: string, word: string): string[] {
  const depthOf = (part: string): number =>
    part.split(/[([{]/).length - part.split(/[)\]}]/).length;
  const parts: string[] = [];
  for (const piece of text.split(word)) {
    const last = parts.at(-1);
    if (last !== undefined && depthOf(last) > 0) parts[parts.length - 1] = last + word + piece;
    else parts.push(piece);
  }
  return parts;
}

/** The library's words, with any formula for the Grundy values of `piles` set as a table of cases. */
export function WithValues({ text, piles }: { text: string; piles: string[] }): VNode {
  const lead = `g(${piles.join(", ")}) = `;
  const lines = text.split("\n");
  const at = lines.findIndex((line) => line.startsWith(lead));
  const formula = lines[at]?.slice(lead.length);
  if (formula === undefined) return <Words text={text} />;
  const cases = splitOutside(formula, " else ").map((part) => splitOutside(part, " if "));
  return (
    <div class="stack">
      {at > 0 && <Words text={lines.slice(0, at).join("\n")} />}
      <div class="cases">
        <table aria-label="The Grundy values">
          <tbody>
            {cases.map(([value, when], index) => (
              <tr key={index}>
                {cases.length > 1 && <When text={when} isFirst={index === 0} />}
                <td>
                  <Formula text={lead + value} />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <Words text={lines.slice(at + 1).join("\n")} />
    </div>
  );
}
