// What the views about a judge's files share.

import type { ComponentChildren, VNode } from "preact";
import type { Framing, Outline, Written } from "../engine/protocol.ts";
import { Remarks } from "../parts/answered.tsx";
import { type Binding, Checkbox, Field, Select } from "../parts/fields.tsx";
import { Files } from "../parts/files.tsx";
import { Report } from "../parts/report.tsx";
import { Status } from "../parts/status.tsx";

const FRAMINGS: [Framing, string][] = [
  ["detect", "As usual"],
  ["count", "A count, then the cases"],
  ["lines", "One case a line"],
  ["zeros", "Until a line of zeros"],
];

/** The usual start of a form whose answers may come from the user's own rule. */
export const SOURCE = { framing: "detect" as Framing, rule: "", acceptsUnproved: false };

/** A game with a layout of its own takes no other. */
export function framingFor(outline: Outline, chosen: Framing): Framing {
  return outline.layout === null ? chosen : "detect";
}

export function Layout({
  outline,
  ...binding
}: Binding<Framing> & { outline: Outline }): VNode | null {
  return outline.layout === null ? <Select label="Layout" options={FRAMINGS} {...binding} /> : null;
}

export const TESTS = { files: "", count: "", max: "", seed: "", given: "" };

interface TestProps {
  field: (key: keyof typeof TESTS) => Binding<string>;
  /** How many there are unless the user says. */
  files: string;
  children?: ComponentChildren;
}

export function TestFields({ field, files, children }: TestProps): VNode {
  return (
    <div class="fields">
      <Field label="Files" placeholder={files} {...field("files")} />
      <Field label="Cases in a file" placeholder="usually 100" {...field("count")} />
      <Field label="Largest number" placeholder="limits, or 1e9" {...field("max")} />
      <Field label="Seed" placeholder="0" {...field("seed")} />
      <Field label="Only where" placeholder="everywhere" {...field("given")} />
      {children}
    </div>
  );
}

interface OwnRuleProps {
  rule: Binding<string>;
  acceptsUnproved: Binding<boolean>;
  /** What the button that sends the form says. */
  action: string;
}

/** The last row of such a form. */
export function OwnRule({ rule, acceptsUnproved, action }: OwnRuleProps): VNode {
  return (
    <div class="fields">
      <Field label="Your own rule" placeholder="none: use what is found" isWide {...rule} />
      <Checkbox label="Accept an unproved rule" {...acceptsUnproved} />
      <button type="submit" class="primary">
        {action}
      </button>
    </div>
  );
}

interface OutputProps {
  written: Written;
  files: File[];
  archive?: string;
  folder?: string;
}

/** Files, after all that their user must know of the rule behind them. */
export function Output({ written: { claim, caution, notes }, ...files }: OutputProps): VNode {
  return (
    <>
      {claim ? <Report report={claim} /> : caution && <Status status="checked" />}
      <Remarks label="Warning" texts={caution ? [caution] : []} />
      <Remarks label="Note" texts={notes} />
      <Files {...files} />
    </>
  );
}
