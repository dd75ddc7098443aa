import { words } from "@skills-coach/core";
import type { Topic } from "./skills.js";

const fillers = new Set(
  `a about after again all also an and any are as at be been before but by can could did do does each for from get
  go had has have help here how i if in into is it its just let like make me my need no not now of ok okay on once or
  our out please redacted should so some than thank thanks that the their them then there these they this those to too
  up us use used user users using want was we were what when where which while who why will with would yes you your`.split(
    /\s+/,
  ),
);

/** Enough to make `notes`, `noted` and `noting` one word. */
const stem = (word: string) =>
  word.replace(/(?<=...)(ing|ed|(?<!s)s)$/, "").replace(/(?<=...)(ie|[eiy])$/, "");

/** The words that say what a text is about. Numbers and ids differ each time, so they are left out. */
export function keywords(text: string): Set<string> {
  const telling = (word: string) => !fillers.has(word) && !/\d|^[a-z]$/.test(word) && word.length <= 24;
  return new Set(words(text).filter(telling).map(stem));
}

export function shared(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  let amount = 0;
  for (const word of a) if (b.has(word)) amount++;
  return amount;
}

export function jaccard(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  const both = shared(a, b);
  return both / (a.size + b.size - both || 1);
}

export const duplicateAbove = 0.5;

/** From 0 to 1. A skill's long description would dilute a match of names, so titles are also compared alone. */
export function likeness(a: Topic, b: Topic): number {
  const whole = ({ title, description }: Topic) => keywords(`${title} ${description}`);
  const titles = jaccard(keywords(a.title), keywords(b.title));
  // Titles such as "daily sales report" and "daily error report" share half of their words and no job.
  return Math.max(jaccard(whole(a), whole(b)), titles > 0.7 ? titles : titles / 2);
}

export function findDuplicate<Known extends Topic>(topic: Topic, known: readonly Known[]): Known | undefined {
  return known.find((other) => likeness(topic, other) > duplicateAbove);
}
