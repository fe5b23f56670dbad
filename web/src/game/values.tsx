import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Constant, Outline } from "../engine/protocol.ts";
import { Checkbox, Stepper } from "../parts/fields.tsx";
import { type Marked, rewritten } from "./constants.ts";
import { isNarrowed, parametersOf, withValues } from "./draft.ts";
import type { Editable } from "./use-draft.ts";

/** The last text that the library could read, and what it found. */
export interface Reading {
  text: string;
  outline: Outline;
}

/** A control for each constant, which edits the text, and for each parameter. */
export function Values({ reading, draft, edit }: Editable & { reading: Reading }): VNode | null {
  const { outline } = reading;
  // A half-typed value leaves a text that cannot be read, and its control must go on working.
  const [own, setOwn] = useState<Marked>();
  const marked = own?.text === draft.text ? own : { ...reading, constants: outline.constants };
  const isStale = marked.text !== draft.text;
  const typed = new Map(draft.values);
  if (marked.constants.length + outline.parameters.length === 0) return null;

  const constant = ({ name, from, to }: Constant): VNode => {
    const written = marked.text.slice(from, to);
    const read = outline.constants.find((one) => one.name === name)?.value ?? "";
    return (
      <Stepper
        key={name}
        label={name}
        value={written}
        standing={read}
        worth={reading.text === draft.text ? read : written}
        isSigned
        isDisabled={isStale}
        onChange={(value) => {
          const next = rewritten(marked, name, value);
          setOwn(next);
          edit(() => ({ text: next.text }));
        }}
      />
    );
  };
  return (
    <section class="values" aria-labelledby="values-heading">
      <h2 id="values-heading">Values</h2>
      {marked.constants.map(constant)}
      {outline.parameters.map(([name, example]) => (
        <Stepper
          key={name}
          label={name}
          value={typed.get(name) ?? ""}
          standing={example}
          onChange={(value) => edit((now) => withValues(now, [[name, value]]))}
        />
      ))}
      {outline.parameters.length > 0 && (
        <Checkbox
          label="These values only"
          title="Rules and tests cover every value unless this is ticked"
          value={isNarrowed(draft, outline)}
          onChange={(isOn) => edit(() => ({ narrowed: isOn ? parametersOf(outline) : [] }))}
        />
      )}
    </section>
  );
}
