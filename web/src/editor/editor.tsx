import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { type Diagnostic, lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { type Text, Transaction } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Failure } from "../engine/protocol.ts";
import { notation } from "./language.ts";

interface Props {
  text: string;
  onChange: (text: string) => void;
  error: Failure | undefined;
}

function diagnostics(text: Text, error: Failure | undefined): Diagnostic[] {
  const mark = error?.mark;
  if (!mark || mark.line > text.lines) return [];
  const line = text.line(mark.line);
  const from = Math.min(line.from + mark.column, line.to);
  const to = Math.min(from + mark.length, line.to);
  return [{ from, to, severity: "error", message: mark.words }];
}

export function Editor({ text, onChange, error }: Props): VNode {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const latest = useRef({ text, onChange });
  latest.current = { text, onChange };

  useLayoutEffect(() => {
    const editor = new EditorView({
      parent: parent.current ?? undefined,
      doc: latest.current.text,
      extensions: [
        lineNumbers(),
        lintGutter(),
        history(),
        bracketMatching(),
        highlightSpecialChars(),
        notation,
        keymap.of([...defaultKeymap, ...historyKeymap, ...lintKeymap]),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": "The game's text", tabindex: "0" }),
        EditorView.updateListener.of(({ docChanged, state, transactions }) => {
          const isTyped = !transactions.some((one) => one.annotation(Transaction.remote));
          if (docChanged && isTyped) latest.current.onChange(state.doc.toString());
        }),
      ],
    });
    view.current = editor;
    return () => editor.destroy();
  }, []);

  useLayoutEffect(() => {
    const editor = view.current;
    if (!editor || editor.state.doc.toString() === text) return;
    editor.dispatch({
      changes: { from: 0, to: editor.state.doc.length, insert: text },
      annotations: [isolateHistory.of("full"), Transaction.remote.of(true)],
    });
  }, [text]);

  useLayoutEffect(() => {
    const editor = view.current;
    if (!editor) return;
    editor.dispatch(setDiagnostics(editor.state, diagnostics(editor.state.doc, error)));
  }, [error]);

  return (
    <div class="editor">
      <div ref={parent} />
      {error?.mark && (
        <p class="notice">
          Line {error.mark.line}: {error.mark.words}
        </p>
      )}
    </div>
  );
}
