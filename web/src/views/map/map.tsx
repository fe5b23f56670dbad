import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { Cells } from "../../engine/protocol.ts";
import { useAnswer, useLatest, valueIn } from "../../engine/use-answer.ts";
import type { Game } from "../../game/draft.ts";
import { Answered } from "../../parts/answered.tsx";
import { Card } from "../../parts/card.tsx";
import { Field } from "../../parts/fields.tsx";
import { useForm, useKept } from "../../parts/use-form.ts";
import { brief, plain } from "../../parts/words.tsx";
import { Explanation, positionHint } from "../position.tsx";
import { Controls } from "./controls.tsx";
import { extentOf, type Frame, firstFrame, type Position, showing } from "./frame.ts";
import { Grid } from "./grid.tsx";
import { WholeMap } from "./whole.tsx";

/** The map does sums on its corner for every label, which must stay quick. */
const MAX_DIGITS = 1000;

const HINT = "Click to ask why. Drag to move.";

interface Place {
  frame: Frame;
  selected?: Position;
}

/** Who wins each position, as far as one cares to go. */
export function OutcomeMap({ game: { fixed, outline } }: { game: Game }): VNode {
  const { piles } = outline;
  const [place, setPlace] = useKept<Place>(`place ${piles.length}`, {
    frame: firstFrame(piles.length),
  });
  const { frame, selected } = place;
  const move = (next: Frame): void => setPlace({ ...place, frame: next });
  const select = (position: Position): void =>
    setPlace({ frame: showing(frame, position), selected: position });

  const question = { game: fixed, corner: frame.corner.join(" "), extent: extentOf(frame) };
  const answer = useAnswer("window", question);
  const value = valueIn(answer);
  const latest = useLatest(value && { ...value, frame });
  // Cells are only ever drawn in the frame that they were asked for.
  const drawn = answer.state === "working" || value ? latest : undefined;

  // Bare numbers would be a case in a game with `start`.
  const named = selected?.map((size, pile) => `${piles[pile]}=${size}`).join(" ");
  const explanation = useAnswer("explain", named ? { game: fixed, position: named } : undefined);
  const verdict = valueIn(explanation)?.words.split("\n", 1)[0];

  const goTo = useForm("go to", { position: "" });
  const located = useAnswer("locate", goTo.sent && { game: fixed, ...goTo.sent });
  const target = valueIn(located);
  const isTooFar = target?.some((pile) => pile.length > MAX_DIGITS);
  useEffect(() => {
    if (!target || isTooFar) return;
    select(target.map(BigInt));
    // The request is spent, or it would pull the map back whenever the game changes.
    goTo.field("position").onChange(goTo.values.position);
  }, [target]);

  return (
    <Card title="Map" game={fixed}>
      <Grid
        frame={drawn?.frame ?? frame}
        cells={drawn?.cells ?? ""}
        piles={piles}
        selected={selected}
        onSelect={select}
        onPan={move}
      />
      <p class="hint caption">{verdict ? brief(plain(verdict), 120) : HINT}</p>
      {drawn && <Legend {...drawn} piles={piles} />}
      <Controls frame={frame} piles={piles} onChange={move} />
      <Answered answer={answer} work="Filling the map" />
      <form class="fields" onSubmit={goTo.onSubmit}>
        <Field
          label="Go to"
          placeholder={positionHint(outline)}
          isWide
          {...goTo.field("position")}
        />
        <button type="submit">Go</button>
      </form>
      <Answered answer={located} work="Reading the position">
        {() =>
          isTooFar && (
            <p class="notice">
              The map reaches piles of {MAX_DIGITS} digits. “Explain” takes larger ones.
            </p>
          )
        }
      </Answered>
      <Explanation answer={explanation} />
      <WholeMap game={fixed} />
    </Card>
  );
}

function Legend({ frame, cells, legend, piles }: Cells & { frame: Frame; piles: string[] }): VNode {
  const ranges = extentOf(frame).map((sizes, pile) => {
    const low = frame.corner[pile] ?? 0n;
    const [from, to] = [low, low + BigInt(sizes - 1)].map((end) => brief(String(end)));
    return sizes === 1 ? `${piles[pile]} = ${from}` : `${piles[pile]} from ${from} to ${to}`;
  });
  const kinds = [...legend, [" ", "not a legal position"] as const];
  return (
    <>
      <ul class="legend">
        {kinds
          .filter(([letter]) => cells.includes(letter))
          .map(([letter, meaning]) => (
            <li key={letter}>
              <span class={`cell ${letter}`}>{letter}</span> {meaning}
            </li>
          ))}
      </ul>
      <p class="hint">Showing {ranges.join(", ")}.</p>
    </>
  );
}
