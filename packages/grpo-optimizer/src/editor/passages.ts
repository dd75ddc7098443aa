import type { Span } from "@skills-coach/core";

export interface Token extends Span {
  text: string;
}

// A word or a sign. White space, emphasis, code ticks and a quotation's margin are left out, as models drop them.
const token =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|(?:(?!\p{sc=Han})[\p{L}\p{N}])+|[^\s*_`>]|(?<!^[ \t>]{0,20})>/gmu;

export function tokensOf(text: string, from = 0): Token[] {
  return Array.from(text.slice(from).matchAll(token), (match) => ({
    text: match[0].replace(/[‘’]/, "'").replace(/[“”]/, '"').replace(/[–—]/, "-"),
    start: from + match.index,
    end: from + match.index + match[0].length,
  }));
}

/** Every place where a passage stands among the tokens, whatever its layout, emphasis and letter case. */
export function findPassage(tokens: readonly Token[], passage: string): Token[][] {
  const wanted = tokensOf(passage).map(({ text }) => text.toLowerCase());
  const places: Token[][] = [];
  for (let at = 0; wanted.length > 0 && at + wanted.length <= tokens.length; at++) {
    if (!wanted.every((word, offset) => tokens[at + offset]?.text.toLowerCase() === word)) continue;
    places.push(tokens.slice(at, at + wanted.length));
    at += wanted.length - 1;
  }
  return places;
}

export function spanOf(tokens: readonly Token[]): Span {
  return { start: tokens[0]?.start ?? 0, end: tokens.at(-1)?.end ?? 0 };
}

/** The line that holds an offset, without its line end. */
export function lineAround(text: string, offset: number): Span {
  const start = offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1;
  return { start, end: offset + text.slice(offset).search(/\r?\n|$/) };
}

/** What opens a list item or a quoted line: indentation, a bullet or number, a box to tick. */
export const lineOpening = /^[ \t>]*(?:(?:[-+*]|\d{1,9}[.)])[ \t]+(?:\[[ xX]\][ \t]+)?)?/;
export const listItem = /^[ \t>]*(?:[-+*]|\d{1,9}[.)])[ \t]/;
