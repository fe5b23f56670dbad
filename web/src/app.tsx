import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Editor } from "./editor/editor.tsx";
import { Reference } from "./editor/reference.tsx";
import { useAnswer, useLatest, valueIn } from "./engine/use-answer.ts";
import { gameOf, overrides } from "./game/draft.ts";
import { Settings } from "./game/settings.tsx";
import { Toolbar } from "./game/toolbar.tsx";
import { type Arrival, useDraft } from "./game/use-draft.ts";
import icon from "./icon.svg";
import { Answered } from "./parts/answered.tsx";
import { Words } from "./parts/words.tsx";
import { Views } from "./views/views.tsx";

/** Milliseconds without a change, after which the text is read. */
const PAUSE = 300;

function useHasSettled(text: string): boolean {
  const [settled, setSettled] = useState<string | undefined>(text);
  useEffect(() => {
    const timer = setTimeout(setSettled, PAUSE, text);
    return () => clearTimeout(timer);
  }, [text]);
  return settled === text;
}

export function App({ arrival }: { arrival: Arrival }): VNode {
  const { draft, complaint, serial, edit, open } = useDraft(arrival);
  const [seconds, setSeconds] = useState(10);
  const [isFixed, setIsFixed] = useState(false);
  const question = { text: draft.text, set: overrides(draft.values) };
  const reading = useAnswer("outline", useHasSettled(draft.text) ? question : undefined);
  const outline = valueIn(reading);
  const controls = useLatest(outline);
  const failure =
    reading.state === "done" && "failure" in reading.reply ? reading.reply.failure : undefined;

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
        <section class="game" aria-labelledby="game-heading">
          <h2 id="game-heading">The game</h2>
          <Toolbar draft={draft} onOpen={open} />
          {complaint && (
            <p class="notice" role="alert">
              {complaint}
            </p>
          )}
          <Editor text={draft.text} onChange={(text) => edit({ text })} error={failure} />
          {controls && (
            <Settings
              {...{ draft, edit, seconds, setSeconds, isFixed, setIsFixed }}
              outline={controls}
            />
          )}
          {/* While it is out of date it keeps its room, so that nothing jumps. */}
          <div class={outline ? "prose" : "prose outdated"}>
            {controls && <Words text={controls.words} />}
          </div>
          <Reference />
        </section>
        <Views
          view={draft.view}
          onView={(view) => edit({ view })}
          serial={serial}
          game={outline && gameOf(draft, outline, seconds, isFixed)}
        >
          <Answered answer={reading} work="Reading the game" />
        </Views>
      </main>
      <footer>Everything is worked out in your browser, and nothing is sent anywhere.</footer>
    </>
  );
}
