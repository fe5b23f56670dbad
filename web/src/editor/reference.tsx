import { Fragment, type VNode } from "preact";
import type { Named } from "../engine/protocol.ts";
import { EXAMPLES } from "./examples.ts";
import { FUNCTIONS } from "./vocabulary.ts";

function Terms({ terms }: { terms: Named[] }): VNode {
  return (
    <dl>
      {terms.map(([text, meaning]) => (
        <Fragment key={text}>
          <dt>
            <code>{text}</code>
          </dt>
          <dd>{meaning}</dd>
        </Fragment>
      ))}
    </dl>
  );
}

export function Reference(): VNode {
  return (
    <details class="reference">
      <summary>How to write a game</summary>
      <p>
        Two players move in turn, and no pile may go below zero. Each line is a key and its value,
        and <code>#</code> starts a comment. As you type, the editor offers keys and functions: Tab
        takes the first, and Ctrl+Space lists them all.
      </p>
      {EXAMPLES.map(([title, examples]) => (
        <Fragment key={title}>
          <h3>{title}</h3>
          <Terms terms={examples} />
        </Fragment>
      ))}
      <h3>Expressions</h3>
      <p>
        They are Python's, on integers of any size: <code>{"+ - * // % **"}</code>,{" "}
        <code>& | ^</code>, comparisons, <code>in {"{1, 2}"}</code>, <code>and or not</code>, and{" "}
        these functions.
      </p>
      <Terms terms={FUNCTIONS.map(([name, example, purpose]) => [name + example, purpose])} />
    </details>
  );
}
