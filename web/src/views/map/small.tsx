// The map of a game that has no picture, or whose cases are not its positions.

import type { VNode } from "preact";
import type { Fate, Mistake, Named, SmallCase, SmallCases } from "../../engine/protocol.ts";
import { useAnswer } from "../../engine/use-answer.ts";
import type { Game } from "../../game/draft.ts";
import { Answered } from "../../parts/answered.tsx";
import { Card } from "../../parts/card.tsx";
import { Select } from "../../parts/fields.tsx";
import { CopyButton } from "../../parts/transfer.tsx";
import { useKept } from "../../parts/use-form.ts";
import { brief, Line, plain, Words } from "../../parts/words.tsx";
import { byName } from "../position.tsx";
import { Why } from "./why.tsx";

/** So many cases of one length are shown at first, and so many more at each click. */
const FIRST = 18;
const MORE = 120;

const FILTERS: [Fate | "all", string][] = [
  ["lost", "Lost by the starter"],
  ["won", "Won by the starter"],
  ["drawn", "Drawn"],
  ["all", "All cases"],
];

interface Props {
  /** Maps of one name keep one choice. */
  name: string;
  game: Game;
  mistake?: Mistake;
}

interface Choice {
  filter?: Fate | "all";
  /** How many cases each group shows, by its place. */
  shown: Record<number, number>;
  selected?: SmallCase;
}

export function SmallCasesMap(props: Props): VNode {
  const { chosen, outline } = props.game;
  const answer = useAnswer("small", { game: chosen });
  return (
    <Card title={outline.hasList ? "Map" : "The small cases"} game={chosen}>
      <Answered answer={answer} work="Listing the small cases">
        {(list) => <Listing {...props} list={list} />}
      </Answered>
    </Card>
  );
}

/** The listed case that is the mistake's, if there is one. */
function caseOf({ names, rising, groups }: SmallCases, mistake: Mistake): SmallCase | undefined {
  const named = new Map([...mistake.position, ...mistake.input]);
  const sorted = (list: string): string =>
    `[${(list.match(/-?\d+/g) ?? []).toSorted((a, b) => Number(a) - Number(b)).join(", ")}]`;
  const values = names.map((name) =>
    name === rising ? sorted(named.get(name) ?? "") : named.get(name),
  );
  return groups
    .flatMap(({ cases }) => cases)
    .find((own) => own.values.every((value, index) => value === values[index]));
}

function Listing({ name, game, mistake, list }: Props & { list: SmallCases }): VNode {
  const all = list.groups.flatMap(({ cases }) => cases);
  const marked = mistake && caseOf(list, mistake);
  const [choice, setChoice] = useKept<Choice>(
    `small ${name} ${game.chosen.text} ${game.chosen.set}`,
    { shown: {} },
  );
  const count = (fate: Fate | "all"): number =>
    all.filter((own) => fate === "all" || own.fate === fate).length;
  const filters = FILTERS.filter(([fate]) => count(fate) > 0);
  // The rarer outcome is the one that shows a pattern.
  const rarer = count("won") > 0 && count("won") < count("lost") ? "won" : filters[0]?.[0];
  const filter = choice.filter ?? marked?.fate ?? rarer ?? "all";
  const isSelected = (own: SmallCase): boolean =>
    String(own.values) === String(choice.selected?.values);
  const named = ({ values }: SmallCase): Named[] =>
    list.names.map((own, index) => [own, values[index] ?? ""]);

  const chip = (own: SmallCase): VNode => (
    <li key={String(own.values)}>
      <button
        type="button"
        class={`chip ${own.fate ?? ""} ${own === marked ? "mistake" : ""}`}
        title={`${byName(named(own))}${own.fate ? `: ${own.fate}` : ""}`}
        aria-pressed={isSelected(own)}
        disabled={own.output !== undefined}
        onClick={() => setChoice({ ...choice, selected: isSelected(own) ? undefined : own })}
      >
        {own.values.map((value) => value.replaceAll(", ", " ")).join(", ")}
        {own.output !== undefined && ` → ${brief(own.output.trim().replaceAll("\n", " / "))}`}
      </button>
    </li>
  );
  const group = ({ extent, cases }: SmallCases["groups"][number], place: number): VNode => {
    const fitting = cases.filter((own) => filter === "all" || own.fate === filter);
    const most = choice.shown[place] ?? FIRST;
    const shown = fitting.filter((own, index) => index < most || own === marked);
    const selected = shown.find(isSelected);
    const more = (): void =>
      setChoice({ ...choice, shown: { ...choice.shown, [place]: most + MORE } });
    return (
      <div key={extent} class="group">
        <h3>
          {extent}{" "}
          <span class="subject">
            {filter !== "all" && `· ${fitting.length} of ${cases.length} ${filter}`}
          </span>
        </h3>
        <ul class="chips">
          {shown.map(chip)}
          {shown.length < fitting.length && (
            <li>
              <button type="button" class="more" onClick={more}>
                {fitting.length - shown.length} more
              </button>
            </li>
          )}
        </ul>
        {selected && (
          <Why question={{ game: game.chosen, position: byName(named(selected)) }} hint="" />
        )}
      </div>
    );
  };
  return (
    <div class="stack" aria-live="off">
      {mistake && (
        <p class="hint">
          {marked
            ? "The red ring is where the claim is wrong."
            : "The claim is wrong beyond these small cases."}
        </p>
      )}
      {filters.length > 1 && (
        <Select
          label="Show"
          options={filters}
          value={filter}
          onChange={(own) => setChoice({ ...choice, filter: own })}
        />
      )}
      <p class="hint">
        Each case gives <code>{list.names.join(", ")}</code>
        {all[0]?.fate ? ". Click one to ask why." : ", with its output."}{" "}
        {list.rising && <Line text={`The order of \`${list.rising}\` does not matter.`} />}
      </p>
      {list.groups.map(group)}
      {list.values && <Words text={list.values.trimStart()} />}
      <div class="buttons quiet">
        <CopyButton label="Copy text" text={() => plain(list.words)} />
      </div>
    </div>
  );
}
