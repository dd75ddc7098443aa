import { count, type Lesson, percent, settleAll, type Task } from "@skills-coach/core";
import { hasFailed, improvedTasks, meanScore, type Search } from "./search.js";

/**
 * A lesson goes only if what it was for passes this many times running without it.
 * With fewer, a rule that the agent guesses half the time is often lost.
 */
const passesWithout = 8;

async function twice(search: Search, library: Lesson[], tasks: Task[]): Promise<number> {
  return meanScore(
    await settleAll(tasks.flatMap((task) => [0, 1].map((trial) => search.run(library, task, trial)))),
  );
}

function drop(search: Search, lesson: Lesson, reason: string): void {
  search.adopt(search.library.filter((other) => other !== lesson));
  search.log("delete", lesson, true, reason);
}

/** Where tasks have got worse since the start, finds the lesson behind it, and drops it unless it does more good elsewhere. */
async function dropHarmful(search: Search, regressed: Task[], improved: Task[]): Promise<void> {
  const confirmed: Task[] = [];
  for (const task of regressed) {
    const [before, now] = [await search.run([], task, 1), await search.run(search.library, task, 1)];
    if (meanScore([now]) < meanScore([before])) confirmed.push(task);
  }
  for (const lesson of confirmed.length > 0 ? search.library.toReversed() : []) {
    if (search.deps.shouldStop?.()) return;
    const rest = search.library.filter((other) => other !== lesson);
    if ((await twice(search, rest, confirmed)) <= (await twice(search, search.library, confirmed))) continue;
    const weighed = [...confirmed, ...improved];
    const [present, absent] = [
      await twice(search, search.library, weighed),
      await twice(search, rest, weighed),
    ];
    if (absent < present) continue;
    drop(
      search,
      lesson,
      `It does harm: on ${count(weighed.length, "task")} the skill scores ${percent(absent)} without it and ${percent(present)} with it.`,
    );
  }
}

async function isNeedless(search: Search, lesson: Lesson, improved: Task[]): Promise<boolean> {
  const rest = search.library.filter((other) => other !== lesson);
  const targets = search.targetsOf(lesson);
  // A lesson that names no failure of this run answers for every task that improved.
  const own = lesson.taskIds.flatMap((id) => search.tasks.find((task) => task.id === id) ?? []);
  const tasks = own.length > 0 ? own : improved;
  for (let look = 0; look < Math.max(passesWithout, own.length > 0 ? 0 : tasks.length); look++) {
    const task = tasks[look % tasks.length];
    if (!task) break;
    const rollout = await search.run(rest, task, Math.floor(look / tasks.length));
    const named = targets.filter((target) => target.task === task);
    if (
      rollout.score === null ||
      (named.length > 0 ? named.some(({ index }) => !rollout.results[index]?.passed) : hasFailed(rollout))
    )
      return false;
  }
  return true;
}

/** The last pass: lessons that do harm go, and so do those that make no difference. */
export async function prune(search: Search): Promise<void> {
  if (search.library.length === 0 || search.deps.shouldStop?.()) return;
  const [start, now] = [await search.sweep([]), await search.measure()];
  const improved = improvedTasks(start, now);
  await dropHarmful(search, improvedTasks(now, start), improved);
  for (const lesson of search.library.toReversed()) {
    if (search.deps.shouldStop?.()) return;
    if (await isNeedless(search, lesson, improved))
      drop(search, lesson, "What it was for passes without it.");
  }
  await search.measure();
}
