import { createContext } from "preact";
import { useContext, useState } from "preact/hooks";
import type { Entries } from "../game/draft.ts";
import type { Editable } from "../game/use-draft.ts";
import type { Binding } from "./fields.tsx";

interface WorkInHand extends Editable {
  /** What is not worth a place in a link. Opening another game empties it. */
  kept: Map<string, unknown>;
}

/** All that the views hold, which outlives them as they come and go. */
export const Work = createContext(undefined as unknown as WorkInHand);

/** State that outlives its component, under a name that no other uses. */
export function useKept<T>(name: string, initial: T): [T, (value: T) => void] {
  const { kept } = useContext(Work);
  const [, redraw] = useState({});
  const set = (value: T): void => {
    kept.set(name, value);
    redraw({});
  };
  if (!kept.has(name)) kept.set(name, initial);
  return [kept.get(name) as T, set];
}

export interface Form<T> {
  values: T;
  /** The values, unless one was edited since they were sent. No answer outlives its question. */
  sent: T | undefined;
  /** How often it was sent. */
  round: number;
  /** For a control whose change waits to be sent. */
  field: <K extends keyof T>(key: K) => Binding<T[K]>;
  /** For one whose change is sent at once. */
  choice: <K extends keyof T>(key: K) => Binding<T[K]>;
  send: () => void;
  withdraw: () => void;
  onSubmit: (event: Event) => void;
}

/**
 * Fields that the draft holds, and so a link too. `atFirst` says whether they are sent as soon as
 * they are shown: always, never, or if a link filled any in.
 */
export function useForm<T extends Entries>(
  name: string,
  initial: T,
  atFirst: "sent" | "unsent" | "sent if filled" = "sent if filled",
): Form<T> {
  const { draft, edit } = useContext(Work);
  const fits = ([key, value]: [string, unknown]): boolean =>
    typeof value === typeof initial[key] && value !== initial[key];
  const changed = (entries: Entries = {}): Entries =>
    Object.fromEntries(Object.entries(entries).filter(fits));
  const filled = changed(draft.forms[name]);
  const values = { ...initial, ...filled };
  const [{ isSent, round }, set] = useKept(`form ${name}`, {
    isSent: atFirst === "sent if filled" ? Object.keys(filled).length > 0 : atFirst === "sent",
    round: 0,
  });
  const send = (): void => set({ isSent: true, round: round + 1 });
  const withdraw = (): void => set({ isSent: false, round });
  const binder =
    (after: () => void) =>
    <K extends keyof T>(key: K): Binding<T[K]> => ({
      value: values[key],
      onChange: (value) => {
        after();
        edit(({ forms }) => ({
          forms: { ...forms, [name]: changed({ ...forms[name], [key]: value }) },
        }));
      },
    });
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    send();
  };
  const sent = isSent ? values : undefined;
  return {
    values,
    sent,
    round,
    field: binder(withdraw),
    choice: binder(send),
    send,
    withdraw,
    onSubmit,
  };
}
