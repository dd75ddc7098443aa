import { count, deviation, mean, percent, range, shuffled } from "@skills-coach/core";
import { observe, type Wording } from "./evidence.js";
import { filesAtFault } from "./ideas/files-at-fault.js";
import { reflect } from "./ideas/reflect.js";
import { libraryRules } from "./library.js";
import { hasFailed, type Search, scoreOf } from "./search.js";

const failuresPerVariant = 8;

/** Each iteration scores a group of variants on every training task and moves to the best. Returns why it stopped. */
export async function vanilla(search: Search): Promise<string> {
  const { evidence, settings } = search;
  const { variants, minIterations, maxIterations, patience } = settings.vanilla;
  const { adding } = libraryRules(search);
  const lessonsOf = (wordings: readonly Wording[]) => wordings.map(({ lesson }) => lesson);
  let library: Wording[] = [];
  let stale = 0;
  for (let iteration = 1; iteration <= maxIterations; iteration++) {
    const attempts = await search.measure();
    if (!attempts.some(({ rollout }) => hasFailed(rollout))) return "Every training task passes.";
    search.round = iteration;
    const known = evidence.misses.length;
    for (const attempt of attempts) observe(evidence, attempt, library);
    const failures = evidence.misses.slice(known);

    const group: { added: Wording[]; library: Wording[]; score: number }[] = [];
    for (const index of range(variants)) {
      // Each variant starts from other failures, so that the group differs.
      const misses = shuffled(failures, iteration * variants + index).slice(0, failuresPerVariant);
      const isCode = filesAtFault(search, misses).size > 0 && (index % 2 === 0 || !settings.markdown);
      if (misses.length === 0 || !(isCode || settings.markdown) || search.deps.shouldStop?.()) break;
      const added = await reflect(search, isCode ? "code" : "markdown", misses, {
        statusOf: (wording) => (library.includes(wording) ? "in force" : "tried"),
      });
      if (added.length === 0) continue;
      const variant = added.reduce(adding, library);
      const skill = search.render(lessonsOf(variant));
      if (await search.deps.findDamage?.(skill)) continue;
      search.deps.onVariant?.({ round: iteration, skill });
      group.push({ added, library: variant, score: scoreOf(await search.sweep(lessonsOf(variant))) });
    }

    const scores = group.map(({ score }) => score);
    const best = group.find(({ score }) => score === Math.max(...scores) && score > scoreOf(attempts));
    for (const variant of group) {
      const advantage = (variant.score - mean(scores)) / (deviation(scores) || 1);
      const reason = `Its variant scored ${percent(variant.score)} against ${percent(scoreOf(attempts))}, with an advantage of ${advantage.toFixed(2)} in its group.`;
      for (const { lesson, cause } of variant.added) {
        lesson.evidence = reason;
        const action = library.some((held) => held.cause === cause) ? "modify" : "add";
        search.log(action, lesson, variant === best, reason);
      }
    }
    if (best) {
      library = best.library;
      search.adopt(lessonsOf(library));
    }
    stale = best ? 0 : stale + 1;
    const reason = search.deps.shouldStop?.();
    if (reason) return reason;
    if (stale >= patience && iteration >= minIterations)
      return `${count(stale, "iteration")} brought no gain.`;
  }
  return `It ran all ${count(maxIterations, "iteration")}.`;
}
