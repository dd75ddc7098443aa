import { phrases, type Task, words } from "@skills-coach/core";
import { decode, hashTree, isText } from "@skills-coach/skill-files";

const threshold = 0.7;
const fewestPairs = 5;
const fewestUsesOfTemplate = 6;

interface Fingerprint {
  exact: string;
  pairs: Set<string>;
}

/** What tells a task from others: its prompt and the start of its input files. */
export function taskText({ prompt, files }: Task): string {
  const contents = [...files].map(([path, file]) =>
    isText(file.content) ? decode(file.content.subarray(0, 4000)) : hashTree(new Map([[path, file]])),
  );
  return [prompt, ...contents].join("\n");
}

const fingerprintOf = (text: string): Fingerprint => ({
  exact: words(text).join(" "),
  pairs: phrases(text, 2),
});
const fingerprints = new WeakMap<Task, Fingerprint>();

function fingerprint(task: Task): Fingerprint {
  const made = fingerprints.get(task) ?? fingerprintOf(taskText(task));
  fingerprints.set(task, made);
  return made;
}

function overlap(a: ReadonlySet<string>, b: ReadonlySet<string>): boolean {
  let shared = 0;
  for (const pair of a) if (b.has(pair)) shared++;
  const smaller = Math.min(a.size, b.size);
  const contained = smaller >= fewestPairs && shared === smaller;
  return contained || shared / (a.size + b.size - shared) >= threshold;
}

/** The word pairs that many of the texts share, such as an instruction that every case starts with. */
function templateOf(texts: readonly Fingerprint[]): Set<string> {
  const distinct = [...new Map(texts.map((text) => [text.exact, text])).values()];
  const uses = Map.groupBy(
    distinct.flatMap(({ pairs }) => [...pairs]),
    (pair) => pair,
  );
  const many = Math.max(fewestUsesOfTemplate, distinct.length / 5);
  return new Set([...uses].filter(([, { length }]) => length >= many).map(([pair]) => pair));
}

function areNear(a: Fingerprint, b: Fingerprint, template: ReadonlySet<string>): boolean {
  const own = ({ pairs }: Fingerprint) => new Set([...pairs].filter((pair) => !template.has(pair)));
  return a.exact === b.exact || (overlap(a.pairs, b.pairs) && overlap(own(a), own(b)));
}

/**
 * Gives the function that tells whether two tasks share most of their word pairs, or one holds the other. Wording
 * that many of `cases` have is a template, and does not make two tasks alike.
 */
export function nearDuplicatesAmong(cases: readonly Task[]): (first: Task, second: Task) => boolean {
  const template = templateOf(cases.map(fingerprint));
  return (first, second) => areNear(fingerprint(first), fingerprint(second), template);
}

/** Gives the function that tells whether a task nearly repeats one with any of these texts. */
export function repeatsAny(texts: readonly string[]): (task: Task) => boolean {
  const known = texts.map(fingerprintOf);
  const template = templateOf(known);
  return (task) => known.some((other) => areNear(fingerprint(task), other, template));
}

/** Groups tasks so that near-duplicates always share a group. */
export function clusters(tasks: readonly Task[]): Task[][] {
  const isNearDuplicate = nearDuplicatesAmong(tasks);
  let groups: Task[][] = [];
  for (const task of tasks) {
    const near = groups.filter((group) => group.some((other) => isNearDuplicate(task, other)));
    groups = [...groups.filter((group) => !near.includes(group)), [...near.flat(), task]];
  }
  return groups;
}
