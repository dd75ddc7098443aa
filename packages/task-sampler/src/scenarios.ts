import { type Task, unique, words } from "@skills-coach/core";
import { taskText } from "./similarity.js";

/** Shorter words are mostly grammar. Numbers, and scripts that have a word a character, are not. */
const isTelling = (word: string) => word.length > 3 || /[^a-z]/.test(word);

/** Cut to a stem, so that "invoice" and "invoices" are one word. */
const stemsOf = (text: string) =>
  unique(
    words(text)
      .filter(isTelling)
      .map((word) => (/\d/.test(word) ? word : word.replace(/(ing|ed|es|e|s)$/, ""))),
  );

const expects = ({ checks }: Task) => JSON.stringify(checks).toLowerCase();

/**
 * Whether a task tells the scenario of one of `others` in other words. A scenario is known by its particulars: the
 * words that it has and that the skill and most other tasks lack. When both tasks expect the same answer, a few
 * shared particulars are enough, since a lesson could then pass one by remembering the other.
 */
export function rewordsAny(task: Task, others: readonly Task[], skillText: string): boolean {
  const ordinary = new Set(stemsOf(skillText));
  const stems = others.map((other) => stemsOf(taskText(other)));
  const uses = Map.groupBy(stems.flat(), (stem) => stem);
  const isParticular = (stem: string) =>
    !ordinary.has(stem) && (uses.get(stem)?.length ?? 0) <= Math.max(1, others.length / 20);
  const own = new Set(stemsOf(taskText(task)));
  return others.some((other, index) => {
    const particulars = (stems[index] ?? []).filter(isParticular);
    const shared = particulars.filter((stem) => own.has(stem)).length;
    if (expects(other) === expects(task)) return shared > 0 && shared >= particulars.length / 3;
    return shared >= 3 && shared >= particulars.length * 0.6;
  });
}

/** Whether the writer's own summaries of two scenarios have nearly the same words, in any order. */
export function isSameScenario(first: string, second: string): boolean {
  const [a, b] = [stemsOf(first), stemsOf(second)];
  const shared = a.filter((stem) => b.includes(stem)).length;
  return shared >= 2 && shared / (a.length + b.length - shared) >= 0.75;
}
