import { createContext } from "preact";
import { useContext, useState } from "preact/hooks";
import type { Binding } from "./fields.tsx";

/** What was typed in the views, which come and go as the game is edited. */
export const Kept = createContext(new Map<string, unknown>());

/** State that outlives its component, under a name that no other uses. */
export function useKept<T>(name: string, initial: T): [T, (value: T) => void] {
  const kept = useContext(Kept);
  const [, redraw] = useState({});
  const set = (value: T): void => {
    kept.set(name, value);
    redraw({});
  };
  return [kept.has(name) ? (kept.get(name) as T) : initial, set];
}

export interface Form<T> {
  values: T;
  /** The values, unless one was edited since they were sent. No answer outlives its question. */
  sent: T | undefined;
  /** For a control whose change waits to be sent. */
  field: <K extends keyof T>(key: K) => Binding<T[K]>;
  /** For one whose change is sent at once. */
  choice: <K extends keyof T>(key: K) => Binding<T[K]>;
  send: (change: Partial<T>) => void;
  onSubmit: (event: Event) => void;
}

export function useForm<T extends object>(
  name: string,
  initial: T,
  isSentAtFirst = false,
): Form<T> {
  const [{ values, isSent }, set] = useKept(name, { values: initial, isSent: isSentAtFirst });
  const binder =
    (sends: boolean) =>
    <K extends keyof T>(key: K): Binding<T[K]> => ({
      value: values[key],
      onChange: (value) => set({ values: { ...values, [key]: value }, isSent: sends }),
    });
  const send = (change: Partial<T>): void =>
    set({ values: { ...values, ...change }, isSent: true });
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    send({});
  };
  const sent = isSent ? values : undefined;
  return { values, sent, field: binder(false), choice: binder(true), send, onSubmit };
}
