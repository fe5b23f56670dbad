import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { Drawing, GameOptions } from "../../engine/protocol.ts";
import { Card } from "../../parts/card.tsx";
import { Diagram } from "./diagram.tsx";
import { arrange } from "./layout.ts";

/** The automata of a report, if it has any. */
export function Automata({
  game,
  drawings = [],
}: {
  game: GameOptions;
  drawings?: Drawing[];
}): VNode {
  return (
    <>
      {drawings.map((drawing) => (
        <Card key={drawing.title} title={drawing.title} game={game} hint={drawing.caption}>
          <Automaton drawing={drawing} />
        </Card>
      ))}
    </>
  );
}

function Automaton({ drawing }: { drawing: Drawing }): VNode {
  const layout = useMemo(() => arrange(drawing), [drawing]);
  const sink = drawing.sink === null ? undefined : drawing.states[drawing.sink];
  const hasRing = drawing.states.some((state) => state.accepts && state !== sink);
  return (
    <>
      {layout ? (
        <>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
          <figure class="scrolls" tabIndex={0}>
            <Diagram drawing={drawing} layout={layout} />
          </figure>
          <p class="hint">
            {hasRing ? "A state with a double ring accepts." : "No state that is drawn accepts."}{" "}
            {sink &&
              `Digits that have no arrow lead to ${sink.name}, which is never left and ${sink.accepts ? "accepts" : "does not accept"}.`}
          </p>
        </>
      ) : (
        <p class="hint">It is too large to draw here. “Export” writes it for Graphviz.</p>
      )}
      <details>
        <summary>The table of its steps</summary>
        <Steps states={drawing.states} />
      </details>
    </>
  );
}

function Steps({ states }: Pick<Drawing, "states">): VNode {
  return (
    <table class="steps">
      <thead>
        <tr>
          <th scope="col">State</th>
          <th scope="col">Accepts</th>
          <th scope="col">Digits, and where they lead</th>
        </tr>
      </thead>
      <tbody>
        {states.map(({ name, accepts, edges }) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            <td>{accepts ? "yes" : "no"}</td>
            <td>
              <code>
                {edges
                  .map(({ to, labels }) => `${labels.join(" ")} → ${states[to]?.name}`)
                  .join("; ")}
              </code>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
