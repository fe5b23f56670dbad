import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import {
  type Cell,
  cellOf,
  type Frame,
  indexOf,
  isWrapped,
  type Position,
  panned,
  positionAt,
  rowsOf,
  stepped,
} from "./frame.ts";

/** The cells' width, and the room for the axes, in the drawing's units. */
const WIDTH = 400;
const LEFT = 38;
const BELOW = 36;
const EDGE = 8;

/** A press that moves no further than this, in pixels, is a click. */
const SLIP = 6;

const ARROWS: Record<string, [right: number, down: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

interface Props {
  frame: Frame;
  cells: string;
  piles: string[];
  selected: Position | undefined;
  /** Where a claim is wrong. */
  marked: Position | undefined;
  onSelect: (position: Position) => void;
  onPan: (frame: Frame) => void;
}

/** The caption has the whole numbers. */
function tick(value: bigint | undefined): string {
  const digits = String(value);
  return digits.length <= 4 ? digits : `…${digits.slice(-3)}`;
}

function upTo(count: number): number[] {
  return Array.from({ length: count }, (_, index) => index);
}

/** The cells of a map, each with its letter, to be dragged, clicked and walked through. */
export function Grid({ frame, cells, piles, selected, marked, onSelect, onPan }: Props): VNode {
  const drag = useRef<{ frame: Frame; start: PointerEvent; from: Cell; hasMoved: boolean }>(null);
  const { columns } = frame;
  const rows = rowsOf(frame);
  const side = WIDTH / columns;
  const ring = selected && cellOf(frame, selected);

  const cross = marked && cellOf(frame, marked);

  const cellUnder = (event: PointerEvent & { currentTarget: Element }): Cell => {
    const box = event.currentTarget.getBoundingClientRect();
    const scale = (LEFT + WIDTH + EDGE) / box.width;
    return {
      column: Math.floor(((event.clientX - box.left) * scale - LEFT) / side),
      row: Math.floor(((event.clientY - box.top) * scale - EDGE) / side),
    };
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = ARROWS[event.key];
    if (!step || event.altKey) return;
    event.preventDefault();
    onSelect(selected ? stepped(frame, selected, ...step) : frame.corner);
  };
  return (
    <div
      class="grid"
      role="application"
      aria-label="The map. The arrow keys choose a position, which is then explained."
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes the arrow keys
      tabIndex={0}
      onKeyDown={onKeyDown}
      onPointerDown={(event) => {
        if (event.button !== 0 || !event.isPrimary) return;
        event.currentTarget.setPointerCapture(event.pointerId);
        drag.current = { frame, start: event, from: cellUnder(event), hasMoved: false };
      }}
      onPointerMove={(event) => {
        if (!drag.current || !event.isPrimary) return;
        const { column, row } = cellUnder(event);
        const { start, from } = drag.current;
        drag.current.hasMoved ||=
          Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) > SLIP;
        if (drag.current.hasMoved) {
          onPan(panned(drag.current.frame, from.column - column, from.row - row));
        }
      }}
      onPointerUp={() => {
        if (!drag.current || drag.current.hasMoved) return;
        const { column, row } = drag.current.from;
        const isInside = column >= 0 && column < columns && row >= 0 && row < rows;
        if (isInside) onSelect(positionAt(frame, { column, row }));
      }}
      onLostPointerCapture={() => {
        drag.current = null;
      }}
    >
      <svg
        viewBox={`${-LEFT} ${-EDGE} ${LEFT + WIDTH + EDGE} ${EDGE + rows * side + BELOW}`}
        aria-hidden="true"
      >
        <g font-size={Math.min(side * 0.62, 15)}>
          {upTo(rows).flatMap((row) =>
            upTo(columns).map((column) => {
              const letter = cells[indexOf(frame, { column, row })]?.trim();
              return (
                <g key={`${column} ${row}`} class={`cell ${letter ?? ""}`}>
                  <rect x={column * side} y={row * side} width={side} height={side} />
                  <text x={(column + 0.5) * side} y={(row + 0.5) * side}>
                    {letter}
                  </text>
                </g>
              );
            }),
          )}
        </g>
        {ring && (
          <g class="ring" transform={`translate(${ring.column * side} ${ring.row * side})`}>
            <rect width={side} height={side} />
            <rect width={side} height={side} />
          </g>
        )}
        {cross && (
          <g
            class="mistake"
            transform={`translate(${(cross.column + 0.5) * side} ${(cross.row + 0.5) * side})`}
          >
            <circle r={side * 0.8} />
            <circle r={side * 0.8} />
          </g>
        )}
        <Axes frame={frame} piles={piles} />
      </svg>
    </div>
  );
}

function Axes({ frame, piles }: { frame: Frame; piles: string[] }): VNode {
  const rows = rowsOf(frame);
  const side = WIDTH / frame.columns;
  const wraps = isWrapped(frame);
  const across = (column: number): string =>
    wraps ? `+${column}` : tick(positionAt(frame, { column, row: 0 })[0]);
  const columnStep = Math.ceil((across(frame.columns - 1).length * 8 + 6) / side);
  const rowStep = Math.ceil(15 / side);
  return (
    <g class="axes">
      {upTo(frame.columns)
        .filter((column) => column % columnStep === 0)
        .map((column) => (
          <text key={column} x={(column + 0.5) * side} y={rows * side + 11}>
            {across(column)}
          </text>
        ))}
      {upTo(rows)
        .filter((row) => (wraps ? row : rows - 1 - row) % rowStep === 0)
        .map((row) => (
          <text key={`row ${row}`} class="row" x={-5} y={(row + 0.5) * side}>
            {tick(positionAt(frame, { column: 0, row })[wraps ? 0 : 1])}
          </text>
        ))}
      <text x={WIDTH / 2} y={rows * side + 28}>
        {wraps ? `${piles[0]} = row + column` : `${piles[0]} across, ${piles[1]} up`}
      </text>
    </g>
  );
}
