import { bracketMatching } from "@codemirror/language";
import { EditorView } from "@codemirror/view";
import type { VNode } from "preact";
import type { Failure } from "../engine/protocol.ts";
import { Words } from "../parts/words.tsx";
import { CodeBox } from "./code-box.tsx";
import { guidance } from "./guidance.ts";
import { notation } from "./language.ts";

interface Props {
  text: string;
  onChange: (text: string, isAnotherGame: boolean) => void;
  error: Failure | undefined;
}

const EXTENSIONS = [notation, guidance, bracketMatching(), EditorView.lineWrapping];

export function Editor({ text, onChange, error }: Props): VNode {
  const mark = error?.mark;
  return (
    <div class="editor">
      <CodeBox
        label="The game's text"
        {...{ text, onChange }}
        marks={mark ? [mark] : []}
        extensions={EXTENSIONS}
      />
      {mark && (
        <div class="notice">
          <Words text={`Line ${mark.line}: ${mark.words}`} />
        </div>
      )}
    </div>
  );
}
