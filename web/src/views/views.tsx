import type { ComponentChildren, FunctionComponent, VNode } from "preact";

import type { Game } from "../game/draft.ts";

import { Check } from "./check.tsx";
import { Explain } from "./explain.tsx";
import { Export } from "./export.tsx";
import { Grundy } from "./grundy/grundy.tsx";
import { Play } from "./play/play.tsx";
import { Rule } from "./rule.tsx";
import { Solve } from "./solve.tsx";
import { Tests } from "./tests.tsx";

interface View {
  /** Links hold it. */
  id: string;
  title: string;
  Content: FunctionComponent<{ game: Game }>;
}

const VIEWS: [View, ...View[]] = [
  { id: "rule", title: "Rule", Content: Rule },
  { id: "check", title: "Check", Content: Check },
  { id: "explain", title: "Explain", Content: Explain },
  { id: "play", title: "Play", Content: Play },
  { id: "grundy", title: "Grundy", Content: Grundy },
  { id: "solve", title: "Solve", Content: Solve },
  { id: "export", title: "Export", Content: Export },
  { id: "tests", title: "Tests", Content: Tests },
];

interface Props {
  view: string;
  onView: (view: string) => void;
  /** The controls of the game's values, which stay in sight. */
  values: ComponentChildren;
  game: Game | undefined;
  /** Whether the text has changed since `game` was read. Then no result may show. */
  isOutdated: boolean;
  /** What stands in for a view while there is no game. */
  children: ComponentChildren;
}

/** The tabs, and the view that is chosen. */
export function Views({ view, onView, values, game, isOutdated, children }: Props): VNode {
  const current = VIEWS.find(({ id }) => id === view) ?? VIEWS[0];
  const onKeyDown = (event: KeyboardEvent): void => {
    const index = VIEWS.indexOf(current);
    const target = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[event.key];
    const next = target === undefined ? undefined : VIEWS.at(target % VIEWS.length);
    if (!next || event.altKey) return;
    event.preventDefault();
    onView(next.id);
    document.getElementById(`tab-${next.id}`)?.focus();
  };
  return (
    <div class="views">
      <div role="tablist" aria-label="What to do with the game" onKeyDown={onKeyDown}>
        {VIEWS.map(({ id, title }) => (
          <button
            key={id}
            id={`tab-${id}`}
            type="button"
            role="tab"
            aria-selected={id === current.id}
            aria-controls="view"
            tabIndex={id === current.id ? 0 : -1}
            onClick={() => onView(id)}
          >
            {title}
          </button>
        ))}
      </div>
      {values}
      <div
        id="view"
        class={isOutdated && game ? "outdated" : undefined}
        role="tabpanel"
        aria-labelledby={`tab-${current.id}`}
        aria-busy={isOutdated && !!game}
      >
        {game ? <current.Content game={game} /> : <div class="card">{children}</div>}
      </div>
    </div>
  );
}
