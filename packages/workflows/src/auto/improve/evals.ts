import { type Arms, type EvalResult, isCoachError, type Skill, settleAll } from "@skills-coach/core";
import { inWorkspace } from "@skills-coach/sandbox";
import { evaluate } from "../../evaluate.js";
import { keepRunnable, loadEvals } from "../../load-evals.js";
import type { ModelChoice } from "../../model-choice.js";
import type { CoachOptions } from "../../options.js";
import { inSession } from "../../session.js";

const quietly = (options: CoachOptions): CoachOptions => ({ ...options, onEvent: undefined });

/** How many of the author's cases fail twice in a row. A case that can't run here does not fail. */
export async function countFailingCases(
  skill: Skill & { dir: string },
  models: ModelChoice,
  options: CoachOptions,
) {
  const cases = loadEvals(skill, undefined, quietly(options)).tasks;
  if (cases.length === 0) return 0;
  return inSession({ skill, models }, options, async (session) => {
    const { tasks } = await keepRunnable(skill, cases, session, options).catch((error) => {
      if (!isCoachError(error, "sandbox")) throw error;
      return { tasks: [] };
    });
    const failing = await settleAll(
      tasks.map(async (task) => {
        const fails = async (trial: number) => ((await session.testing(skill, task, trial)).score ?? 1) < 1;
        return (await fails(0)) && fails(1);
      }),
    );
    return failing.filter(Boolean).length;
  });
}

/** The edited skill against the committed one on the author's cases, or why that can't be measured. */
export async function compareCases(
  { baseline, candidate: skill }: Arms<Skill>,
  models: ModelChoice | null,
  options: CoachOptions,
): Promise<EvalResult | string> {
  if (skill.evals.size === 0) return "The skill has no evals.";
  if (!models) return "They were not run, since no model is named.";
  if (loadEvals(skill, undefined, quietly(options)).tasks.length === 0)
    return "They hold no case that can be run.";
  try {
    return await inWorkspace(baseline.files, (against) => evaluate({ ...options, against }));
  } catch (error) {
    if (!isCoachError(error, "sandbox")) throw error;
    return `They were not run. ${error.message}`;
  }
}
