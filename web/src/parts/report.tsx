import type { VNode } from "preact";
import type { Report as Data } from "../engine/protocol.ts";
import { Remarks } from "./answered.tsx";
import { Status } from "./status.tsx";
import { CopyButton } from "./transfer.tsx";
import { plain, Words } from "./words.tsx";

/** The status of a report is the one in its JSON. */
export function statusOf({ json }: Data): string | undefined {
  return JSON.parse(json).status;
}

export function Copies({ report }: { report: Data }): VNode {
  return (
    <div class="buttons quiet">
      <CopyButton label="Copy text" text={() => plain(report.words)} />
      <CopyButton label="Copy JSON" text={() => report.json} />
    </div>
  );
}

/** Any report of the library. Any children stand for its words. */
export function Report({ report, children }: { report: Data; children?: VNode }): VNode {
  const status = statusOf(report);
  return (
    <div class="stack report">
      {status && <Status status={status} />}
      <Remarks label="Note" texts={report.notes} />
      {children ?? <Words text={report.words} />}
      <Copies report={report} />
    </div>
  );
}
