import { keywords, shared } from "../likeness.js";

const fewestWords = 3;
const alikeFrom = 0.55;
/** A word leads to this many of the latest groups only, which keeps the time linear when a word is everywhere. */
const groupsPerWord = 200;

interface Group<T> {
  words: Set<string>;
  items: T[];
  /** How many words of the text at hand led here. */
  hits: number;
}

function nearest<T>(words: Set<string>, byWord: Map<string, Group<T>[]>): Group<T> | undefined {
  const met: Group<T>[] = [];
  let commonWords = 0;
  for (const word of words) {
    const groups = byWord.get(word) ?? [];
    if (groups.length > groupsPerWord) commonWords++;
    for (const group of groups.slice(-groupsPerWord)) if (group.hits++ === 0) met.push(group);
  }
  let best: Group<T> | undefined;
  let bestLikeness = alikeFrom;
  for (const group of met) {
    const scale = Math.sqrt(words.size * group.words.size);
    const mayBeBest = (group.hits + commonWords) / scale >= bestLikeness;
    const both = mayBeBest ? shared(words, group.words) : 0;
    if (both >= fewestWords && both / scale >= bestLikeness) [best, bestLikeness] = [group, both / scale];
    group.hits = 0;
  }
  return best;
}

/** Groups texts that say the same in other words. A text too short to be about anything joins none. */
export function groupAlike<T>(items: readonly T[], textOf: (item: T) => string): T[][] {
  const groups: T[][] = [];
  const byWord = new Map<string, Group<T>[]>();
  for (const item of items) {
    // A request states its aim first, and what follows is often pasted material.
    const words = new Set([...keywords(textOf(item).slice(0, 400))].slice(0, 24));
    if (words.size < fewestWords) continue;
    const known = nearest(words, byWord);
    if (known) {
      known.items.push(item);
      continue;
    }
    const group = { words, items: [item], hits: 0 };
    groups.push(group.items);
    for (const word of words) {
      const others = byWord.get(word) ?? [];
      others.push(group);
      byWord.set(word, others);
    }
  }
  return groups;
}
