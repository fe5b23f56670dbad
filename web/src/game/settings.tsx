import type { VNode } from "preact";
import type { Named, Outline } from "../engine/protocol.ts";
import { Checkbox, Select, Stepper, sides } from "../parts/fields.tsx";
import type { Draft } from "./draft.ts";

const TIME_LIMITS: Named[] = [
  ["1", "1 second"],
  ["10", "10 seconds"],
  ["60", "1 minute"],
  ["600", "10 minutes"],
];

interface Props {
  outline: Outline;
  draft: Draft;
  edit: (change: Partial<Draft>) => void;
  seconds: number;
  setSeconds: (seconds: number) => void;
  isFixed: boolean;
  setIsFixed: (isFixed: boolean) => void;
}

/** The controls that hold for every view. */
export function Settings({ outline, draft, edit, ...props }: Props): VNode {
  const typed = new Map(draft.values);
  const named = [...outline.constants, ...outline.parameters];
  return (
    <div class="settings">
      {named.length > 0 && (
        <fieldset>
          <legend>Values</legend>
          <div class="fields">
            {named.map(([name, standing]) => (
              <Stepper
                key={name}
                label={name}
                value={typed.get(name) ?? ""}
                standing={standing}
                onChange={(value) => edit({ values: [...new Map(typed).set(name, value)] })}
              />
            ))}
          </div>
          {outline.parameters.length > 0 && (
            <Checkbox
              label="Rules and tests for these values only"
              value={props.isFixed}
              onChange={props.setIsFixed}
            />
          )}
        </fieldset>
      )}
      <div class="fields">
        <Select
          label="Who starts"
          options={sides(outline)}
          value={draft.first}
          onChange={(first) => edit({ first })}
        />
        <Select
          label="Time limit"
          options={TIME_LIMITS}
          value={String(props.seconds)}
          onChange={(seconds) => props.setSeconds(Number(seconds))}
        />
      </div>
    </div>
  );
}
