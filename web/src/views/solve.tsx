import type { VNode } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { CodeBox, type Mark } from "../editor/code-box.tsx";
import { MAX_FILE_MIB, type Value } from "../engine/protocol.ts";
import { useAnswer, valueIn } from "../engine/use-answer.ts";
import type { Game } from "../game/draft.ts";
import { Answered, Failed, Remarks } from "../parts/answered.tsx";
import { Card } from "../parts/card.tsx";
import { Files } from "../parts/files.tsx";
import { Report } from "../parts/report.tsx";
import { OpenButton } from "../parts/transfer.tsx";
import { useForm, useKept } from "../parts/use-form.ts";
import { framingFor, Layout, OwnRule, SOURCE } from "./judge.tsx";

type Solved = Value<"solve">;

/** The line that failed, and those that a note is about. */
function marksOf({ notes, failure }: Solved): Mark[] {
  const noted = notes.flatMap((words) => {
    const line = /^line (\d+)/.exec(words)?.[1];
    return line ? [{ line: Number(line), words, isWarning: true }] : [];
  });
  return failure?.line ? [...noted, { line: failure.line, words: failure.words }] : noted;
}

/** A file as it is now. One that is too large or cannot be read is left for the worker to refuse. */
async function copyOf(file: File): Promise<File> {
  if (file.size > MAX_FILE_MIB << 20) return file;
  return file.arrayBuffer().then(
    (bytes) => new File([bytes], file.name),
    () => file,
  );
}

function hintFor({ outline }: Game): string {
  const usual = outline.hasList
    ? "a count of cases, then each list's length and its piles"
    : `a count of cases, then “${outline.piles.join(" ")}” on each line`;
  const layout = outline.layout ? `“${outline.layout}”` : `usually ${usual}`;
  return `Paste a judge's input to get the ${outline.hasOutput ? "output" : "winner"} of each case. Its layout is ${layout}.`;
}

export function Solve({ game }: { game: Game }): VNode {
  const { general, outline } = game;
  const { sent, ...form } = useForm("solve", SOURCE, "unsent");
  const [typed, setTyped] = useKept("typed cases", "");
  const [file, setFile] = useKept<File | undefined>("file of cases", undefined);
  const cases = useMemo(() => file ?? new Blob([typed]), [file, typed, form.round]);
  const picker = useRef<HTMLInputElement>(null);
  const question = sent && { game: general, ...sent, framing: framingFor(outline, sent.framing) };
  const answer = useAnswer("solve", question, { file: cases, round: form.round });
  const solved = valueIn(answer);
  const open = async (opened: File): Promise<void> => {
    setFile(await copyOf(opened));
    form.send();
  };
  const close = (): void => {
    setFile(undefined);
    form.withdraw();
  };
  // A page cannot tell whether a file has changed, nor be sure to read all of it if it has.
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    if (file) picker.current?.click();
    else form.send();
  };
  // A choice is about the copy in hand, and need not wait for Answer.
  const bind = file ? form.choice : form.field;
  return (
    <Card title="Answer cases" game={general} hint={hintFor(game)}>
      <form class="stack" onSubmit={onSubmit}>
        {!file && (
          <CodeBox
            label="Cases"
            text={typed}
            marks={solved ? marksOf(solved) : []}
            onChange={(text) => {
              setTyped(text);
              form.withdraw();
            }}
          />
        )}
        <div class="fields">
          {file && (
            <p class="buttons">
              Cases from {file.name}, {file.size.toLocaleString("en")} bytes, as it was when you
              chose it. “Answer” asks for it again.
              <button type="button" onClick={close}>
                Type instead
              </button>
            </p>
          )}
          <OpenButton label="Answer a file" onOpen={open} picker={picker} />
          <Layout outline={outline} {...bind("framing")} />
        </div>
        <OwnRule
          rule={form.field("rule")}
          acceptsUnproved={bind("acceptsUnproved")}
          action="Answer"
        />
      </form>
      <Answered answer={answer} work="Answering">
        {(value, files) => <Answers solved={value} files={files} />}
      </Answered>
    </Card>
  );
}

function Answers({ solved, files }: { solved: Solved; files: File[] }): VNode {
  const { claim, notes, failure } = solved;
  const [doubtful] = marksOf(solved).filter((mark) => mark.isWarning);
  // So that a download cannot pass for the whole.
  const shown = useMemo(
    () => (failure ? files.map((file) => new File([file], `partial-${file.name}`)) : files),
    [failure, files],
  );
  return (
    <>
      {claim && <Report report={claim} />}
      <Remarks label="Note" texts={notes} />
      {failure && <Failed failure={failure} />}
      {files.length === 0 ? (
        <p class="hint">No case was answered.</p>
      ) : (
        <h3>{failure ? "Partial answers" : "Answers"}</h3>
      )}
      {failure && files.length > 0 && (
        <p class="hint">
          They stop before the case that failed.{" "}
          {doubtful &&
            `From line ${doubtful.line} on, the numbers may not have been read as you meant them.`}
        </p>
      )}
      <Files files={shown} />
    </>
  );
}
