import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { BundledGame } from "../engine/protocol.ts";
import { useAnswer } from "../engine/use-answer.ts";
import { Answered } from "../parts/answered.tsx";
import { Field } from "../parts/fields.tsx";

interface Props {
  onPick: (text: string) => void;
  onClose: () => void;
}

/** A bundled game's first line names its source. */
function sourceOf({ text }: BundledGame): string {
  return /^# (.*)/.exec(text)?.[1] ?? "";
}

export function Gallery({ onPick, onClose }: Props): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const [search, setSearch] = useState("");
  const catalogue = useAnswer("catalogue", {});
  useLayoutEffect(() => dialog.current?.showModal(), []);

  const matches = (game: BundledGame): boolean =>
    [game.name, game.summary, sourceOf(game)]
      .join(" ")
      .toLowerCase()
      .includes(search.trim().toLowerCase());
  const pick = ({ text }: BundledGame): void => {
    onPick(text);
    dialog.current?.close();
  };
  const shelf = (title: string, games: BundledGame[]): VNode => (
    <section>
      <h3>{title}</h3>
      {games.length === 0 && <p class="hint">None matches.</p>}
      <ul class="shelf">
        {games.map((game) => (
          <li key={game.name}>
            <button type="button" onClick={() => pick(game)}>
              <strong>{game.name}</strong> <span>{game.summary}</span>{" "}
              <small>{sourceOf(game)}</small>
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
  return (
    <dialog ref={dialog} onClose={onClose} aria-labelledby="gallery-heading">
      <div class="stack">
        <h2 id="gallery-heading">Gallery</h2>
        <div class="fields">
          <Field label="Search" value={search} onChange={setSearch} isWide />
          <button type="button" onClick={() => dialog.current?.close()}>
            Close
          </button>
        </div>
        <Answered answer={catalogue} work="Listing the games">
          {({ games }) => (
            <>
              {shelf(
                "Games",
                games.filter((game) => !game.isProblem && matches(game)),
              )}
              {shelf(
                "Contest problems",
                games.filter((game) => game.isProblem && matches(game)),
              )}
            </>
          )}
        </Answered>
      </div>
    </dialog>
  );
}
