import type { Span } from "@skills-coach/core";
import { lineAround, lineOpening, spanOf, type Token, tokensOf } from "./passages.js";

export interface Splice extends Span {
  text: string;
}

const marks = /\*\*|\*|`+|(?<![\p{L}\p{N}])_+|_+(?![\p{L}\p{N}])/gu;

function isBalanced(text: string): boolean {
  const open = new Set<string>();
  for (const [mark] of text.matchAll(marks)) if (!open.delete(mark)) open.add(mark);
  return open.size === 0;
}

/** The span with the emphasis that it opens or closes, and the emphasis that is around it alone. */
function withMarks(source: string, { start, end }: Span): Span {
  const before = /[*_`]{0,3}$/.exec(source.slice(Math.max(0, start - 3), start))?.[0].length ?? 0;
  const after = /^[*_`]{0,3}/.exec(source.slice(end, end + 3))?.[0].length ?? 0;
  const choices = [
    { start: start - before, end: end + after },
    { start: start - before, end },
    { start, end: end + after },
  ];
  return choices.find((span) => isBalanced(source.slice(span.start, span.end))) ?? { start, end };
}

/** Takes out a passage with its full stop, and the line, list item or paragraph that it would leave empty. */
function deletion(source: string, place: Span): Splice {
  const stop = /^[.;。]/.test(source.slice(place.end, place.end + 1)) ? 1 : 0;
  const marked = withMarks(source, { start: place.start, end: place.end + stop });
  const [first, last] = [lineAround(source, marked.start), lineAround(source, marked.end)];
  const before = source.slice(first.start, marked.start).replace(lineOpening, "");
  const opensSentence = /(^|[.!?:。]\s*)$/.test(before);
  const { start, end } = opensSentence ? marked : withMarks(source, place);
  const after = source.slice(end, last.end).replace(/^[.;。]\s*$/, (rest) => (opensSentence ? "" : rest));
  if (before.trim() !== "")
    return { start: start - (before.length - before.trimEnd().length), end, text: "" };
  if (after.trim() !== "") return { start, end: last.end - after.trimStart().length, text: "" };
  const standsAlone = /(^|\n)[ \t\r]*\n$/.test(source.slice(Math.max(0, first.start - 40), first.start));
  const ending = standsAlone ? /^\r?\n(?:[ \t\r]*\n)?/ : /^\r?\n/;
  return {
    start: first.start,
    end: last.end + (ending.exec(source.slice(last.end))?.[0].length ?? 0),
    text: "",
  };
}

/** How many tokens the two lists share at their start, leaving at least one of each. */
function sharedStart(first: readonly Token[], second: readonly Token[]): number {
  const most = Math.min(first.length, second.length) - 1;
  let shared = 0;
  while (shared < most && first[shared]?.text === second[shared]?.text) shared++;
  return shared;
}

/** Puts `text` in the place of a passage. Where the model's quotation was loose, the author's formatting stays. */
export function replacement(source: string, place: readonly Token[], passage: string, text: string): Splice {
  const [quoted, wanted] = [tokensOf(passage), tokensOf(text)];
  const start = spanOf(place).start - spanOf(quoted).start;
  const isExact = start >= 0 && source.startsWith(passage, start);
  const whole = isExact ? { start, end: start + passage.length } : spanOf(place);
  if (text.trim() === "") return deletion(source, whole);
  if (isExact && passage.includes("\n")) return { ...whole, text };

  // Further lines stand as deep as the first, which the model may have quoted without its indentation.
  const line = source.slice(lineAround(source, spanOf(place).start).start, spanOf(place).start);
  const depth = (lineOpening.exec(line)?.[0] ?? "").replace(/[^\t>]/g, " ");
  const missing = depth.slice(/^[ \t]*/.exec(passage)?.[0].length);
  const indented = (lines: string) => lines.replace(/\n(?=[^\n])/g, `\n${missing}`);
  if (isExact) return { ...whole, text: indented(text) };

  const head = sharedStart(quoted, wanted);
  const tail = sharedStart(quoted.slice(head).reverse(), wanted.slice(head).reverse());
  const old = spanOf(place.slice(head, place.length - tail));
  const changed = spanOf(wanted.slice(head, wanted.length - tail));
  const middle = text.slice(changed.start, changed.end);
  if (isBalanced(source.slice(old.start, old.end)) && isBalanced(middle))
    return { ...old, text: indented(middle) };
  return { ...withMarks(source, whole), text: indented(text.trim()) };
}
