// Text and files on their way in and out of the page.

import type { RefObject, VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

export function download(file: File): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), {
    href,
    download: file.name.split("/").at(-1),
  }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

interface CopyProps {
  label: string;
  text: () => string | Promise<string>;
}

/** Safari lets a page copy only within the click, so a text that is still to come is promised. */
function toClipboard(text: string | Promise<string>): Promise<void> {
  if (!isSecureContext) throw new Error("A browser lets a page copy only over HTTPS.");
  if (typeof text === "string") return navigator.clipboard.writeText(text);
  const blob = text.then((whole) => new Blob([whole], { type: "text/plain" }));
  const written = navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
  // If the text fails, that is the reason to tell.
  return written.catch((error) => blob.then(() => Promise.reject(error)));
}

export function CopyButton({ label, text }: CopyProps): VNode {
  const [outcome, setOutcome] = useState("");
  useEffect(() => {
    const timer = outcome ? setTimeout(setOutcome, 4000, "") : undefined;
    return () => clearTimeout(timer);
  }, [outcome]);
  const copy = async (): Promise<void> => {
    try {
      await toClipboard(text());
      setOutcome("Copied");
    } catch (error) {
      setOutcome(`Not copied. ${error instanceof Error ? error.message : error}`);
    }
  };
  return (
    <>
      <button type="button" onClick={copy}>
        {label}
      </button>
      <span class="hint outcome" role="status">
        {outcome}
      </span>
    </>
  );
}

interface OpenProps {
  label: string;
  onOpen: (file: File) => void;
  /** For a caller that opens the picker itself too. */
  picker?: RefObject<HTMLInputElement | null>;
}

export function OpenButton({ label, onOpen, ...props }: OpenProps): VNode {
  const own = useRef<HTMLInputElement>(null);
  const picker = props.picker ?? own;
  const take = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    const file = currentTarget.files?.[0];
    if (file) onOpen(file);
    // So that the same file can be opened again.
    currentTarget.value = "";
  };
  return (
    <>
      <button type="button" onClick={() => picker.current?.click()}>
        {label}
      </button>
      <input type="file" hidden ref={picker} onChange={take} />
    </>
  );
}
