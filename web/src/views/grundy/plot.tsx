// Grundy values, drawn in the page's own colours.

import type { VNode } from "preact";

export interface Period {
  period: number;
  start: number;
  /** How much the values rise in one period. */
  saltus: number;
}

/** Nothing stands for a position that is not legal. */
type Values = (number | null)[];

/** In pixels. Across, the plot takes the width that there is. */
const HEIGHT = 200;

/** Round numbers from 0 to `most`, about five of them. */
function ticks(most: number): number[] {
  const unit = 10 ** Math.floor(Math.log10(Math.max(most / 5, 1)));
  const step = unit * ([1, 2, 5].find((times) => most / (times * unit) <= 6) ?? 10);
  return Array.from({ length: Math.floor(most / step) + 1 }, (_, index) => index * step);
}

function periodInWords(pile: string, { period, start, saltus }: Period): string {
  const rise = saltus ? `, each time ${saltus} higher` : "";
  return `From ${pile} = ${start} on, the values repeat every ${period}${rise}.`;
}

export function Plot({
  values,
  pile,
  period,
}: {
  values: Values;
  pile: string;
  period?: Period;
}): VNode {
  const most = Math.max(1, ...values.map(Number));
  const across = (size: number): string => `${(100 * size) / values.length}%`;
  const up = (value: number): number => HEIGHT - 8 - ((HEIGHT - 16) * value) / most;
  const starts: number[] = [];
  for (
    let start = period?.start ?? Infinity;
    period && start < values.length;
    start += period.period
  ) {
    starts.push(start);
  }
  return (
    <figure>
      <svg
        class="plot"
        height={HEIGHT}
        role="img"
        aria-label={`The Grundy value of each ${pile} below ${values.length}`}
      >
        {starts.map((start, index) => (
          <rect
            key={start}
            class={index === 0 ? "period first" : index % 2 ? "period odd" : "period"}
            x={across(start)}
            width={across(Math.min(period?.period ?? 0, values.length - start))}
            height={HEIGHT}
          />
        ))}
        {ticks(most).map((value) => (
          <g key={value}>
            <line x2="100%" y1={up(value)} y2={up(value)} />
            <text class="row" x={-6} y={up(value)}>
              {value}
            </text>
          </g>
        ))}
        {ticks(values.length - 1).map((size) => (
          <text key={`at ${size}`} x={across(size + 0.5)} y={HEIGHT + 12}>
            {size}
          </text>
        ))}
        {values.map(
          (value, size) =>
            value !== null && (
              <circle
                key={`of ${size}`}
                class={value ? undefined : "zero"}
                cx={across(size + 0.5)}
                cy={up(value)}
                r={values.length > 300 ? 1.3 : 2.8}
              >
                <title>{`g(${size}) = ${value}`}</title>
              </circle>
            ),
        )}
      </svg>
      <figcaption class="hint">
        The value of each {pile} below {values.length}.{" "}
        {period &&
          `${periodInWords(pile, period)} ${starts.length > 0 ? "Each band is one period." : "That lies beyond the plot."}`}
      </figcaption>
    </figure>
  );
}

/** The values of the last two piles, shaded by size. */
export function Square({ rows, piles }: { rows: Values[]; piles: string[] }): VNode {
  const most = Math.max(1, ...rows.flat().map(Number));
  const others = piles.slice(0, -2).map((pile) => `, ${pile} = 0`);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <figure class="scrolls" tabIndex={0}>
      <table class="square">
        <tbody>
          <tr>
            <td />
            {rows[0]?.map((_, size) => (
              <th key={size} scope="col">
                {size}
              </th>
            ))}
          </tr>
          {rows.map((row, size) => (
            <tr key={size}>
              <th scope="row">{size}</th>
              {row.map((value, column) => (
                <td
                  key={column}
                  class={value === 0 ? "zero" : undefined}
                  style={{ "--share": `${(35 * Number(value)) / most}%` }}
                >
                  {value}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <figcaption class="hint">
        {piles.at(-2)} down, {piles.at(-1)} across{others}.
      </figcaption>
    </figure>
  );
}
