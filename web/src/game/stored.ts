// A draft as JSON, which is how links and the browser's history keep it.

import { ask } from "../engine/ask.ts";
import type { Named } from "../engine/protocol.ts";
import { type Marked, rewritten } from "./constants.ts";
import { type Draft, draftOf, type Entries, TIME_LIMITS } from "./draft.ts";

/** The first format has no number. It holds the text, the values, who starts and the view. */
const FORMAT = 2;

/** JSON that is sound, but whose draft cannot be had. Its message is for the user. */
export class Unreadable extends Error {}

export function stored(draft: Draft): string {
  return JSON.stringify({ format: FORMAT, ...draft });
}

export async function restored(json: string): Promise<Draft> {
  const { format = 1, ...fields } = JSON.parse(json);
  if (format > FORMAT) {
    throw new Unreadable(
      "This link is from a newer version of the page. Close all its tabs, and open the link again.",
    );
  }
  const draft = validated({ ...draftOf(""), ...fields, text: fields.text });
  return format === 1 ? withConstantsWritten(draft) : draft;
}

function isText(item: unknown): item is string {
  return typeof item === "string";
}

function isNamed(item: unknown): item is Named {
  return Array.isArray(item) && item.length === 2 && item.every(isText);
}

function isEntries(item: unknown): item is Entries {
  return Object.values(item as object).every(
    (entry) => isText(entry) || typeof entry === "boolean",
  );
}

function validated(fields: Draft): Draft {
  const { text, values, narrowed, first, seconds, view, forms } = fields;
  const isSound =
    [text, view, ...narrowed].every(isText) &&
    values.every(isNamed) &&
    ["left", "right"].includes(first) &&
    TIME_LIMITS.some(([limit]) => Number(limit) === seconds) &&
    Object.values(forms).every(isEntries);
  if (!isSound) throw new SyntaxError();
  return { ...draftOf(text), values, narrowed, first, seconds, view, forms };
}

/** In the first format a value may override a constant. Here it goes into the text. */
async function withConstantsWritten(draft: Draft): Promise<Draft> {
  const given = draft.values.filter(([, value]) => value.trim());
  if (given.length === 0) return draft;
  const reply = await ask("outline", { text: draft.text });
  if ("failure" in reply) {
    if (reply.failure.isUndecided) {
      throw new Unreadable(
        `This link could not be opened: ${reply.failure.words}. Reload the page.`,
      );
    }
    // A text with a mistake has no constants to find, so its values stay in sight as a comment.
    const comment = given.map((named) => named.join(" = ").replace(/\s/g, " ")).join(", ");
    return { ...draft, text: `${draft.text}\n# The link also set ${comment}\n` };
  }
  const { constants } = reply.value;
  const { text } = given.reduce<Marked>(
    (marked, [name, value]) => rewritten(marked, name, value.trim()),
    { text: draft.text, constants },
  );
  const values = given.filter(([name]) => !constants.some((own) => own.name === name));
  return { ...draft, text, values };
}
