// Completions for keys and functions, and what each is for when it is pointed at.

import {
  acceptCompletion,
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
  moveCompletionSelection,
  snippetCompletion,
} from "@codemirror/autocomplete";
import type { EditorState, Extension } from "@codemirror/state";
import { type EditorView, hoverTooltip, keymap, type Tooltip } from "@codemirror/view";
import { FUNCTIONS, KEYS, OWN_FUNCTIONS, type Term } from "./vocabulary.ts";

/** These take names or words, and no expression. */
const WITHOUT_FUNCTIONS = ["piles", "players", "signed", "octal", "input"];

/** What may begin at `at`: the keys, the functions, or nothing within a comment or a quote. */
function termsAt({ doc }: EditorState, at: number): Term[] {
  const before = doc.sliceString(doc.lineAt(at).from, at).replace(/"[^"]*"/g, "");
  if (/["#]/.test(before)) return [];
  const statement = before.slice(before.lastIndexOf(";") + 1);
  if (!statement.trim()) return KEYS;
  const key = /^\s*([a-z]+)\s*:/i.exec(statement)?.[1]?.toLowerCase();
  if (!key || WITHOUT_FUNCTIONS.includes(key)) return [];
  const own = Object.entries(OWN_FUNCTIONS).find(([name]) => name === key);
  return [...FUNCTIONS, ...(own?.[1] ?? [])];
}

function completion(term: Term): Completion {
  const [label, , detail] = term;
  return KEYS.includes(term)
    ? { label, detail, apply: `${label}: `, boost: -KEYS.indexOf(term) }
    : snippetCompletion(`${label}(#{})`, { label, detail });
}

function complete(context: CompletionContext): CompletionResult | null {
  const word = context.matchBefore(/\w*/);
  if (!word) return null;
  const terms = termsAt(context.state, word.from);
  // One letter is most often a pile.
  if (!context.explicit && word.text.length < (terms === KEYS ? 1 : 2)) return null;
  const fitting = terms.filter(([name]) => name.startsWith(word.text));

  return {
    from: word.from,
    options: fitting.map(completion),
    // Without this the list is disabled for a moment after each letter, and Tab then leaves the editor.
    update: (_current, _from, _to, next) => complete(next),
  };
}

function describe({ state }: EditorView, at: number): Tooltip | null {
  const word = state.wordAt(at);
  if (!word) return null;
  const terms = termsAt(state, word.from);
  const term = terms.find(([name]) => name === state.sliceDoc(word.from, word.to));
  const isCalled = state.sliceDoc(word.to, word.to + 1) === "(";
  if (!term || (terms !== KEYS && !isCalled)) return null;
  const [name, example, purpose] = term;
  const dom = Object.assign(document.createElement("p"), { className: "purpose" });
  const code = document.createElement("code");
  code.textContent = terms === KEYS ? `${name}: ${example}` : name + example;
  dom.append(`${purpose}. For example, `, code);
  return { pos: word.from, end: word.to, create: () => ({ dom }) };
}

/** Enter stays a new line until an arrow key has chosen, since a line may end in a name such as `su`. */
export const guidance: Extension = [
  autocompletion({ override: [complete], icons: false, selectOnOpen: false, interactionDelay: 0 }),
  keymap.of([{ key: "Tab", run: acceptFirst }]),
  hoverTooltip(describe),
];

function acceptFirst(view: EditorView): boolean {
  return acceptCompletion(view) || (moveCompletionSelection(true)(view) && acceptCompletion(view));
}
