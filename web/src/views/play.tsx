import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { GameOptions, MatchEvent, Side } from "../engine/protocol.ts";
import { useAnswer, useLatest, valueIn } from "../engine/use-answer.ts";
import type { Game } from "../game/draft.ts";
import { Answered } from "../parts/answered.tsx";
import { Card } from "../parts/card.tsx";
import { Field, Select, sides } from "../parts/fields.tsx";
import { useForm, useKept } from "../parts/use-form.ts";
import { brief, plain, Words } from "../parts/words.tsx";
import { Piles } from "./piles.tsx";
import { gameToStart, startHint } from "./position.tsx";

interface Opening {
  game: GameOptions;
  position: string;
  you: Side;
}

export function Play({ game }: { game: Game }): VNode {
  const { outline } = game;
  const options = gameToStart(game);
  const form = useForm("play", { position: "", you: "left" as Side, round: 0 }, true);
  const { round, ...start } = form.values;
  const opening = { game: options, ...start };
  // A longer time limit lets the same match go on.
  const id = JSON.stringify([{ ...options, seconds: 0 }, start, round]);
  const restart = (event: Event): void => {
    event.preventDefault();
    form.send({ round: round + 1 });
  };
  return (
    <Card title="Play against perfect play" game={options}>
      <form class="fields" onSubmit={restart}>
        <Field
          label="Start from"
          placeholder={startHint(outline)}
          isWide
          {...form.field("position")}
        />
        <Select label="You are" options={sides(outline)} {...form.choice("you")} />
        <button type="submit">New game</button>
      </form>
      {form.sent && <Match key={id} id={id} opening={opening} />}
    </Card>
  );
}

/** The library judges every move: the page only keeps the lines that were said to it. */
function Match({ id, opening }: { id: string; opening: Opening }): VNode {
  const [said, setSaid] = useKept("match", { id, lines: [] as string[] });
  const [typed, setTyped] = useState("");
  const lines = said.id === id ? said.lines : [];
  const answer = useAnswer("play", { ...opening, lines });
  const value = valueIn(answer);
  const shown = useLatest(value && { ...value, lines });
  const progress = <Answered answer={answer} work="Thinking" />;
  if (!shown) return progress;

  const say = (line: string): void => {
    // A move's letter means something only in the position that was shown.
    if (answer.state === "working") return;
    setSaid({ id, lines: [...shown.lines, line] });
    setTyped("");
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    say(typed);
  };
  const board = shown.events.findLast((event) => "piles" in event);
  const turn = board?.kind === "turn" && !shown.isOver ? board : undefined;
  return (
    <>
      <div class="prose">
        <Words text={shown.introduction} />
      </div>
      <div class="match">
        <div class="stack">
          {board && <Piles piles={board.piles} left={typed} onLeave={turn && setTyped} />}
          {turn && (
            <>
              <form class="fields" onSubmit={submit}>
                <Field
                  label="Piles to leave"
                  placeholder="click stones, or type"
                  isWide
                  value={typed}
                  onChange={setTyped}
                />
                <button type="submit" class="primary">
                  Move
                </button>
                <button type="button" onClick={() => say("hint")}>
                  Hint
                </button>
                <button type="button" onClick={() => say("undo")}>
                  Undo
                </button>
              </form>
              <ul class="moves" aria-label="Your moves">
                {turn.moves.map(({ line, words }) => (
                  <li key={line}>
                    <button type="button" onClick={() => say(line)}>
                      {brief(words, 200)}
                    </button>
                  </li>
                ))}
                {turn.hasMore && <li class="hint">There are more, which you can type.</li>}
              </ul>
            </>
          )}
          {board?.kind === "over" && <Ending words={board.words} />}
        </div>
        <Log events={shown.events} />
      </div>
      {progress}
    </>
  );
}

/** It takes the focus, since the control that had it is gone. */
function Ending({ words }: { words: string }): VNode {
  const element = useRef<HTMLParagraphElement>(null);
  useLayoutEffect(() => {
    if (document.activeElement === document.body) element.current?.focus();
  }, []);
  return (
    <p class="ending" tabIndex={-1} ref={element}>
      {plain(words)}
    </p>
  );
}

function Log({ events }: { events: MatchEvent[] }): VNode {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => element.current?.scrollTo(0, element.current.scrollHeight));
  const told = events.filter((event) => event.kind === "moved" || event.kind === "remark");
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <div class="log prose" role="log" aria-label="The match so far" tabIndex={0} ref={element}>
      {told.length === 0 && <p class="hint">It is your turn.</p>}
      {told.map((event, index) => "words" in event && <Words key={index} text={event.words} />)}
    </div>
  );
}
