import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { GameOptions } from "../../engine/protocol.ts";
import { failureIn, useAnswer, valueIn } from "../../engine/use-answer.ts";
import { Stepper } from "../../parts/fields.tsx";
import { sentence, Words } from "../../parts/words.tsx";
import {
  type Frame,
  isWrapped,
  MAX_DIGITS,
  type Position,
  panned,
  rowsOf,
  zoomed,
} from "./frame.ts";

interface Props {
  game: GameOptions;
  frame: Frame;
  piles: string[];
  selected: Position | undefined;
  onChange: (frame: Frame) => void;
}

export const TOO_FAR = `The map reaches piles of ${MAX_DIGITS} digits. “Explain” takes larger ones.`;

/** Buttons that move a map, size it and choose its slice. */
export function Controls({ game, frame, piles, selected, onChange }: Props): VNode {
  const wraps = isWrapped(frame);
  const across = wraps ? 1 : frame.columns / 2;
  const down = rowsOf(frame) / 2;
  const buttons: [name: string, sign: string, next: Frame | undefined][] = [
    ["Move left", "←", panned(frame, -across, 0)],
    ["Move right", "→", panned(frame, across, 0)],
    ["Move up", "↑", panned(frame, 0, -down)],
    ["Move down", "↓", panned(frame, 0, down)],
    [wraps ? "Longer rows" : "Zoom out", "−", zoomed(frame, 1, selected)],
    [wraps ? "Shorter rows" : "Zoom in", "+", zoomed(frame, -1, selected)],
    ["Back to 0", "0", { ...frame, corner: frame.corner.map(() => 0n) }],
  ];
  return (
    <div class="fields map-controls">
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
        <Slice
          key={name}
          {...{ game, name }}
          size={frame.corner[index + 2] ?? 0n}
          onChange={(size) => onChange({ ...frame, corner: frame.corner.with(index + 2, size) })}
        />
      ))}
    </div>
  );
}

interface SliceProps {
  game: GameOptions;
  name: string;
  size: bigint;
  onChange: (size: bigint) => void;
}

/** The size of a pile that the map does not spread out. The library reads what is not plain digits. */
function Slice({ game, name, size, onChange }: SliceProps): VNode {
  // The text holds for as long as the map stays where it left it.
  const [typed, setTyped] = useState<{ text: string; size: bigint }>();
  const text = typed?.size === size ? typed.text : String(size);
  const isPlain = (own: string): boolean => /^\d*$/.test(own) && own.length <= MAX_DIGITS;
  const answer = useAnswer("size", isPlain(text) ? undefined : { game, text });
  const digits = valueIn(answer);
  const go = (own: string, next: bigint): void => {
    setTyped({ text: own, size: next });
    onChange(next);
  };
  useEffect(() => {
    if (digits && isPlain(digits)) go(text, BigInt(digits));
  }, [digits, text]);
  const complaint = digits && !isPlain(digits) ? TOO_FAR : failureIn(answer)?.words;
  return (
    <>
      <Stepper
        label={name}
        value={text}
        worth={String(size)}
        standing="0"
        onChange={(own) => go(own, isPlain(own) ? BigInt(own) : size)}
      />
      {complaint && (
        <div class="notice" role="alert">
          <Words text={`${sentence(complaint)}\nThe map stays at ${name} = ${size}.`} />
        </div>
      )}
    </>
  );
}
