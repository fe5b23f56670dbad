import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { ask } from "../engine/ask.ts";
import { CopyButton, download, OpenButton } from "../parts/transfer.tsx";
import { type Draft, draftOf } from "./draft.ts";
import { Gallery } from "./gallery.tsx";
import { addressOf, TOO_LONG } from "./use-draft.ts";

interface Props {
  draft: Draft;
  onOpen: (draft: Draft) => void;
}

/** The ways in which a game comes and goes. */
export function Toolbar({ draft, onOpen }: Props): VNode {
  const [isBrowsing, setIsBrowsing] = useState(false);
  const [complaint, setComplaint] = useState<string>();
  const openFile = async (file: File): Promise<void> => {
    const reply = await ask("decode", {}, { file });
    if ("value" in reply) onOpen(draftOf(reply.value));
    setComplaint("failure" in reply ? `${file.name}: ${reply.failure.words}` : undefined);
  };
  const link = async (): Promise<string> => {
    const address = await addressOf(draft);
    if (!address) throw new Error(TOO_LONG);
    return address;
  };
  return (
    <>
      <div class="buttons">
        <button type="button" class="primary" onClick={() => setIsBrowsing(true)}>
          Gallery
        </button>
        <OpenButton label="Open" onOpen={openFile} />
        <button type="button" onClick={() => download(new File([draft.text], "my.game"))}>
          Save
        </button>
        <CopyButton label="Copy link" text={link} />
      </div>
      {complaint && (
        <p class="notice" role="alert">
          {complaint}
        </p>
      )}
      {isBrowsing && (
        <Gallery onPick={(text) => onOpen(draftOf(text))} onClose={() => setIsBrowsing(false)} />
      )}
    </>
  );
}
