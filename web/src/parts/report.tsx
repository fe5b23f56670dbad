import type { VNode } from "preact";
import type { Report as Data } from "../engine/protocol.ts";
import { Remarks } from "./answered.tsx";
import { Status } from "./status.tsx";
import { CopyButton } from "./transfer.tsx";
import { plain, Words } from "./words.tsx";

/** Any report of the library. Its status is the one in its JSON. */
export function Report({ report }: { report: Data }): VNode {
  const { status }: { status?: string } = JSON.parse(report.json);
  return (
    <div class="stack report">
      {status && <Status status={status} />}
      <Remarks label="Note" texts={report.notes} />
      <Words text={report.words} />
      <div class="buttons quiet">
        <CopyButton label="Copy text" text={() => plain(report.words)} />
        <CopyButton label="Copy JSON" text={() => report.json} />
      </div>
    </div>
  );
}
