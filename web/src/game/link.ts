// A draft as the part of an address after `#`, which a browser sends to no server. It is JSON in
// gzip in base64url: gzip's checksum tells a link that was cut or changed from another game.

import type { Draft } from "./draft.ts";
import { restored, stored, Unreadable } from "./stored.ts";

const PREFIX = "#game=";
const MAX_CHARACTERS = 32_000;
/** A short link can unpack to a thousand times its size. */
const MAX_BYTES = 256 << 10;

const TOO_LARGE = "This link is too large to open. Ask for the game as a file.";

/** Nothing, if the draft is too long for a link. */
export async function linkTo(draft: Draft): Promise<string | undefined> {
  const json = new Blob([stored(draft)]);
  if (json.size > MAX_BYTES) return undefined;
  const packed = new Response(json.stream().pipeThrough(new CompressionStream("gzip")));
  const bytes = new Uint8Array(await packed.arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const link = PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return link.length <= MAX_CHARACTERS ? link : undefined;
}

/** The draft in a link, or what is wrong with the link. */
export async function readLink(link: string): Promise<Draft | string> {
  try {
    return await restored(await unpacked(link));
  } catch (error) {
    return error instanceof Unreadable
      ? error.message
      : "This link is damaged, so its game could not be read. It may have been cut short when it was copied.";
  }
}

function unpacked(link: string): Promise<string> {
  if (link.length > MAX_CHARACTERS) throw new Unreadable(TOO_LARGE);
  if (!link.startsWith(PREFIX)) throw new SyntaxError();
  const base64 = link.slice(PREFIX.length).replaceAll("-", "+").replaceAll("_", "/");
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  return boundedText(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}

async function boundedText(stream: ReadableStream<Uint8Array<ArrayBuffer>>): Promise<string> {
  const reader = stream.getReader();
  let whole = new Blob();
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    whole = new Blob([whole, part.value]);
    if (whole.size > MAX_BYTES) throw new Unreadable(TOO_LARGE);
  }
  return whole.text();
}
