import type { VNode } from "preact";
import type { Named } from "../../engine/protocol.ts";
import { brief } from "../../parts/words.tsx";
import { type Taken, toggled } from "./stones.ts";

const MAX_STONES = 60;
const MAX_PILES = 40;

interface Props {
  piles: Named[];
  taken: Taken;
  /** Whether each stone goes by itself, and a gap splits its row. */
  splits: boolean;
  onTake: ((taken: Taken) => void) | undefined;
}

/** Stones to point at. They only fill in a field, which is how a keyboard does the same. */
export function Piles({ piles, taken, splits, onTake }: Props): VNode {
  const row = (pile: number, size: number): VNode[] =>
    Array.from({ length: size }, (_, stone) => (
      <button
        key={stone}
        type="button"
        class={taken.get(pile)?.[stone] ? "stone taken" : "stone"}
        tabIndex={-1}
        disabled={!onTake}
        onClick={() => onTake?.(toggled(taken, { pile, size, stone }, splits))}
      />
    ));
  return (
    <ul class="piles" aria-label="The piles">
      {piles.slice(0, MAX_PILES).map(([name, size], pile) => (
        <li key={name}>
          <code>
            {name} = {brief(size)}
          </code>
          <span aria-hidden="true">{Number(size) <= MAX_STONES && row(pile, Number(size))}</span>
        </li>
      ))}
      {piles.length === 0 && <li>No pile is left.</li>}
      {piles.length > MAX_PILES && <li>and {piles.length - MAX_PILES} more</li>}
    </ul>
  );
}
