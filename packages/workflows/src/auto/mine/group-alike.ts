import { keywords, shared } from "../likeness.js";

const fewestWords = 3;
const alikeFrom = 0.55;
/** A word leads to this many of the latest groups only, which keeps the time linear when a word is everywhere. */
const groupsPerWord = 50;

interface Group<T> {
  words: Set<string>;
  items: T[];
}

/** Groups texts that say the same in other words. A text too short to be about anything joins none. */
export function groupAlike<T>(items: readonly T[], textOf: (item: T) => string): T[][] {
  const groups: Group<T>[] = [];
  const byWord = new Map<string, Group<T>[]>();
  for (const item of items) {
    // A request states its aim first, and what follows is often pasted material.
    const words = new Set([...keywords(textOf(item))].slice(0, 24));
    if (words.size < fewestWords) continue;
    const meetings = new Map<Group<T>, number>();
    for (const word of words) {
      for (const group of byWord.get(word) ?? []) meetings.set(group, (meetings.get(group) ?? 0) + 1);
    }
    let best: Group<T> | undefined;
    let bestLikeness = alikeFrom;
    for (const [group, met] of meetings) {
      const both = met < 2 ? met : shared(words, group.words);
      const likeness = both / Math.sqrt(words.size * group.words.size);
      if (both >= fewestWords && likeness >= bestLikeness) [best, bestLikeness] = [group, likeness];
    }
    if (best) {
      best.items.push(item);
      continue;
    }
    const group = { words, items: [item] };
    groups.push(group);
    for (const word of words) byWord.set(word, [...(byWord.get(word) ?? []).slice(1 - groupsPerWord), group]);
  }
  return groups.map((group) => group.items);
}
