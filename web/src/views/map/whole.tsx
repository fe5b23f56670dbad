import type { VNode } from "preact";
import type { GameOptions, Named } from "../../engine/protocol.ts";
import { useAnswer } from "../../engine/use-answer.ts";
import { Answered } from "../../parts/answered.tsx";
import { Field, Select } from "../../parts/fields.tsx";
import { Files } from "../../parts/files.tsx";
import { Report } from "../../parts/report.tsx";
import { useForm } from "../../parts/use-form.ts";

const FORMATS: Named[] = [
  ["png", "PNG"],
  ["svg", "SVG"],
  ["csv", "CSV"],
  ["counts", "Counts only"],
];

/** A map from zero, of any size, as a file. */
export function WholeMap({ game }: { game: GameOptions }): VNode {
  const form = useForm("map", { size: "", format: "png" }, "unsent");
  const answer = useAnswer("map", form.sent && { game, ...form.sent }, form);
  return (
    <details>
      <summary>A larger map, as a file</summary>
      <div class="stack">
        <form class="fields" onSubmit={form.onSubmit}>
          <Field label="Piles below" placeholder="a handy size" {...form.field("size")} />
          <Select label="Format" options={FORMATS} {...form.field("format")} />
          <button type="submit">Draw</button>
        </form>
        <Answered answer={answer} work="Filling the table">
          {(counts, files) => (
            <>
              <Report report={counts} />
              <Files files={files} />
            </>
          )}
        </Answered>
      </div>
    </details>
  );
}
