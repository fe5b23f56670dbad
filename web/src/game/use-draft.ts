import { useEffect, useRef, useState } from "preact/hooks";
import { DEFAULT_DRAFT, type Draft } from "./draft.ts";
import { recall, remember } from "./history.ts";
import { linkTo, readLink } from "./link.ts";

/** Milliseconds. Browsers refuse to rewrite the address at the speed of typing. */
const PAUSE = 300;

export const TOO_LONG =
  "This game is too long for a link. To keep it or share it, save it as a file.";
const UNKEPT =
  "This game is too long for a link, and a reload or Back would lose it. Save it as a file.";

/** The draft of this entry in the history, or the one to fall back on and why. */
export interface Arrival {
  draft: Draft;
  complaint?: string;
  /** Whether the address may lag behind it. */
  isEdited?: boolean;
}

export async function arrive(fallback: Draft): Promise<Arrival> {
  const recalled = await recall();
  if (recalled) return { draft: recalled, isEdited: true };
  const read = location.hash ? await readLink(location.hash) : DEFAULT_DRAFT;
  return typeof read === "string" ? { draft: fallback, complaint: read } : { draft: read };
}

/** The page's address with this draft in it, unless the draft is too long. */
export async function addressOf(draft: Draft): Promise<string | undefined> {
  const link = await linkTo(draft);
  return link && new URL(link, location.href).href;
}

export interface Editable {
  draft: Draft;
  edit: (change: (draft: Draft) => Partial<Draft>) => void;
}

interface LinkedDraft extends Arrival, Editable {
  /** How many games were opened before this one. */
  serial: number;
  /** Goes to another game, from which Back returns. */
  open: (draft: Draft) => Promise<void>;
}

/** A draft that follows the page's address, and that the address follows once it is edited. */
export function useDraft(arrival: Arrival): LinkedDraft {
  const [state, setState] = useState({ ...arrival, serial: 0 });
  const { draft, isEdited, serial } = state;
  // Edits may come faster than renders.
  const latest = useRef(draft);
  const isKept = useRef(true);

  useEffect(() => {
    let isCurrent = true;
    const record = async (): Promise<void> => {
      const address = await addressOf(draft);
      if (!isCurrent) return;
      history.replaceState(history.state, "", address ?? location.pathname);
      const complaint = isKept.current ? TOO_LONG : UNKEPT;
      setState((now) => ({ ...now, complaint: address ? undefined : complaint }));
    };
    const timer = isEdited ? setTimeout(record, PAUSE) : undefined;
    const stop = (): void => {
      isCurrent = false;
      clearTimeout(timer);
    };
    const follow = async (): Promise<void> => {
      stop();
      const arrived = await arrive(latest.current);
      latest.current = arrived.draft;
      setState({ ...arrived, serial: serial + 1 });
    };
    addEventListener("popstate", follow);
    return () => {
      stop();
      removeEventListener("popstate", follow);
    };
  }, [draft, isEdited, serial]);

  const become = (next: Draft, games: number): void => {
    latest.current = next;
    isKept.current = remember(next);
    setState((now) => ({ ...now, draft: next, isEdited: true, serial: now.serial + games }));
  };
  const edit: Editable["edit"] = (change) =>
    become({ ...latest.current, ...change(latest.current) }, 0);
  const open = async (next: Draft): Promise<void> => {
    const [here, there] = await Promise.all([addressOf(latest.current), addressOf(next)]);
    remember(latest.current);
    history.replaceState(history.state, "", here ?? location.pathname);
    history.pushState(null, "", there ?? location.pathname);
    become(next, 1);
  };
  return { ...state, edit, open };
}
