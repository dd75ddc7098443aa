import type { Secret } from "./secret.js";
import { looksTyped } from "./values.js";

const armour = /-----(BEGIN|END) [A-Z0-9 ]{0,24}PRIVATE KEY(?: BLOCK)?-----|Private-Lines: \d+/g;
const longLine = /[A-Za-z0-9+/=]{32}/;

// Between two lines of a key there may be escapes, quotes, a diff's signs or a viewer's line numbers.
const line = "[A-Za-z0-9+/=]{16,128}";
const linesAfter = new RegExp(
  String.raw`(?:[^]{0,20}?${line}){0,200}(?:(?:\s|\\+[nr]){1,4}[\w+/=]{1,15})?`,
  "y",
);
const linesBefore = new RegExp(`(?<=((?:${line}[^]{0,32}?){1,200}))`, "y");

const longestKey = 16_384;

/** Private keys, also where only the first or the last lines of one were printed. */
export function findPrivateKeys(text: string): Secret[] {
  if (!text.includes("PRIVATE KEY") && !text.includes("Private-Lines")) return [];
  const marks = [...text.matchAll(armour)];
  const found: Secret[] = [];
  let covered = 0;
  for (const [index, mark] of marks.entries()) {
    const after = mark.index + mark[0].length;
    if (after <= covered) continue;
    const next = marks[index + 1];
    let [start, end] = [mark.index, after];
    if (mark[1] === "END") {
      const before = text.slice(Math.max(covered, start - longestKey), start);
      linesBefore.lastIndex = before.length;
      start -= linesBefore.exec(before)?.[1]?.length ?? 0;
    } else if (next?.[1] === "END" && next.index - after < longestKey) {
      end = next.index + next[0].length;
    } else {
      const rest = text.slice(after, Math.min(next?.index ?? text.length, after + longestKey));
      // An encrypted key has headers before its first line.
      linesAfter.lastIndex = Math.max(0, rest.slice(0, 200).search(longLine));
      end += linesAfter.lastIndex + (linesAfter.exec(rest)?.[0].length ?? 0);
    }
    const key = text.slice(start, end);
    covered = after;
    if (!longLine.test(key)) continue;
    const whole = mark[1] === "BEGIN" && key.length > 110 && !looksTyped(key);
    found.push({ label: "private-key", start, end, certainty: whole ? "sure" : "guess" });
    covered = end;
  }
  return found;
}
