import type { VNode } from "preact";
import { useMemo } from "preact/hooks";

import { useAnswer } from "../engine/use-answer.ts";
import type { Game } from "../game/draft.ts";
import { Answered, Remarks } from "../parts/answered.tsx";
import { Card } from "../parts/card.tsx";
import { VERBATIM } from "../parts/fields.tsx";
import { Files } from "../parts/files.tsx";
import { Report } from "../parts/report.tsx";
import { OpenButton } from "../parts/transfer.tsx";
import { useForm } from "../parts/use-form.ts";
import { framingFor, Layout, OwnRule, SOURCE } from "./judge.tsx";

/** A text area with more than this is slow, so a longer paste is treated as a file. */
const MAX_PASTE = 200_000;

type Values = typeof SOURCE & { cases: string | File };

export function Solve({ game: { general, outline } }: { game: Game }): VNode {
  const { sent, values, ...form } = useForm<Values>("solve", { ...SOURCE, cases: "" });
  const { cases } = values;
  const file = useMemo(() => new Blob([cases]), [cases]);
  const question = sent && {
    game: general,
    framing: framingFor(outline, sent.framing),
    rule: sent.rule,
    acceptsUnproved: sent.acceptsUnproved,
  };
  const answer = useAnswer("solve", question, file);
  const onPaste = (event: ClipboardEvent): void => {
    const text = event.clipboardData?.getData("text") ?? "";
    if (text.length <= MAX_PASTE) return;
    event.preventDefault();
    form.send({ cases: new File([text], "the pasted text") });
  };
  const usual = outline.hasList
    ? "a count of cases, then each list's length and its piles"
    : `a count of cases, then “${outline.piles.join(" ")}” on each line`;
  const hint = `Paste a judge's input to get the winner of each case. Its layout is ${outline.layout ? `“${outline.layout}”` : `usually ${usual}`}.`;
  return (
    <Card title="Answer cases" game={general} hint={hint}>
      <form class="stack" onSubmit={form.onSubmit}>
        {typeof cases === "string" ? (
          <label class="field wide">
            Cases
            <textarea
              {...VERBATIM}
              rows={7}
              value={cases}
              onPaste={onPaste}
              onInput={(event) => form.field("cases").onChange(event.currentTarget.value)}
            />
          </label>
        ) : (
          <p class="buttons">
            Cases from {cases.name}, {cases.size.toLocaleString("en")} bytes.
            <button type="button" onClick={() => form.field("cases").onChange("")}>
              Type instead
            </button>
          </p>
        )}
        <OwnRule rule={form.field("rule")} acceptsUnproved={form.field("acceptsUnproved")} />
        <div class="fields">
          <Layout outline={outline} {...form.field("framing")} />
          <button type="submit" class="primary">
            Answer
          </button>
          <OpenButton label="Answer a file" onOpen={(opened) => form.send({ cases: opened })} />
        </div>
      </form>
      <Answered answer={answer} work="Answering">
        {({ claim, notes }, files) => (
          <>
            {claim && <Report report={claim} />}
            <Remarks label="Note" texts={notes} />
            <p class="hint">
              {files.length ? "The winners, one a line:" : "No case was answered."}
            </p>
          </>
        )}
      </Answered>
      {/* The answers before a bad case come with the failure. */}
      {answer.state === "done" && <Files files={answer.reply.files} />}
    </Card>
  );
}
