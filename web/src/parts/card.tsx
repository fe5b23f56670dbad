import type { ComponentChildren, VNode } from "preact";
import { useId } from "preact/hooks";
import type { GameOptions } from "../engine/protocol.ts";
import { brief } from "./words.tsx";

interface Props {
  title: string;
  /** What the content is about. Values that its text does not show are named by the title. */
  game: GameOptions;
  hint?: ComponentChildren;
  children: ComponentChildren;
}

export function Card({ title, game, hint, children }: Props): VNode {
  const id = useId();
  const values = game.set.map((value) => brief(value.replace("=", " = "))).join(", ");
  return (
    <section class="card stack" aria-labelledby={id}>
      <h2 id={id}>
        {title}
        {values && <span class="subject"> for {values}</span>}
      </h2>
      {hint && <p class="hint">{hint}</p>}
      {children}
    </section>
  );
}
