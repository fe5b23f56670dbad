import { Fragment, type VNode } from "preact";
import { EXAMPLES } from "./examples.ts";

export function Reference(): VNode {
  return (
    <details class="reference">
      <summary>How to write a game</summary>
      <p>
        Two players move in turn, and no pile may go below zero. Each line is a key and its value,
        and <code>#</code> starts a comment.
      </p>
      {EXAMPLES.map(([title, examples]) => (
        <Fragment key={title}>
          <h3>{title}</h3>
          <dl>
            {examples.map(([text, meaning]) => (
              <Fragment key={text}>
                <dt>
                  <code>{text}</code>
                </dt>
                <dd>{meaning}</dd>
              </Fragment>
            ))}
          </dl>
        </Fragment>
      ))}
      <h3>Expressions</h3>
      <p>
        They are Python's, on integers of any size: <code>{"+ - * // % **"}</code>,{" "}
        <code>& | ^</code>, comparisons, <code>in {"{1, 2}"}</code>, <code>and or not</code>, and{" "}
        <code>abs min max isqrt prime</code>. Over a list there are{" "}
        <code>sum xor min max any all len</code>, as in <code>xor(x % 4 for x in a)</code>.
      </p>
    </details>
  );
}
