import { endless, judged } from "./endless.js";
import { formats } from "./formats.js";
import type { Secret } from "./secret.js";
import { looksRandom, looksTyped } from "./values.js";

const anyPrefix = new RegExp(formats.map(([, prefix]) => prefix.source).join("|"), "g");
const patterns = formats.map(([label, prefix, body]) => ({
  label,
  prefix: new RegExp(`^(?:${prefix.source})`),
  pattern: endless(`(?:${prefix.source})(${body.source})`, "y"),
}));

const byPrefix = new Map<string, typeof patterns>();

function patternsFor(found: string): typeof patterns {
  const fitting = byPrefix.get(found) ?? patterns.filter(({ prefix }) => prefix.test(found));
  byPrefix.set(found, fitting);
  return fitting;
}

/** In the middle of a word. The last letter of an escape or of a colour code is no part of one. */
const midWord = /(?<=[A-Za-z0-9])(?<!\\[nrtbf]|\\u[\dA-Fa-f]{4}|%[\dA-Fa-f]{2}|\[[\d;]{0,12}m)(?=\w)/y;

/** No format is shorter than 15 characters. Spelled out, since a count in braces takes twice as long. */
const longRun = new RegExp(`${String.raw`[\w+/=%.:-]`.repeat(15)}+`, "g");

/** Keys and tokens in a provider's own format. */
export function findTokens(text: string): Secret[] {
  // Most texts have no prefix in any long run, which takes half the time to find out.
  if ((text.match(longRun) ?? []).join(" ").search(anyPrefix) === -1) return [];
  const found: Secret[] = [];
  anyPrefix.lastIndex = 0;
  for (let hit = anyPrefix.exec(text); hit; hit = anyPrefix.exec(text)) {
    const token = tokenAt(text, hit.index, hit[0]);
    if (token) found.push(token);
    anyPrefix.lastIndex = token?.end ?? hit.index + 1;
  }
  return found;
}

function tokenAt(text: string, start: number, prefix: string): Secret | undefined {
  midWord.lastIndex = start;
  const glued = midWord.test(text);
  // "task-…" and any long base64 text hold prefixes by chance.
  if (glued && (prefix.length < 4 || !/[_-]/.test(prefix))) return;
  if (glued && !looksRandom(/^[\w-]*/.exec(text.slice(start, start + 48))?.[0] ?? "")) return;
  for (const { label, pattern } of patternsFor(prefix)) {
    pattern.lastIndex = start;
    const body = pattern.exec(text)?.[1];
    if (body === undefined) continue;
    const end = pattern.lastIndex;
    if (looksTyped(judged(body))) return { label, start, end, certainty: "placeholder" };
    // Documentation is full of well-formed JWTs that open nothing.
    return { label, start, end, certainty: glued || label === "jwt" ? "guess" : "sure" };
  }
}
