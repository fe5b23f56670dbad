import { downloadZip } from "client-zip";
import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { Select } from "./fields.tsx";
import { CopyButton, download } from "./transfer.tsx";
import { MAX_SHOWN } from "./words.tsx";

/** Drawing a larger picture would hold up the page. */
const MAX_PICTURE_BYTES = 1 << 20;

function Picture({ file, description }: { file: File; description: string }): VNode {
  const source = useMemo(() => URL.createObjectURL(file), [file]);
  useEffect(() => () => URL.revokeObjectURL(source), [source]);
  return <img src={source} alt={description} />;
}

function Start({ file }: { file: File }): VNode {
  const [read, setRead] = useState<{ file: File; text: string }>();
  useEffect(() => {
    const start = file.slice(0, MAX_SHOWN).text();
    void start.then((text) => setRead({ file, text }));
  }, [file]);
  return <pre>{read?.file === file && read.text}</pre>;
}

/** A file's picture or the start of its text. */
export function Preview({ file, description }: { file: File; description: string }): VNode {
  const isPicture = file.type.startsWith("image/");
  if (isPicture && file.size > MAX_PICTURE_BYTES) {
    return <p class="hint">The picture is too large to show here. Download it instead.</p>;
  }
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
      <section class="preview" tabIndex={0} aria-label={description} aria-live="off">
        {isPicture ? <Picture file={file} description={description} /> : <Start file={file} />}
      </section>
      {!isPicture && file.size > MAX_SHOWN && (
        <p class="hint">This is the start of {file.size.toLocaleString("en")} bytes.</p>
      )}
    </>
  );
}

export function DownloadButton({ file }: { file: File }): VNode {
  return (
    <button type="button" onClick={() => download(file)}>
      Download {file.name}
    </button>
  );
}

interface FilesProps {
  files: File[];
  /** The name under which they go together, if there are several. */
  archive?: string;
  /** The folder in the archive that holds them. */
  folder?: string;
}

/** Files to look at, copy and download. */
export function Files({ files, archive = "files.zip", folder }: FilesProps): VNode | null {
  const [name, setName] = useState("");
  const file = files.find((one) => one.name === name) ?? files[0];
  if (!file) return null;
  const downloadAll = async (): Promise<void> => {
    const entries = files.map((input) => ({
      input,
      name: folder ? `${folder}/${input.name}` : input.name,
    }));
    download(new File([await downloadZip(entries).blob()], archive));
  };
  return (
    <div class="stack">
      <div class="fields">
        {files.length > 1 && (
          <Select
            label="File"
            options={files.map((one) => [one.name, one.name])}
            value={file.name}
            onChange={setName}
          />
        )}
        <div class="buttons">
          {files.length > 1 && (
            <button type="button" class="primary" onClick={downloadAll}>
              {" "}
              Download all as {archive}{" "}
            </button>
          )}
          <DownloadButton file={file} />
          {file.type !== "image/png" && <CopyButton label="Copy" text={() => file.text()} />}
        </div>
      </div>
      <Preview file={file} description={file.name} />
    </div>
  );
}
