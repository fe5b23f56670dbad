// Finding bundled games by their words.

import type { BundledGame } from "../engine/protocol.ts";
import { GIVES, givenBy, sourceOf, titleOf } from "./shelves.ts";

const NUMBERS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];

/** Whole words between blanks, without case or accents, and with small numbers spelt out. */
function plainly(text: string): string {
  const words =
    text
      .normalize("NFD")
      .replace(/\p{M}/gu, "")
      .toLowerCase()
      .match(/[\p{L}\d]+/gu) ?? [];
  return ` ${words.map((word) => (/^\d$/.test(word) ? NUMBERS[Number(word)] : word)).join(" ")}`;
}

/** Whether the game's card has all the words of `query`, or its rules have them in a row. */
export function matches(game: BundledGame, query: string): boolean {
  const isMisere = /last mover loses|play: *mis/.test(game.text);
  const card = plainly(
    [
      game.name,
      titleOf(game),
      game.summary,
      sourceOf(game),
      GIVES[givenBy(game.name)],
      isMisere ? "misere" : "",
    ].join(" "),
  );
  const phrase = plainly(query);
  const words = phrase.trim().split(" ");
  return (
    words.every((word) => card.includes(/\d/.test(word) ? word : ` ${word}`)) ||
    plainly(`${game.words} ${game.text}`).includes(phrase)
  );
}
