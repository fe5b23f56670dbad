import type { VNode } from "preact";
import type { Named } from "../engine/protocol.ts";
import { useAnswer, valueIn } from "../engine/use-answer.ts";
import type { Game } from "../game/draft.ts";
import { Answered } from "../parts/answered.tsx";
import { Card } from "../parts/card.tsx";
import { Field, Select } from "../parts/fields.tsx";
import { useForm } from "../parts/use-form.ts";
import { framingFor, Layout, Output, OwnRule, SOURCE, TESTS, TestFields } from "./judge.tsx";

const HINT =
  "A program to submit, a proof for another tool to confirm, an editorial, or a whole problem for a contest.";
const PACKAGE: Named = ["package", "A problem package (ICPC, Kattis), as a zip"];
const PACKAGE_FILES = "20";
const PACKAGE_NAME = "piles";

export function Export({ game: { general, outline } }: { game: Game }): VNode {
  const formats = valueIn(useAnswer("catalogue", {}))?.formats ?? [];
  const form = useForm("export", { ...SOURCE, ...TESTS, format: "cpp", name: "" }, "sent");
  const { format, name, files, ...values } = form.values;
  const isPackage = format === PACKAGE[0];
  const folder = name.trim() || PACKAGE_NAME;
  const isWellNamed = /^[a-z0-9]+$/.test(folder);
  const source = form.sent && {
    game: general,
    ...values,
    framing: framingFor(outline, values.framing),
  };
  const single = useAnswer(
    "export",
    source && !isPackage ? { ...source, format } : undefined,
    form,
  );
  const tests = source && { ...source, files: files.trim() || PACKAGE_FILES };
  const whole = useAnswer("package", isPackage && isWellNamed ? tests : undefined, form);
  return (
    <Card title="Export" game={general} hint={HINT}>
      <form class="stack" onSubmit={form.onSubmit}>
        <div class="fields">
          <Select
            label="What to write"
            options={[...formats.map((own): Named => [own.name, own.summary]), PACKAGE]}
            {...form.choice("format")}
          />
          <Layout outline={outline} {...form.choice("framing")} />
          {isPackage && (
            <Field label="Short name" placeholder={PACKAGE_NAME} {...form.field("name")} />
          )}
        </div>
        {isPackage && !isWellNamed && (
          <p class="notice" role="alert">
            A problem's short name has only small letters and digits.
          </p>
        )}
        {isPackage && <TestFields field={form.field} files={PACKAGE_FILES} />}
        <OwnRule
          rule={form.field("rule")}
          acceptsUnproved={form.choice("acceptsUnproved")}
          action="Write"
        />
      </form>
      <Answered answer={isPackage ? whole : single} work="Writing">
        {(written, made) => (
          <Output written={written} files={made} archive={`${folder}.zip`} folder={folder} />
        )}
      </Answered>
    </Card>
  );
}
