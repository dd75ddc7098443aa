import { phrases, type Task, words } from "@skills-coach/core";
import { decode, hashTree, isText } from "@skills-coach/skill-files";

const threshold = 0.7;
const fewestPairs = 5;
const fingerprints = new WeakMap<Task, { exact: string; pairs: Set<string> }>();

function fingerprint(task: Task) {
  const known = fingerprints.get(task);
  if (known) return known;
  const contents = [...task.files.values()].map(({ content }) =>
    isText(content) ? decode(content.subarray(0, 4000)) : "",
  );
  const made = {
    exact: `${words(task.prompt).join(" ")} ${hashTree(task.files)}`,
    pairs: phrases([task.prompt, ...contents].join("\n"), 2),
  };
  fingerprints.set(task, made);
  return made;
}

/** Whether two tasks share most of their word pairs, or one holds the other. Input files count too. */
export function isNearDuplicate(first: Task, second: Task): boolean {
  const [a, b] = [fingerprint(first), fingerprint(second)];
  let shared = 0;
  for (const pair of a.pairs) if (b.pairs.has(pair)) shared++;
  const smaller = Math.min(a.pairs.size, b.pairs.size);
  const contained = smaller >= fewestPairs && shared === smaller;
  return a.exact === b.exact || contained || shared / (a.pairs.size + b.pairs.size - shared) >= threshold;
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
