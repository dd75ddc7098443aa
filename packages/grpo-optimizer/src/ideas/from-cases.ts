import type { Lesson, Task } from "@skills-coach/core";
import { addCause } from "../evidence.js";
import type { Search } from "../search.js";

// Edits that need no model come from the author's training cases. Generated cases hold only a model's guesses.

export const authored = ({ tasks }: Search) => tasks.filter(({ origin }) => origin === "author");

/** The texts that the answer has to hold. */
export const literalsOf = ({ checks }: Task) =>
  checks.flatMap((check) => (check.type === "contains" && !check.path && !check.stream ? check.value : []));

export async function offer(
  search: Search,
  failure: string,
  draft: Pick<Lesson, "text" | "edits">,
  quotes: Task[] = [],
): Promise<void> {
  const { evidence, round } = search;
  if (evidence.wordings.some(({ lesson }) => lesson.text === draft.text)) return;
  const lesson: Lesson = {
    id: search.nextId(),
    domain: "markdown",
    ...draft,
    failure,
    taskIds: [],
    evidence: "",
  };
  const damage = await search.deps.findDamage?.(search.render([lesson]));
  if (damage) return search.log("add", lesson, false, damage);
  evidence.wordings.push({ lesson, cause: addCause(evidence, failure), source: "cases", round, quotes });
}
