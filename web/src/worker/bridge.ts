// The calls between a worker and the library. `bridge/src/host.rs` is the other side.

import { type Job, MAX_FILE_MIB, type Reply, undecided } from "../engine/protocol.ts";

/** WebAssembly never gives memory back, so an instance that grew past this is not used again. */
const MAX_IDLE_BYTES = 256 << 20;

const TYPES: Record<string, string> = { png: "image/png", svg: "image/svg+xml" };

interface Exports {
  memory: WebAssembly.Memory;
  answer: () => void;
}

const CHANGED = "the file could not be read. It may have changed or gone. Choose it again.";

/** Nothing, if the browser will no longer read it. */
function textOf(file: Blob): string | undefined {
  try {
    return new FileReaderSync().readAsText(file);
  } catch (error) {
    if (error instanceof DOMException) return undefined;
    throw error;
  }
}

/** One instance of the library, which remembers what it last found. */
export class Bridge {
  #exports: Exports;
  #unread = new Uint8Array();
  #files: File[] = [];
  #reply: string | undefined;
  #hasTrapped = false;

  constructor(library: WebAssembly.Module, progress: (share: number) => void) {
    const host = {
      milliseconds: (): number => performance.now(),
      progress,
      read: (start: number, room: number): number => this.#read(this.#bytes(start, room)),
      file: (name: number, nameLength: number, start: number, length: number): void =>
        this.#attach(this.#text(name, nameLength), this.#bytes(start, length)),
      reply: (start: number, length: number): void => {
        this.#reply = this.#text(start, length);
      },
    };
    this.#exports = new WebAssembly.Instance(library, { host }).exports as unknown as Exports;
  }

  get isSpent(): boolean {
    return this.#hasTrapped || this.#exports.memory.buffer.byteLength > MAX_IDLE_BYTES;
  }

  answer({ request, file }: Job): Reply<unknown> {
    if (file && file.size > MAX_FILE_MIB << 20) {
      return undecided(`the page reads files of up to ${MAX_FILE_MIB} MiB`);
    }
    const text = file ? textOf(file) : "";
    if (text === undefined)
      return { failure: { isUndecided: false, words: CHANGED, mark: null, line: null }, files: [] };
    this.#unread = new TextEncoder().encode(`${request}\n${text}`);
    this.#files = [];
    this.#reply = undefined;
    try {
      this.#exports.answer();
    } catch (error) {
      this.#hasTrapped = true;
      if (!(error instanceof WebAssembly.RuntimeError)) throw error;
    }
    // A panic replies before it traps, which leaves a failed allocation.
    if (this.#reply === undefined) return undecided("the browser ran out of memory");
    return { ...JSON.parse(this.#reply), files: this.#files };
  }

  #read(room: Uint8Array): number {
    const part = this.#unread.subarray(0, room.length);
    this.#unread = this.#unread.subarray(part.length);
    room.set(part);
    return part.length;
  }

  #attach(name: string, content: Uint8Array<ArrayBuffer>): void {
    const type = TYPES[name.split(".").at(-1) ?? ""] ?? "";
    this.#files.push(new File([content], name, { type }));
  }

  #text(start: number, length: number): string {
    return new TextDecoder().decode(this.#bytes(start, length));
  }

  #bytes(start: number, length: number): Uint8Array<ArrayBuffer> {
    // Addresses past 2 GiB arrive as negative numbers.
    return new Uint8Array(this.#exports.memory.buffer, start >>> 0, length >>> 0);
  }
}
