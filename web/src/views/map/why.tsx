import type { VNode } from "preact";
import { useAnswer } from "../../engine/use-answer.ts";
import { Explanation, type PositionQuestion } from "../position.tsx";

/** The explanation of the place that was chosen on a map. It scrolls by itself, so the controls below it stay near. */
export function Why({ question, hint }: { question?: PositionQuestion; hint: string }): VNode {
  const answer = useAnswer("explain", question);
  if (!question) return <p class="hint caption">{hint}</p>;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <section class="why" aria-label="The chosen position" tabIndex={0}>
      <Explanation answer={answer} />
    </section>
  );
}
