// Where the states and arrows of an automaton go.

import { Graph, layout } from "@dagrejs/dagre";
import type { Drawing } from "../../engine/protocol.ts";

export const RADIUS = 18;
export const LINE_HEIGHT = 14;
/** How far a loop reaches to the right of its state's centre. */
const LOOP = 46;
const CHARACTER_WIDTH = 7.3;
const LABELS_IN_A_LINE = 3;
/** Past these a drawing is a tangle, and slow to lay out. */
const MAX_STATES = 40;
const MAX_ARROWS = 120;

export interface Point {
  x: number;
  y: number;
}

export interface Arrow {
  from: number;
  to: number;
  path: string;
  label: Point & { lines: string[] };
}

export interface Layout {
  width: number;
  height: number;
  /** By state. */
  centres: Map<number, Point>;
  arrows: Arrow[];
}

function inLines(labels: string[]): string[] {
  const count = Math.ceil(labels.length / LABELS_IN_A_LINE);
  return Array.from({ length: count }, (_, line) =>
    labels.slice(line * LABELS_IN_A_LINE, (line + 1) * LABELS_IN_A_LINE).join(" "),
  );
}

/** Where the line from a state's centre towards `other` leaves its circle. */
function rim(centre: Point, other: Point): Point {
  const share = (RADIUS + 1) / Math.hypot(other.x - centre.x, other.y - centre.y);
  return { x: centre.x + (other.x - centre.x) * share, y: centre.y + (other.y - centre.y) * share };
}

/** A smooth line from one circle to another, which bends at `turns`. */
function curve(from: Point, turns: Point[], to: Point): string {
  const start = rim(from, turns[0] ?? to);
  const end = rim(to, turns.at(-1) ?? from);
  const bends = turns.map((turn, index) => {
    const next = turns[index + 1];
    const reach = next ? { x: (turn.x + next.x) / 2, y: (turn.y + next.y) / 2 } : end;
    return `Q${turn.x} ${turn.y} ${reach.x} ${reach.y}`;
  });
  return `M${start.x} ${start.y} ${bends.join(" ")}`;
}

function loop({ x, y }: Point): string {
  return `M${x + 16} ${y - 9} C${x + 48} ${y - 24} ${x + 48} ${y + 24} ${x + 17} ${y + 9}`;
}

/** Nothing, if the automaton is too large to draw. The sink is left out. */
export function arrange({ states, sink }: Drawing): Layout | undefined {
  const edges = states
    .flatMap((state, from) =>
      state.edges.map(({ to, labels }) => ({ from, to, lines: inLines(labels) })),
    )
    .filter(({ to }) => to !== sink);
  if (states.length > MAX_STATES || edges.length > MAX_ARROWS) return undefined;
  const sizeOf = (lines: string[]): { width: number; height: number } => ({
    width: Math.max(0, ...lines.map((line) => line.length)) * CHARACTER_WIDTH,
    height: lines.length * LINE_HEIGHT,
  });

  const graph = new Graph();
  graph.setGraph({ nodesep: 16, edgesep: 14, ranksep: 36, marginx: 8, marginy: 30 });
  const drawn = [...states.keys()].filter((state) => state !== sink);
  for (const state of drawn) {
    // A loop and its label stand in the state's own box.
    const own = edges.find(({ from, to }) => from === state && to === state);
    const { width, height } = sizeOf(own?.lines ?? []);
    graph.setNode(String(state), {
      width: 2 * (own ? LOOP + width : RADIUS),
      height: Math.max(2 * RADIUS, height),
    });
  }
  for (const { from, to, lines } of edges.filter(({ from, to }) => from !== to)) {
    graph.setEdge(String(from), String(to), { ...sizeOf(lines), labelpos: "c" });
  }
  layout(graph);

  const centreOf = (state: number): Point => graph.node(String(state));
  const arrows = edges.map(({ from, to, lines }): Arrow => {
    const centre = centreOf(from);
    if (from === to) {
      const x = centre.x + LOOP + sizeOf(lines).width / 2;
      return { from, to, path: loop(centre), label: { x, y: centre.y, lines } };
    }
    const { x, y, points }: Point & { points: Point[] } = graph.edge(String(from), String(to));
    return {
      from,
      to,
      path: curve(centre, points.slice(1, -1), centreOf(to)),
      label: { x, y, lines },
    };
  });
  const centres = new Map(drawn.map((state) => [state, centreOf(state)]));
  return { width: graph.graph().width, height: graph.graph().height, centres, arrows };
}
