// Which position each cell of a map shows. The first pile runs across and the second up, and any
// others choose a slice. A single pile wraps into rows, which run down.

export type Position = bigint[];

export interface Frame {
  /** The least position in view. */
  corner: Position;
  columns: number;
}

/** Rows count from the top. */
export interface Cell {
  column: number;
  row: number;
}

/** The map does sums on its corner for every label, which must stay quick. */
export const MAX_DIGITS = 1000;

const SIDES = [8, 12, 16, 24, 32, 48];
const ROW_LENGTHS = Array.from({ length: 45 }, (_, index) => index + 4);

export function firstFrame(piles: number): Frame {
  return { corner: Array(piles).fill(0n), columns: 16 };
}

export function isWrapped({ corner }: Frame): boolean {
  return corner.length === 1;
}

export function rowsOf(frame: Frame): number {
  return isWrapped(frame) ? 10 : frame.columns;
}

/** How many sizes of each pile are in view. */
export function extentOf(frame: Frame): number[] {
  if (isWrapped(frame)) return [frame.columns * rowsOf(frame)];
  return frame.corner.map((_, pile) => (pile < 2 ? frame.columns : 1));
}

/** How far each pile is from the corner, at a cell that need not be in view. */
function offsetsOf(frame: Frame, { column, row }: Cell): number[] {
  return isWrapped(frame) ? [row * frame.columns + column] : [column, rowsOf(frame) - 1 - row];
}

/** A cell's place in the library's order. */
export function indexOf(frame: Frame, cell: Cell): number {
  return offsetsOf(frame, cell).reduce((index, offset) => index * frame.columns + offset);
}

function added(position: Position, offsets: number[]): Position {
  return position.map((pile, index) => {
    const sum = pile + BigInt(offsets[index] ?? 0);
    return sum < 0n ? 0n : sum;
  });
}

export function positionAt(frame: Frame, cell: Cell): Position {
  return added(frame.corner, offsetsOf(frame, cell));
}

/** The position that lies so many cells to the right and down, stopping at zero. */
export function stepped(frame: Frame, position: Position, right: number, down: number): Position {
  return added(position, isWrapped(frame) ? [down * frame.columns + right] : [right, -down]);
}

export function panned(frame: Frame, right: number, down: number): Frame {
  return { ...frame, corner: stepped(frame, frame.corner, right, down) };
}

export function cellOf(frame: Frame, position: Position): Cell | undefined {
  const offsets = position.map((pile, index) => Number(pile - (frame.corner[index] ?? 0n)));
  const extent = extentOf(frame);
  if (offsets.some((offset, pile) => offset < 0 || offset >= (extent[pile] ?? 0))) return undefined;
  const [first = 0, second = 0] = offsets;
  return isWrapped(frame)
    ? { column: first % frame.columns, row: Math.floor(first / frame.columns) }
    : { column: first, row: rowsOf(frame) - 1 - second };
}

/** The frame itself if it shows `position`, or else one with that in its middle. */
export function showing(frame: Frame, position: Position): Frame {
  if (cellOf(frame, position)) return frame;
  const half = extentOf(frame).map((sizes) => -Math.floor(sizes / 2));
  const corner = added(position, half);
  const aligned = corner.map((pile) => pile - (pile % BigInt(frame.columns)));
  return { ...frame, corner: isWrapped(frame) ? aligned : corner };
}

/** The next frame with more columns or fewer, if there is one. It keeps `chosen` in view if this one shows it. */
export function zoomed(
  frame: Frame,
  step: 1 | -1,
  chosen: Position | undefined,
): Frame | undefined {
  const choices = isWrapped(frame) ? ROW_LENGTHS : SIDES;
  const columns = choices[choices.indexOf(frame.columns) + step];
  if (columns === undefined) return undefined;
  const next = { ...frame, columns };
  return chosen && cellOf(frame, chosen) ? showing(next, chosen) : next;
}

/** `position` in the slice that `frame` shows. */
export function inSlice(frame: Frame, position: Position): Position {
  return [...position.slice(0, 2), ...frame.corner.slice(2)];
}
