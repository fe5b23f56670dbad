import type { VNode } from "preact";
import { Stepper } from "../../parts/fields.tsx";
import { type Frame, isWrapped, panned, rowsOf, zoomed } from "./frame.ts";

interface Props {
  frame: Frame;
  piles: string[];
  onChange: (frame: Frame) => void;
}

/** Buttons that move a map, size it and choose its slice. */
export function Controls({ frame, piles, onChange }: Props): VNode {
  const wraps = isWrapped(frame);
  const across = wraps ? 1 : frame.columns / 2;
  const down = rowsOf(frame) / 2;
  const buttons: [name: string, sign: string, next: Frame | undefined][] = [
    ["Move left", "←", panned(frame, -across, 0)],
    ["Move right", "→", panned(frame, across, 0)],
    ["Move up", "↑", panned(frame, 0, -down)],
    ["Move down", "↓", panned(frame, 0, down)],
    [wraps ? "Longer rows" : "Zoom out", "−", zoomed(frame, 1)],
    [wraps ? "Shorter rows" : "Zoom in", "+", zoomed(frame, -1)],
    ["Back to 0", "0", { ...frame, corner: frame.corner.map(() => 0n) }],
  ];
  const slice = (pile: number, text: string): void => {
    if (!/^\d{0,1000}$/.test(text)) return;
    onChange({ ...frame, corner: frame.corner.with(pile, BigInt(text)) });
  };
  return (
    <div class="fields">
      <div class="buttons signs">
        {buttons.map(([name, sign, next]) => (
          <button
            key={name}
            type="button"
            aria-label={name}
            title={name}
            onClick={() => onChange(next ?? frame)}
          >
            {sign}
          </button>
        ))}
      </div>
      {piles.slice(2).map((name, index) => (
        <Stepper
          key={name}
          label={name}
          value={String(frame.corner[index + 2])}
          standing="0"
          onChange={(text) => slice(index + 2, text)}
        />
      ))}
    </div>
  );
}
