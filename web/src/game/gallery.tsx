import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { BundledGame } from "../engine/protocol.ts";
import { useAnswer } from "../engine/use-answer.ts";
import { Answered } from "../parts/answered.tsx";
import { Field } from "../parts/fields.tsx";

import { matches } from "./search.ts";
import { GIVES, givenBy, shelved, sourceOf, titleOf } from "./shelves.ts";

interface Props {
  onPick: (text: string) => void;
  onClose: () => void;
}

export function Gallery({ onPick, onClose }: Props): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const [search, setSearch] = useState("");
  const catalogue = useAnswer("catalogue", {});
  useLayoutEffect(() => dialog.current?.showModal(), []);

  const pick = ({ text }: BundledGame): void => {
    onPick(text);
    dialog.current?.close();
  };
  const shelf = ([title, games]: [string, BundledGame[]]): VNode => (
    <section key={title}>
      <h3>{title}</h3>
      <ul class="shelf">
        {games.map((game) => (
          <li key={game.name}>
            <button type="button" onClick={() => pick(game)}>
              <strong>{titleOf(game)}</strong>{" "}
              {game.summary !== titleOf(game) && <span>{game.summary}</span>}{" "}
              <small>{sourceOf(game)}</small>{" "}
              <small class={`gives ${givenBy(game.name)}`}>{GIVES[givenBy(game.name)]}</small>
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
          <Field
            label="Search"
            placeholder="misère, take two, Codeforces…"
            value={search}
            onChange={setSearch}
            isWide
          />
          <button type="button" onClick={() => dialog.current?.close()}>
            Close
          </button>
        </div>
        <Answered answer={catalogue} work="Listing the games">
          {({ games }) => {
            const found = games.filter((game) => matches(game, search));
            return found.length > 0 ? (
              shelved(found).map(shelf)
            ) : (
              <p class="hint">No game matches.</p>
            );
          }}
        </Answered>
      </div>
    </dialog>
  );
}
