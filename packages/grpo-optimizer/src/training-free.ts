import { type Attempt, count, percent, type ScoredRollout, shuffled, type Task } from "@skills-coach/core";
import { type Candidate, logChange, propose } from "./propose.js";
import { hasFailed, meanScore, type Search } from "./search.js";

const triesPerTask = 2;
const guardTasks = 2;

/** The positions of the checks that failed in at least `times` rollouts. */
function recurring(group: ScoredRollout[], times: number): number[] {
  const failedAt = (index: number) => group.filter(({ results }) => results[index]?.passed === false).length;
  const checks = group.find(hasFailed)?.results ?? [];
  return checks.flatMap((_, index) => (failedAt(index) >= times ? [index] : []));
}

/** A task that passes gets one rollout. One that fails gets more, until the failure recurs or shows to be noise. */
async function growGroup(search: Search, task: Task): Promise<ScoredRollout[]> {
  const group: ScoredRollout[] = [];
  for (let trial = 0; trial < search.settings.groupSize; trial++) {
    group.push(await search.run(search.library, task, trial));
    const passes = group.filter(({ score }) => score === 1).length;
    if (!group.some(hasFailed) || recurring(group, 2).length > 0 || passes >= 3) break;
  }
  return group;
}

/** A lesson earns its place by removing the failure twice running, without breaking a task that passed. */
async function tryOut(
  search: Search,
  candidate: Candidate,
  target: { task: Task; group: ScoredRollout[]; checks: number[] },
  passing: Task[],
) {
  const { task, group, checks } = target;
  const trials: ScoredRollout[] = [];
  for (const trial of [0, 1]) {
    trials.push(await search.run(candidate.library, task, trial));
    if (trials.some(({ score }) => score === null))
      return { kept: false, reason: "Its trial ended in an error." };
    const removed = checks.some((index) => trials.every(({ results }) => results[index]?.passed));
    if (!removed) return { kept: false, reason: "The failure stayed." };
  }
  const [before, after] = [meanScore(group), meanScore(trials)];
  if (after <= before) return { kept: false, reason: "It traded one failure for another." };

  const inherited = candidate.change.removes.flatMap(({ taskIds }) => taskIds);
  const guards = new Set([
    ...passing.filter(({ id }) => inherited.includes(id)),
    ...shuffled(passing, search.steps.length).slice(0, guardTasks),
  ]);
  for (const guard of guards) {
    const fails = async (library: Candidate["library"], trial: number) =>
      hasFailed(await search.run(library, guard, trial));
    const broken =
      (await fails(candidate.library, 0)) &&
      (await fails(candidate.library, 1)) &&
      !(await fails(search.library, 1));
    if (broken) return { kept: false, reason: `It broke ${guard.id}, which passes without it.` };
  }
  return {
    kept: true,
    reason: `${task.id} rose from ${percent(before)} to ${percent(after)}, and ${count(guards.size, "passing task")} held.`,
  };
}

/** Returns whether the task passes or got better. */
async function learnFrom(search: Search, task: Task, passing: Task[], others: Attempt[]): Promise<boolean> {
  const group = await growGroup(search, task);
  if (!group.some(hasFailed)) return true;
  const skip = (reason: string) =>
    search.log({ action: "skip", taskIds: [task.id], text: "", kept: false, reason });
  const checks = recurring(group, Math.min(2, search.settings.groupSize));
  if (checks.length === 0)
    skip(`The failure did not recur in ${count(group.length, "rollout")}, so it is noise.`);
  else if (!group.some(({ skillLoaded }) => skillLoaded))
    skip("The agent never loaded the skill, so no lesson in it could help.");
  else {
    for (let attempt = 0; attempt < triesPerTask && !search.deps.shouldStop?.(); attempt++) {
      const candidate = await propose(search, task, group, others);
      if (!candidate) continue;
      const { kept, reason } = await tryOut(search, candidate, { task, group, checks }, passing);
      logChange(search, candidate.change, kept, reason);
      if (!kept) continue;
      search.library = candidate.library;
      return true;
    }
  }
  return false;
}

/** Returns why the search stopped. */
export async function trainingFree(search: Search): Promise<string> {
  const { settings, deps } = search;
  const givenUp = new Set<Task>();
  for (let epoch = 1; epoch <= settings.epochs; epoch++) {
    const attempts = await search.measure();
    const failing = attempts
      .filter(({ rollout }) => hasFailed(rollout))
      .sort((a, b) => meanScore([a.rollout]) - meanScore([b.rollout]));
    if (failing.length === 0) return "Every training task passes.";
    const passing = attempts.filter(({ rollout }) => !hasFailed(rollout)).map(({ task }) => task);
    const before = search.library;
    search.round = epoch;
    for (const [index, { task }] of failing.entries()) {
      const reason = deps.shouldStop?.();
      if (reason) return reason;
      if (givenUp.has(task)) continue;
      deps.onEvent?.({ type: "progress", remaining: (failing.length - index) * 4 });
      if (!(await learnFrom(search, task, passing, failing.slice(index + 1)))) givenUp.add(task);
      else if ((await search.run(search.library, task, 0)).score === 1) passing.push(task);
    }
    if (search.library === before) return `Epoch ${epoch} found no lesson that holds.`;
  }
  return `It ran all ${count(settings.epochs, "epoch")}.`;
}
