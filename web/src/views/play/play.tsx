import type { VNode } from "preact";
import type { Action, Side } from "../../engine/protocol.ts";
import type { Game } from "../../game/draft.ts";
import { Card } from "../../parts/card.tsx";
import { Field, Select, sides } from "../../parts/fields.tsx";
import { useForm, useKept } from "../../parts/use-form.ts";
import { startHint, startIn } from "../position.tsx";
import { Match, type Opening } from "./match.tsx";

/** A match in which something was done. Only New game ends it. */
interface Begun {
  opening: Opening;
  actions: Action[];
}

/** A longer time limit lets the same match go on. */
function identity({ game, ...start }: Opening): string {
  return JSON.stringify([{ ...game, seconds: 0 }, start]);
}

export function Play({ game }: { game: Game }): VNode {
  const { outline } = game;
  const form = useForm("play", { position: "", you: "left" as Side });
  const [start, setStart] = useKept("start", form.values.position);
  const [begun, setBegun] = useKept<Begun | undefined>("match", undefined);
  const fresh = { ...startIn(game, start), you: form.values.you, splits: outline.splits };
  const opening = begun
    ? { ...begun.opening, game: { ...begun.opening.game, seconds: fresh.game.seconds } }
    : fresh;
  const restart = (event: Event): void => {
    form.onSubmit(event);
    setStart(form.values.position);
    setBegun(undefined);
  };
  return (
    <Card title="Play against perfect play" game={opening.game}>
      <form class="fields" onSubmit={restart}>
        <Field
          label="Start from"
          placeholder={startHint(outline)}
          isWide
          {...form.field("position")}
        />
        <Select label="You are" options={sides(outline.players)} {...form.field("you")} />
        <button type="submit">New game</button>
      </form>
      {identity(opening) !== identity(fresh) && (
        <p class="notice">
          This match goes on as it began. Your changes count from the next “New game”.
        </p>
      )}
      <Match
        key={`${identity(opening)} ${form.round}`}
        opening={opening}
        actions={begun?.actions ?? []}
        onAct={(actions) => setBegun({ opening, actions })}
      />
    </Card>
  );
}
