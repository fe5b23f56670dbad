import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { Editor } from "./editor/editor.tsx";
import { Reference } from "./editor/reference.tsx";
import { failureIn, useAnswer, useLatest, valueIn } from "./engine/use-answer.ts";
import { gameOf } from "./game/draft.ts";
import { Settings } from "./game/settings.tsx";
import { Toolbar } from "./game/toolbar.tsx";
import { type Arrival, useDraft } from "./game/use-draft.ts";
import { Values } from "./game/values.tsx";
import icon from "./icon.svg";
import { Answered } from "./parts/answered.tsx";
import { Work } from "./parts/use-form.ts";
import { Words } from "./parts/words.tsx";
import { Views } from "./views/views.tsx";

/** Milliseconds without a key, after which the text is read. */
const PAUSE = 300;

export function App({ arrival }: { arrival: Arrival }): VNode {
  const { draft, complaint, serial, edit, open } = useDraft(arrival);
  const { text } = draft;
  const [justTyped, setJustTyped] = useState<string>();
  useEffect(() => {
    const timer = setTimeout(setJustTyped, PAUSE, undefined);
    return () => clearTimeout(timer);
  }, [justTyped]);
  const type = (typed: string, isAnotherGame: boolean): void => {
    setJustTyped(typed);
    edit(() => (isAnotherGame ? { text: typed, values: [], narrowed: [] } : { text: typed }));
  };

  const answer = useAnswer("outline", justTyped === text ? undefined : { text });
  const outline = valueIn(answer);
  const reading = useLatest(outline && { text, outline });
  const kept = useMemo(() => new Map<string, unknown>(), [serial]);
  // While the text is being read, the view of the last one keeps its room, so that nothing jumps.
  const isPending = answer.state === "unasked" || answer.state === "working";
  const last = useLatest(
    outline ? { serial, game: gameOf(draft, outline) } : isPending ? undefined : { serial },
  );
  const game = last?.serial === serial ? last.game : undefined;

  return (
    <>
      <header>
        <h1>
          <img src={icon} alt="" />
          oneortwo
        </h1>
        <p>Write down a pile game. Get the rule for who wins, its proof, and a program.</p>
      </header>
      <main>
        <section class="game" aria-label="The game">
          <Toolbar draft={draft} onOpen={open} />
          {complaint && (
            <p class="notice" role="alert">
              {complaint}
            </p>
          )}
          <Editor text={text} onChange={type} error={failureIn(answer)} />
          <Settings {...{ draft, edit }} outline={reading?.outline} />
        </section>
        <Work.Provider value={{ draft, edit, kept }}>
          <Views
            key={serial}
            view={draft.view}
            onView={(view) => edit(() => ({ view }))}
            values={reading && <Values {...{ reading, draft, edit }} />}
            game={game}
            isOutdated={!outline}
          >
            <Answered answer={answer} work="Reading the game" />
          </Views>
        </Work.Provider>
        <section class="about" aria-labelledby="about-heading">
          <h2 id="about-heading">In words</h2>
          <div class={outline ? undefined : "outdated"}>
            {reading && <Words text={reading.outline.words} />}
          </div>
          <Reference />
        </section>
      </main>
      <footer>Everything is worked out in your browser, and nothing is sent anywhere.</footer>
    </>
  );
}
