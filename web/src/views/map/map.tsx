import type { VNode } from "preact";
import { useContext, useEffect } from "preact/hooks";
import type { Cells } from "../../engine/protocol.ts";
import { useAnswer, useLatest, valueIn } from "../../engine/use-answer.ts";
import { type Game, withValues } from "../../game/draft.ts";
import { Answered } from "../../parts/answered.tsx";
import { Card } from "../../parts/card.tsx";
import { Field } from "../../parts/fields.tsx";
import { useForm, useKept, Work } from "../../parts/use-form.ts";
import { brief } from "../../parts/words.tsx";
import { byName, placeIn, positionHint } from "../position.tsx";
import { Controls, TOO_FAR } from "./controls.tsx";
import {
  extentOf,
  type Frame,
  firstFrame,
  inSlice,
  MAX_DIGITS,
  type Position,
  showing,
} from "./frame.ts";
import { Grid } from "./grid.tsx";
import { WholeMap } from "./whole.tsx";
import { Why } from "./why.tsx";

interface Place {
  frame: Frame;
  selected?: Position;
}

interface Props {
  /** Maps of one name keep one place. */
  name: string;
  game: Game;
  /** The piles where a claim is wrong. The map begins there. */
  mistake?: string[];
}

function positionOf(piles: string[] | undefined): Position | undefined {
  return piles?.every((pile) => pile.length <= MAX_DIGITS) ? piles.map(BigInt) : undefined;
}

/** Who wins each position, as far as one cares to go. */
export function OutcomeMap({ name, game, mistake }: Props): VNode {
  const { fixed, outline } = game;
  const { piles } = outline;
  const marked = positionOf(mistake);
  const home = firstFrame(piles.length);
  const [{ frame, selected }, setPlace] = useKept<Place>(`place ${piles.length} ${name}`, {
    frame: marked ? showing(home, marked) : home,
  });
  const move = (next: Frame): void =>
    setPlace({ frame: next, selected: selected && inSlice(next, selected) });
  const select = (position: Position): void =>
    setPlace({ frame: showing(frame, position), selected: position });

  const question = { game: fixed, corner: frame.corner.join(" "), extent: extentOf(frame) };
  const answer = useAnswer("window", question);
  const value = valueIn(answer);
  const subject = JSON.stringify([fixed.text, fixed.set]);
  const latest = useLatest(value && { ...value, frame, subject });
  // Cells are only ever drawn in the frame and for the game that they were asked for.
  const drawn =
    (answer.state === "working" || value) && latest?.subject === subject ? latest : undefined;

  // Bare numbers would be a case in a game with `start`.
  const position = selected && byName(piles.map((pile, index) => [pile, String(selected[index])]));
  const ringed = marked ? "The red ring is where the claim is wrong." : TOO_FAR;
  return (
    <Card title="Map" game={fixed} hint={mistake && ringed}>
      <Grid
        frame={drawn?.frame ?? frame}
        cells={drawn?.cells ?? ""}
        {...{ piles, selected, marked }}
        onSelect={select}
        onPan={move}
      />
      <Answered answer={answer} work="Filling the map" />
      <Why
        question={position ? { game: fixed, position } : undefined}
        hint="Click a cell to ask why. Drag to move."
      />
      <Controls game={fixed} {...{ frame, piles, selected }} onChange={move} />
      {!mistake && <GoTo game={game} onArrive={select} />}
      {drawn && <Legend {...drawn} piles={piles} />}
      {!mistake && <WholeMap game={fixed} />}
    </Card>
  );
}

function GoTo({ game, onArrive }: { game: Game; onArrive: (position: Position) => void }): VNode {
  const { edit } = useContext(Work);
  const form = useForm("go to", { position: "" }, "unsent");
  const located = useAnswer("locate", form.sent && placeIn(game, form.sent.position), form);
  const place = valueIn(located);
  const target = positionOf(place?.piles);
  useEffect(() => {
    if (!place || !target) return;
    onArrive(target);
    if (place.parameters.length > 0) edit((draft) => withValues(draft, place.parameters));
    // The request is spent, or it would pull the map back whenever the game changes.
    form.withdraw();
  }, [place]);
  return (
    <>
      <form class="fields" onSubmit={form.onSubmit}>
        <Field
          label="Go to"
          placeholder={positionHint(game.outline)}
          isWide
          {...form.field("position")}
        />
        <button type="submit">Go</button>
      </form>
      <Answered answer={located} work="Reading the position">
        {() => !target && <p class="notice">{TOO_FAR}</p>}
      </Answered>
    </>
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
