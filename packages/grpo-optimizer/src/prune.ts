import { count, type Lesson, percent, settleAll } from "@skills-coach/core";
import { improvedTasks, meanScore, type Search } from "./search.js";

/**
 * The last pass. Each lesson is taken out in turn, and stays out unless the score falls on the tasks
 * that it was for and those that have got worse since the start.
 */
export async function prune(search: Search): Promise<void> {
  if (search.library.length === 0 || search.deps.shouldStop?.()) return;
  const [start, now] = [await search.sweep([]), await search.measure()];
  const regressed = improvedTasks(now, start);
  // Where the lessons seem to do harm, the tasks that they helped in passing have to count for them too.
  const moved = regressed.length > 0 ? [...regressed, ...improvedTasks(start, now)] : [];

  for (const lesson of search.library.toReversed()) {
    if (search.deps.shouldStop?.()) return;
    const weighed = search.tasks.filter((task) => lesson.taskIds.includes(task.id) || moved.includes(task));
    const score = async (library: Lesson[]) =>
      meanScore((await settleAll(weighed.map((task) => search.runTwice(library, task)))).flat());
    const rest = search.library.filter((other) => other !== lesson);
    const [present, absent] = [await score(search.library), await score(rest)];
    if (absent < present) continue;
    search.library = rest;
    const reason = `On ${count(weighed.length, "task")} the skill scores ${percent(absent)} without it and ${percent(present)} with it.`;
    search.log({ action: "delete", taskIds: lesson.taskIds, text: lesson.text, kept: true, reason });
  }
  await search.measure();
}
