import { count, deviation, mean, percent, range, unique } from "@skills-coach/core";
import { type Candidate, logChange, propose } from "./propose.js";
import { hasFailed, improvedTasks, meanScore, type Search } from "./search.js";

/** Each iteration scores a group of variants on every training task and moves to the best. Returns why it stopped. */
export async function vanilla(search: Search): Promise<string> {
  const { variants, minIterations, maxIterations, patience } = search.settings.vanilla;
  let stale = 0;
  let turn = 0;
  for (let iteration = 1; iteration <= maxIterations; iteration++) {
    const attempts = await search.measure();
    const failing = attempts.filter(({ rollout }) => hasFailed(rollout));
    if (failing.length === 0) return "Every training task passes.";
    search.round = iteration;

    const group: (Candidate & { score: number })[] = [];
    for (const _ of range(variants)) {
      const target = failing[turn++ % failing.length];
      if (!target || search.deps.shouldStop?.()) break;
      const candidate = await propose(
        search,
        target.task,
        [target.rollout],
        failing.filter((other) => other !== target),
      );
      if (!candidate) continue;
      const swept = await search.sweep(candidate.library);
      const lesson = candidate.library.find((item) => !search.library.includes(item));
      if (lesson)
        lesson.taskIds = unique([...lesson.taskIds, ...improvedTasks(attempts, swept).map(({ id }) => id)]);
      group.push({ ...candidate, score: meanScore(swept.map(({ rollout }) => rollout)) });
    }

    const scores = group.map(({ score }) => score);
    const current = meanScore(attempts.map(({ rollout }) => rollout));
    const best = group.find(({ score }) => score === Math.max(...scores) && score > current);
    for (const variant of group) {
      const advantage = (variant.score - mean(scores)) / (deviation(scores) || 1);
      const reason = `It scored ${percent(variant.score)} against ${percent(current)}, with an advantage of ${advantage.toFixed(2)} in its group.`;
      logChange(search, variant.change, variant === best, reason);
    }
    if (best) search.library = best.library;
    stale = best ? 0 : stale + 1;
    const reason = search.deps.shouldStop?.();
    if (reason) return reason;
    if (stale >= patience && iteration >= minIterations)
      return `${count(stale, "iteration")} brought no gain.`;
  }
  return `It ran all ${count(maxIterations, "iteration")}.`;
}
