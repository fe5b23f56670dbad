import type { VNode } from "preact";
import type { Named } from "../engine/protocol.ts";
import { brief } from "../parts/words.tsx";

const MAX_STONES = 60;
const MAX_PILES = 40;

interface Props {
  piles: Named[];
  /** The piles that the user means to leave, as they are typed. */
  left: string;
  onLeave: ((left: string) => void) | undefined;
}

/** Stones to point at. They only fill in a field, which is how a keyboard does the same. */
export function Piles({ piles, left, onLeave }: Props): VNode {
  const typed = left.trim().split(/\s+/);
  const isPlain = typed.length === piles.length && typed.every((word) => /^\d+$/.test(word));
  const sizes = isPlain ? typed : piles.map(([, size]) => size);
  const stone = (pile: number, index: number): VNode => {
    const kept = Number(sizes[pile]);
    // A stone goes with those after it, and comes back with those before it.
    const leave = String(index < kept ? index : index + 1);
    return (
      <button
        key={index}
        type="button"
        class={index < kept ? "stone" : "stone taken"}
        tabIndex={-1}
        disabled={!onLeave}
        onClick={() => onLeave?.(sizes.with(pile, leave).join(" "))}
      />
    );
  };
  return (
    <ul class="piles" aria-label="The piles">
      {piles.slice(0, MAX_PILES).map(([name, size], pile) => (
        <li key={name}>
          <code>
            {name} = {brief(size)}
          </code>
          <span aria-hidden="true">
            {Number(size) <= MAX_STONES &&
              Array.from({ length: Number(size) }, (_, index) => stone(pile, index))}
          </span>
        </li>
      ))}
      {piles.length === 0 && <li>No pile is left.</li>}
      {piles.length > MAX_PILES && <li>and {piles.length - MAX_PILES} more</li>}
    </ul>
  );
}
