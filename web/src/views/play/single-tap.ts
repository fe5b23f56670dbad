import { useRef } from "preact/hooks";

/** Two taps within so many milliseconds and pixels are a double tap, which a phone may not count itself. */
const INTERVAL = 400;
const REACH = 24;

interface SingleTap {
  /** Says that the click in hand made a move. */
  moved: () => void;
  onClickCapture: (event: MouseEvent) => void;
}

/** Swallows the second half of a double tap on a move. By then the reply has put another control there. */
export function useSingleTap(): SingleTap {
  const last = useRef<{ click: MouseEvent; hasMoved: boolean }>(null);
  return {
    moved: () => {
      if (last.current) last.current.hasMoved = true;
    },
    onClickCapture: (click) => {
      // A key's click has no count.
      const first = click.detail > 0 && last.current?.hasMoved ? last.current.click : undefined;
      const isNear =
        first !== undefined &&
        click.timeStamp - first.timeStamp < INTERVAL &&
        Math.hypot(click.clientX - first.clientX, click.clientY - first.clientY) < REACH;
      if (first && (click.detail > 1 || isNear)) {
        click.preventDefault();
        click.stopPropagation();
      } else last.current = click.detail > 0 ? { click, hasMoved: false } : null;
    },
  };
}
