// The draft of each entry in the tab's history. The address follows the draft only after a pause,
// and cannot hold a long game at all, so a reload and Back look here first.

import type { Draft } from "./draft.ts";
import { restored, stored } from "./stored.ts";

/** The name of the current entry, which gets one if it has none. */
function entry(): string {
  if (typeof history.state !== "string") {
    history.replaceState(`oneortwo ${crypto.getRandomValues(new Uint32Array(2))}`, "");
  }
  return history.state;
}

/** Whether the browser took it. It may be out of room, or set to store nothing. */
export function remember(draft: Draft): boolean {
  try {
    // A draft that does not fit must not leave an older one in its place.
    sessionStorage.removeItem(entry());
    sessionStorage.setItem(entry(), stored(draft));
    return true;
  } catch {
    return false;
  }
}

export async function recall(): Promise<Draft | undefined> {
  try {
    const json = sessionStorage.getItem(entry());
    return json === null ? undefined : await restored(json);
  } catch {
    return undefined;
  }
}
