import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { type Diagnostic, lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { type ChangeSpec, type Extension, type Text, Transaction } from "@codemirror/state";
import {
  EditorView,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  type ViewUpdate,
} from "@codemirror/view";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/** A stretch of a line, or all of it, with what is wrong there. */
export interface Mark {
  line: number;
  column?: number;
  length?: number;
  words: string;
  isWarning?: boolean;
}

interface Props {
  label: string;
  text: string;
  /** `isReplaced` says that nothing of the old text is left. */
  onChange: (text: string, isReplaced: boolean) => void;
  marks: Mark[];
  extensions?: Extension;
}

function diagnostic(
  text: Text,
  { line, column = 0, length = Infinity, ...mark }: Mark,
): Diagnostic {
  const whole = text.line(Math.min(line, text.lines));
  const from = Math.min(whole.from + column, whole.to);
  const to = Math.min(from + length, whole.to);
  return { from, to, severity: mark.isWarning ? "warning" : "error", message: mark.words };
}

/** The least change, which leaves the cursor and the scroll where they are. */
function difference(old: string, next: string): ChangeSpec {
  const most = Math.min(old.length, next.length);
  let [from, kept] = [0, 0];
  while (from < most && old[from] === next[from]) from++;
  while (from + kept < most && old.at(-1 - kept) === next.at(-1 - kept)) kept++;
  return { from, to: old.length - kept, insert: next.slice(from, next.length - kept) };
}

function replacesAll({ changes, startState }: ViewUpdate): boolean {
  let removed = 0;
  changes.iterChangedRanges((from, to) => {
    removed += to - from;
  });
  return removed === startState.doc.length;
}

/** A text with numbered lines. Only those in sight are drawn, so it may be long. */
export function CodeBox({ label, text, onChange, marks, extensions = [] }: Props): VNode {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const latest = useRef({ text, onChange });
  latest.current = { text, onChange };

  useLayoutEffect(() => {
    const editor = new EditorView({
      parent: parent.current ?? undefined,
      doc: latest.current.text,
      extensions: [
        extensions,
        lineNumbers(),
        lintGutter(),
        history(),
        highlightSpecialChars(),
        keymap.of([...defaultKeymap, ...historyKeymap, ...lintKeymap]),
        EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
        EditorView.updateListener.of((update) => {
          const isTyped = !update.transactions.some((one) => one.annotation(Transaction.remote));
          if (update.docChanged && isTyped) {
            latest.current.onChange(update.state.doc.toString(), replacesAll(update));
          }
        }),
      ],
    });
    view.current = editor;
    return () => editor.destroy();
  }, []);

  useLayoutEffect(() => {
    const editor = view.current;
    const shown = editor?.state.doc.toString() ?? text;
    if (shown === text) return;
    editor?.dispatch({
      changes: difference(shown, text),
      annotations: [isolateHistory.of("full"), Transaction.remote.of(true)],
    });
  }, [text]);

  useLayoutEffect(() => {
    const editor = view.current;
    if (!editor) return;
    const diagnostics = marks.map((mark) => diagnostic(editor.state.doc, mark));
    editor.dispatch(setDiagnostics(editor.state, diagnostics));
    // The first mark comes into sight within the box, unless the user is at work there.
    const [first] = diagnostics;
    if (first && !editor.hasFocus) {
      editor.scrollDOM.scrollTop =
        editor.lineBlockAt(first.from).top - 2 * editor.defaultLineHeight;
    }
  }, [JSON.stringify(marks)]);

  return <div class="code-box" ref={parent} />;
}
