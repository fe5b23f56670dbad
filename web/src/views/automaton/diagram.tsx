import type { VNode } from "preact";
import { useId, useState } from "preact/hooks";
import type { Drawing } from "../../engine/protocol.ts";
import { type Layout, LINE_HEIGHT, RADIUS } from "./layout.ts";

/** States and arrows. Pointing at a state picks out the arrows that leave it. */
export function Diagram({ drawing, layout }: { drawing: Drawing; layout: Layout }): VNode {
  const [pointed, setPointed] = useState<number>();
  const head = useId();
  const { width, height, centres, arrows } = layout;
  const shade = (state: number): string =>
    pointed === undefined || pointed === state ? "" : "faint";
  return (
    <svg
      class="diagram"
      viewBox={`0 0 ${width} ${height}`}
      style={{ minWidth: `${width * 0.8}px`, maxWidth: `${width * 1.3}px` }}
      role="img"
      aria-label="The automaton as states and arrows. The table of its steps says the same."
    >
      <marker
        id={head}
        viewBox="0 0 10 10"
        refX="9"
        refY="5"
        markerWidth="7"
        markerHeight="7"
        orient="auto"
      >
        <path class="head" d="M0 0 L10 5 L0 10 z" />
      </marker>
      {arrows.map(({ from, to, path }) => (
        <path key={`${from} ${to}`} class={shade(from)} d={path} marker-end={`url(#${head})`} />
      ))}
      {arrows.flatMap(({ from, to, label: { x, y, lines } }) =>
        lines.map((line, index) => (
          <text
            key={`${from} ${to} ${line}`}
            class={`label ${shade(from)}`}
            x={x}
            y={y + (index - (lines.length - 1) / 2) * LINE_HEIGHT}
          >
            {line}
          </text>
        )),
      )}
      {[...centres].map(([state, { x, y }]) => (
        <g
          key={state}
          class={drawing.states[state]?.accepts ? "state accepts" : "state"}
          transform={`translate(${x} ${y})`}
          onPointerEnter={() => setPointed(state)}
          onPointerLeave={() => setPointed(undefined)}
        >
          {state === 0 && <path d={`M0 ${-RADIUS - 26} v25`} marker-end={`url(#${head})`} />}
          <circle r={RADIUS} />
          {drawing.states[state]?.accepts && <circle r={RADIUS - 4} />}
          <text>{drawing.states[state]?.name}</text>
        </g>
      ))}
    </svg>
  );
}
