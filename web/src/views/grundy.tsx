import type { VNode } from "preact";
import { useAnswer, valueIn } from "../engine/use-answer.ts";
import type { Game } from "../game/draft.ts";
import { Answered } from "../parts/answered.tsx";
import { Card } from "../parts/card.tsx";
import { Field } from "../parts/fields.tsx";
import { DownloadButton, Preview } from "../parts/files.tsx";
import { Report } from "../parts/report.tsx";
import { useForm } from "../parts/use-form.ts";
import { Automata } from "./automaton/automata.tsx";

const HINT =
  "A position's Grundy value is the least number that none of its moves leads to. The player to move loses just where it is 0.";

export function Grundy({ game }: { game: Game }): VNode {
  const rule = useAnswer("grundy", { game: game.chosen });
  // A game that has no values would be refused twice.
  const isRefused =
    rule.state === "done" && "failure" in rule.reply && !rule.reply.failure.isUndecided;
  return (
    <>
      <Card title="Grundy values" game={game.chosen} hint={HINT}>
        <Answered answer={rule} work="Seeking a formula or a period">
          {(report) => <Report report={report} />}
        </Answered>
      </Card>
      {!isRefused && <FirstValues game={game} />}
      <Automata game={game.chosen} drawings={valueIn(rule)?.drawings} />
    </>
  );
}

function FirstValues({ game: { fixed, outline } }: { game: Game }): VNode {
  const form = useForm("values", { count: "" }, true);
  const answer = useAnswer("values", form.sent && { game: fixed, ...form.sent });
  const usual = outline.piles.length === 1 ? "100" : "10";
  return (
    <Card title="The first values" game={fixed}>
      <form class="fields" onSubmit={form.onSubmit}>
        <Field label="Piles below" placeholder={usual} {...form.field("count")} />
        <button type="submit">List</button>
      </form>
      <Answered answer={answer} work="Filling the table">
        {(_, [table, plot, ...others]) =>
          table &&
          plot && (
            <>
              <Preview file={table} description="The values in rows" />
              <Preview file={plot} description="A plot of the same values" />
              <div class="buttons">
                {[table, plot, ...others].map((file) => (
                  <DownloadButton key={file.name} file={file} />
                ))}
              </div>
            </>
          )
        }
      </Answered>
    </Card>
  );
}
