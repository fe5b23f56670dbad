import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Action, MatchEvent, Side } from "../../engine/protocol.ts";
import { useAnswer, useLatest, valueIn } from "../../engine/use-answer.ts";
import { Answered } from "../../parts/answered.tsx";
import { Field } from "../../parts/fields.tsx";
import { brief, plain, Words } from "../../parts/words.tsx";
import type { PositionQuestion } from "../position.tsx";
import { Piles } from "./piles.tsx";
import { useSingleTap } from "./single-tap.ts";
import { leaving, type Taken } from "./stones.ts";

export interface Opening extends PositionQuestion {
  you: Side;
  splits: boolean;
}

interface Props {
  opening: Opening;
  actions: Action[];
  onAct: (actions: Action[]) => void;
}

const BLANK: { typed: string; taken: Taken } = { typed: "", taken: new Map() };

/** The library judges every move: the page only keeps what was asked of it. */
export function Match({ opening: { splits, ...opening }, actions, onAct }: Props): VNode {
  const answer = useAnswer("play", { ...opening, actions });
  const value = valueIn(answer);
  const shown = useLatest(value && { ...value, actions });
  const told = shown?.events.filter((event) => event.kind === "moved") ?? [];
  // What was entered stays after a refusal, to be mended, and goes when the position changes.
  const [entry, setEntry] = useState({ ...BLANK, after: 0 });
  const { typed, taken } = entry.after === told.length ? entry : BLANK;
  const { moved, onClickCapture } = useSingleTap();
  const progress = <Answered answer={answer} work="Thinking" />;
  if (!shown) return progress;

  const act = (action: Action): void => {
    // A move's letter means something only in the position that was shown.
    if (answer.state === "working") return;
    if (typeof action !== "string") moved();
    if (action === "undo") setEntry({ ...BLANK, after: 0 });
    onAct([...shown.actions, action]);
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    if (typed.trim()) act({ try: typed });
  };
  const board = shown.events.findLast((event) => "piles" in event);
  const turn = board?.kind === "turn" ? board : undefined;
  const last = shown.events.at(-1);
  const reply = told.at(-1);
  const take = (next: Taken): void =>
    setEntry({ typed: leaving(board?.piles ?? [], next), taken: next, after: told.length });
  const undo = (
    <button type="button" disabled={!told.some((move) => move.isYours)} onClick={() => act("undo")}>
      Undo
    </button>
  );
  return (
    <div class="match" onClickCapture={onClickCapture}>
      <div class="stack">
        <p class="latest">
          {reply && !reply.isYours ? brief(reply.words, 200) : turn && "It is your turn."}
        </p>
        {board && <Piles piles={board.piles} {...{ taken, splits }} onTake={turn && take} />}
        {board?.kind === "over" && (
          <div class="buttons">
            <Ending words={board.words} />
            {undo}
          </div>
        )}
        {turn && (
          <form class="fields" onSubmit={submit}>
            <Field
              label="Piles to leave"
              placeholder="click stones, or type"
              isWide
              value={typed}
              onChange={(text) => setEntry({ ...BLANK, typed: text, after: told.length })}
            />
            <button type="submit" class="primary">
              Move
            </button>
            <button type="button" onClick={() => act("hint")}>
              Hint
            </button>
            {undo}
          </form>
        )}
        <div class="remark" role="status">
          {last?.kind === "remark" && <Words text={last.words} />}
        </div>
        {progress}
        {turn && (
          <ul class="moves" aria-label="Your moves">
            {turn.moves.map(({ line, words }) => (
              <li key={line}>
                <button type="button" onClick={() => act({ choose: line })}>
                  {brief(words, 200)}
                </button>
              </li>
            ))}
            {turn.hasMore && <li class="hint">There are more, which you can type.</li>}
          </ul>
        )}
      </div>
      <div class="stack">
        <Words text={shown.introduction} />
        <Log moves={told} />
      </div>
    </div>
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

function Log({ moves }: { moves: (MatchEvent & { kind: "moved" })[] }): VNode {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => element.current?.scrollTo(0, element.current.scrollHeight));
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <div class="log" role="log" aria-label="The match so far" tabIndex={0} ref={element}>
      {moves.length === 0 && <p class="hint">No move has been made.</p>}
      {moves.map(({ words }, index) => (
        <Words key={index} text={words} />
      ))}
    </div>
  );
}
