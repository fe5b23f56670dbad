import type { VNode } from "preact";

/** How the page presents each of the library's statuses. Word, sign and border all differ. */
const LOOKS = {
  proved: { word: "Proved", sign: "✓", meaning: "For every size, as stated below." },
  verified: {
    word: "Verified",
    sign: "=",
    meaning: "No proof, but every case within the limits was worked out.",
  },
  checked: {
    word: "Checked",
    sign: "≈",
    meaning: "No proof. It fits the cases tried, and may be wrong.",
  },
  refuted: { word: "Refuted", sign: "✕", meaning: "The claim is wrong at the position below." },
  unknown: { word: "Undecided", sign: "?", meaning: "No answer was reached, and none is guessed." },
  error: { word: "Error", sign: "!", meaning: "This cannot be done as it was asked." },
};

export function Status({ status }: { status: string }): VNode {
  const kind = Object.hasOwn(LOOKS, status) ? (status as keyof typeof LOOKS) : "unknown";
  const { word, sign, meaning } = LOOKS[kind];
  return (
    <p class={`status ${kind}`}>
      <span class="badge">
        <span aria-hidden="true">{sign}</span> <strong>{word}</strong>
      </span>{" "}
      <span>{meaning}</span>
    </p>
  );
}
