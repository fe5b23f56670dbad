import type { Constant } from "../engine/protocol.ts";

/** A game's text, and where its constants are in just that text. */
export interface Marked {
  text: string;
  constants: Constant[];
}

/** The same with another value written for one constant. */
export function rewritten({ text, constants }: Marked, name: string, value: string): Marked {
  const own = constants.find((constant) => constant.name === name);
  if (!own) return { text, constants };
  const shift = value.length - (own.to - own.from);
  const moved = (constant: Constant): Constant => {
    if (constant === own) return { ...own, to: own.to + shift };
    if (constant.from < own.from) return constant;
    return { ...constant, from: constant.from + shift, to: constant.to + shift };
  };
  return {
    text: text.slice(0, own.from) + value + text.slice(own.to),
    constants: constants.map(moved),
  };
}
