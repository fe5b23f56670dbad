import { useEffect, useState } from "preact/hooks";
import { DEFAULT_DRAFT, type Draft } from "./draft.ts";
import { linkTo, readLink } from "./link.ts";

/** Milliseconds. Browsers refuse to rewrite the address at the speed of typing. */
const PAUSE = 300;

export const TOO_LONG =
  "This game is too long for a link, so a reload would lose it. Save it as a file.";

/** The draft at the page's address, or the one to fall back on and why. */
export interface Arrival {
  draft: Draft;
  complaint?: string;
}

export async function arrive(fallback: Draft): Promise<Arrival> {
  const read = location.hash ? await readLink(location.hash) : DEFAULT_DRAFT;
  return typeof read === "string" ? { draft: fallback, complaint: read } : { draft: read };
}

/** The page's address with this draft in it, unless the draft is too long. */
export async function addressOf(draft: Draft): Promise<string | undefined> {
  const link = await linkTo(draft);
  return link && new URL(link, location.href).href;
}

interface LinkedDraft extends Arrival {
  /** How many games were opened before this one. */
  serial: number;
  edit: (change: Partial<Draft>) => void;
  /** Goes to another game, from which Back returns. */
  open: (draft: Draft) => Promise<void>;
}

/** A draft that follows the page's address, and that the address follows once it is edited. */
export function useDraft(arrival: Arrival): LinkedDraft {
  const [state, setState] = useState({ ...arrival, isEdited: false, serial: 0 });
  const { draft, isEdited, serial } = state;

  useEffect(() => {
    let isCurrent = true;
    const record = async (): Promise<void> => {
      const address = await addressOf(draft);
      if (!isCurrent) return;
      history.replaceState(null, "", address ?? location.pathname);
      setState((now) => ({ ...now, complaint: address ? undefined : TOO_LONG }));
    };
    const timer = isEdited ? setTimeout(record, PAUSE) : undefined;
    const stop = (): void => {
      isCurrent = false;
      clearTimeout(timer);
    };
    const follow = async (): Promise<void> => {
      stop();
      setState({ ...(await arrive(draft)), isEdited: false, serial: serial + 1 });
    };
    addEventListener("popstate", follow);
    return () => {
      stop();
      removeEventListener("popstate", follow);
    };
  }, [draft, isEdited, serial]);

  const edit = (change: Partial<Draft>): void =>
    setState((now) => ({ ...now, draft: { ...now.draft, ...change }, isEdited: true }));
  const open = async (next: Draft): Promise<void> => {
    const [here, there] = await Promise.all([addressOf(draft), addressOf(next)]);
    history.replaceState(null, "", here);
    history.pushState(null, "", there);
    setState({ draft: next, isEdited: true, serial: serial + 1 });
  };
  return { ...state, edit, open };
}
