import type { VNode } from "preact";
import { failureIn, useAnswer, valueIn } from "../../engine/use-answer.ts";
import type { Game } from "../../game/draft.ts";
import { Answered } from "../../parts/answered.tsx";
import { Card } from "../../parts/card.tsx";
import { Field } from "../../parts/fields.tsx";
import { DownloadButton, Preview } from "../../parts/files.tsx";
import { Report } from "../../parts/report.tsx";
import { useForm } from "../../parts/use-form.ts";
import { Automata } from "../automaton/automata.tsx";
import { type Period, Plot, Square } from "./plot.tsx";

import { WithValues } from "./value-cases.tsx";

const HINT =
  "A position's Grundy value is the least number that none of its moves leads to. The player to move loses just where it is 0.";

/** The most values that the library hands over to be plotted. */
const MAX_PLOTTED = 2000;

export function Grundy({ game }: { game: Game }): VNode {
  const answer = useAnswer("grundy", { game: game.chosen });
  const rule = valueIn(answer);
  const { period, start, saltus } = JSON.parse(rule?.json ?? "{}");
  // A period that was found with the parameters open is not that of the values plotted.
  const isOfThePlot = period && String(game.chosen.set) === String(game.fixed.set);
  // A game that has no values would be refused twice.
  const isRefused = failureIn(answer)?.isUndecided === false;
  return (
    <>
      <Card title="Grundy values" game={game.chosen} hint={HINT}>
        <Answered answer={answer} work="Seeking a formula or a period">
          {(report) => (
            <Report report={report}>
              <WithValues text={report.words} piles={game.outline.piles} />
            </Report>
          )}
        </Answered>
      </Card>
      {!isRefused && (
        <FirstValues game={game} period={isOfThePlot ? { period, start, saltus } : undefined} />
      )}
      <Automata game={game.chosen} drawings={rule?.drawings} />
    </>
  );
}

function FirstValues({ game: { fixed, outline }, period }: { game: Game; period?: Period }): VNode {
  const { piles } = outline;
  const form = useForm("values", { count: "" }, "sent");
  const twoPeriods = period ? period.start + 2 * period.period : 0;
  const usual = String(piles.length > 1 ? 10 : Math.max(100, Math.min(twoPeriods, MAX_PLOTTED)));
  const question = form.sent && { game: fixed, count: form.sent.count.trim() || usual };
  const answer = useAnswer("values", question, form);
  return (
    <Card title="The first values" game={fixed}>
      <form class="fields" onSubmit={form.onSubmit}>
        <Field label="Piles below" placeholder={usual} {...form.field("count")} />
        <button type="submit">List</button>
      </form>
      <Answered answer={answer} work="Filling the table">
        {(rows, files) => (
          <>
            {piles.length > 1 ? (
              <Square {...{ rows, piles }} />
            ) : (
              <Plot values={rows[0] ?? []} pile={String(piles[0])} period={period} />
            )}
            {files[0] && <Preview file={files[0]} description="The values in rows" />}
            <div class="buttons quiet">
              {files.map((file) => (
                <DownloadButton key={file.name} file={file} />
              ))}
            </div>
          </>
        )}
      </Answered>
    </Card>
  );
}
