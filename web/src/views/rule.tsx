import type { VNode } from "preact";
import type { Derived, Outline, RuleTable } from "../engine/protocol.ts";
import { useAnswer, valueIn } from "../engine/use-answer.ts";
import type { Game } from "../game/draft.ts";
import { Answered, Remarks } from "../parts/answered.tsx";
import { Card } from "../parts/card.tsx";
import { Formula, When } from "../parts/formula.tsx";
import { Copies, statusOf } from "../parts/report.tsx";
import { Status } from "../parts/status.tsx";
import { CopyButton } from "../parts/transfer.tsx";
import { brief, MAX_SHOWN, Words } from "../parts/words.tsx";
import { Automata } from "./automaton/automata.tsx";
import { WithValues } from "./grundy/value-cases.tsx";
import { OutcomeMap } from "./map/map.tsx";
import { SmallCasesMap } from "./map/small.tsx";

/** The line that leads a strategy's steps. */
const ADVICE = /^To win\b/;

export function Rule({ game }: { game: Game }): VNode {
  const { outline } = game;
  // The report covers both players, so who starts must not begin the search again.
  const answer = useAnswer("derive", { game: { ...game.chosen, first: "left" } });
  return (
    <div class="beside-map">
      <div class="stack">
        <Card title="Who wins" game={game.chosen}>
          <Answered answer={answer} work="Seeking the rule">
            {(rule) => <Found rule={rule} outline={outline} />}
          </Answered>
        </Card>
        <Automata game={game.chosen} drawings={valueIn(answer)?.drawings} />
      </div>
      <div class="stack">
        {!outline.hasList && <OutcomeMap name="rule" game={game} />}
        {(outline.hasList || outline.case !== null || outline.hasOutput) && (
          <SmallCasesMap name="rule" game={game} />
        )}
      </div>
    </div>
  );
}

function adviceStart({ rest }: RuleTable): number {
  const start = rest.findIndex((line) => ADVICE.test(line));
  return start < 0 ? rest.length : start;
}

function Found({ rule, outline }: { rule: Derived; outline: Outline }): VNode {
  const tables = rule.tables.filter(({ cases, rest }) => cases.length + rest.length > 0);
  const advised = tables.filter((table) => adviceStart(table) < table.rest.length);
  return (
    <>
      <Status status={statusOf(rule) ?? "unknown"} />
      <Remarks label="Note" texts={rule.notes} />
      {tables.map((table) => (
        <Cases key={table.heading} table={table} />
      ))}
      {(outline.hasOutput || outline.hasDraws) && (
        <p class="hint">
          {outline.hasDraws &&
            "Where the rule says that the starter loses, play may also be drawn. "}
          {outline.hasOutput &&
            "This says who wins. “Solve” and “Export” give the game's own output."}
        </p>
      )}
      <Code rule={rule} outline={outline} />
      {advised.map((table) => (
        <div key={table.heading} class="advice">
          <h3>{tables.length > 1 ? `${table.heading}: how to win` : "How to win"}</h3>
          <Words
            text={table.rest
              .slice(adviceStart(table))
              .filter((line) => line !== "To win:")
              .join("\n")}
          />
        </div>
      ))}
      <div class="grounds">
        <WithValues text={rule.grounds} piles={outline.piles} />
      </div>
    </>
  );
}

function Cases({ table }: { table: RuleTable }): VNode {
  const { heading } = table;
  const lines = table.rest.slice(0, adviceStart(table));
  // A rule that is no formula may still be told in one sentence.
  const [first = ""] = lines;
  const isTold = table.cases.length === 0 && /^(wins|loses) exactly when /.test(first);
  const cases: RuleTable["cases"] = isTold ? [["", first]] : table.cases;
  const rest = lines.slice(isTold ? 1 : 0);
  return (
    <div class="cases">
      <h3>{heading}</h3>
      {cases.length > 0 && (
        <table aria-label={heading}>
          <tbody>
            {cases.map(([when, verdict], index) => (
              <tr key={index}>
                {cases.length > 1 && (
                  <When text={index < cases.length - 1 ? when : undefined} isFirst={index === 0} />
                )}
                <Verdict text={verdict} />
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {rest.length > 0 && <Words text={rest.join("\n")} />}
    </div>
  );
}

function Verdict({ text }: { text: string }): VNode {
  const [verb = ""] = text.split(" ", 1);
  return (
    <td>
      <strong class={verb}>{verb}</strong>
      <Formula text={text.slice(verb.length)} />
    </td>
  );
}

/** The rule as the notation writes it, to paste into a claim or a program. */
function Code({ rule, outline: { players } }: { rule: Derived; outline: Outline }): VNode {
  const {
    left,
    right,
    defs = [],
  }: { left?: string; right?: string; defs?: string[] } = JSON.parse(rule.json);
  const movers =
    left === right
      ? [["the player to move", left]]
      : [
          [`${players.left}, moving first,`, left],
          [`${players.right}, moving first,`, right],
        ];
  return (
    <details>
      <summary>As code</summary>
      <div class="stack">
        {defs.length > 0 && <pre class="code">{defs.join("\n")}</pre>}
        {movers.map(
          ([mover, code]) =>
            code && (
              <div key={mover} class="stack">
                <p class="hint">True just where {mover} wins:</p>
                <pre class="code">{brief(code, MAX_SHOWN)}</pre>
                <div class="buttons quiet">
                  <CopyButton label="Copy code" text={() => code} />
                </div>
              </div>
            ),
        )}
        <Copies report={rule} />
      </div>
    </details>
  );
}
