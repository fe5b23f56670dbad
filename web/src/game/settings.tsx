import type { VNode } from "preact";
import type { Outline } from "../engine/protocol.ts";
import { Select, sides } from "../parts/fields.tsx";
import { TIME_LIMITS } from "./draft.ts";
import type { Editable } from "./use-draft.ts";

/** The choices that hold for every view. */
export function Settings({ outline, draft, edit }: Editable & { outline?: Outline }): VNode {
  return (
    <div class="settings">
      <Select
        label="Who starts"
        options={sides(outline?.players ?? { left: "Left", right: "Right" })}
        value={draft.first}
        onChange={(first) => edit(() => ({ first }))}
      />
      <Select
        label="Time limit"
        options={TIME_LIMITS}
        value={String(draft.seconds)}
        onChange={(seconds) => edit(() => ({ seconds: Number(seconds) }))}
      />
    </div>
  );
}
