import { phrases, type Task, words } from "@skills-coach/core";
import { decode, hashTree, isText } from "@skills-coach/skill-files";

const threshold = 0.7;
const fewestPairs = 5;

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

function areNear(a: Fingerprint, b: Fingerprint): boolean {
  let shared = 0;
  for (const pair of a.pairs) if (b.pairs.has(pair)) shared++;
  const smaller = Math.min(a.pairs.size, b.pairs.size);
  const contained = smaller >= fewestPairs && shared === smaller;
  return a.exact === b.exact || contained || shared / (a.pairs.size + b.pairs.size - shared) >= threshold;
}

/** Whether two tasks share most of their word pairs, or one holds the other. */
export function isNearDuplicate(first: Task, second: Task): boolean {
  return areNear(fingerprint(first), fingerprint(second));
}

/** Gives the function that tells whether a task nearly repeats one with any of these texts. */
export function repeatsAny(texts: readonly string[]): (task: Task) => boolean {
  const known = texts.map(fingerprintOf);
  return (task) => known.some((other) => areNear(fingerprint(task), other));
}

/** Groups tasks so that near-duplicates always share a group. */
export function clusters(tasks: readonly Task[]): Task[][] {
  let groups: Task[][] = [];
  for (const task of tasks) {
    const near = groups.filter((group) => group.some((other) => isNearDuplicate(task, other)));
    groups = [...groups.filter((group) => !near.includes(group)), [...near.flat(), task]];
  }
  return groups;
}
