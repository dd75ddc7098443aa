import { count, deviation, mean, percent, range, shuffled, unique } from "@skills-coach/core";
import { missesOf } from "./evidence.js";
import { filesAtFault, type Proposal, propose, withProposals } from "./propose.js";
import { hasFailed, improvedTasks, type Search, scoreOf } from "./search.js";

/** Each iteration scores a group of variants on every training task and moves to the best. Returns why it stopped. */
export async function vanilla(search: Search): Promise<string> {
  const { variants, minIterations, maxIterations, patience } = search.settings.vanilla;
  let stale = 0;
  for (let iteration = 1; iteration <= maxIterations; iteration++) {
    const attempts = await search.measure();
    if (!attempts.some(({ rollout }) => hasFailed(rollout))) return "Every training task passes.";
    search.round = iteration;

    const group: { proposals: Proposal[]; score: number }[] = [];
    for (const index of range(variants)) {
      // Each variant starts from other failures, so that the group differs.
      const misses = shuffled(attempts, iteration * variants + index)
        .flatMap(missesOf)
        .slice(0, 8);
      const isCode = filesAtFault(search, misses).size > 0 && (index % 2 === 0 || !search.settings.markdown);
      if (misses.length === 0 || !(isCode || search.settings.markdown) || search.deps.shouldStop?.()) break;
      const proposals = await propose(search, isCode ? "code" : "markdown", misses);
      if (proposals.length === 0) continue;
      const library = withProposals(search.library, proposals);
      search.deps.onVariant?.({ round: iteration, skill: search.render(library) });
      const swept = await search.sweep(library);
      const gained = improvedTasks(attempts, swept).map(({ id }) => id);
      for (const { lesson } of proposals)
        lesson.taskIds = unique([...lesson.taskIds.filter((id) => gained.includes(id)), ...lesson.taskIds]);
      group.push({ proposals, score: scoreOf(swept) });
    }

    const scores = group.map(({ score }) => score);
    const best = group.find(({ score }) => score === Math.max(...scores) && score > scoreOf(attempts));
    for (const variant of group) {
      const advantage = (variant.score - mean(scores)) / (deviation(scores) || 1);
      const reason = `Its variant scored ${percent(variant.score)} against ${percent(scoreOf(attempts))}, with an advantage of ${advantage.toFixed(2)} in its group.`;
      for (const { operation, lesson } of variant.proposals) {
        lesson.evidence = reason;
        search.log(operation, lesson, variant === best, reason);
      }
    }
    if (best) search.adopt(withProposals(search.library, best.proposals));
    stale = best ? 0 : stale + 1;
    const reason = search.deps.shouldStop?.();
    if (reason) return reason;
    if (stale >= patience && iteration >= minIterations)
      return `${count(stale, "iteration")} brought no gain.`;
  }
  return `It ran all ${count(maxIterations, "iteration")}.`;
}
