import { CoachError } from "@skills-coach/core";
import { checkGroupName } from "@skills-coach/eval-scaffold";
import { defaultMaxRollouts } from "./config/schema.js";
import { loadEvals } from "./load-evals.js";
import { chooseModels, needsAgent } from "./model-choice.js";
import type { EvalOptions } from "./options.js";
import { readSkillToUse } from "./skill-input.js";

function chosen<T extends { id: string }>(
  all: T[],
  wanted: readonly string[] = [],
  what: string,
  advice: string,
): T[] {
  if (all.length === 0) throw new CoachError("input", `There is no ${what} that can be run. ${advice}`);
  const unknown = wanted.find((id) => !all.some((item) => item.id === id));
  if (unknown)
    throw new CoachError(
      "input",
      `No ${what} that can be run has the id ${unknown}. There are: ${all
        .map(({ id }) => id)
        .slice(0, 30)
        .join(", ")}.`,
    );
  return wanted.length > 0 ? all.filter(({ id }) => wanted.includes(id)) : all;
}

/** Reads and checks every input of `eval`. It runs nothing, writes nothing and spends nothing. */
export function prepareEval(options: EvalOptions) {
  const skill = readSkillToUse(options.path, options);
  const models = chooseModels(options);
  if (!models) throw needsAgent();
  if (options.runGroup) checkGroupName(options.runGroup);
  if (options.runGroup && options.against)
    throw new CoachError(
      "input",
      "A run group compares with and without the skill, so it can't be used with --against.",
    );
  const { tasks, triggers, leftOut } = loadEvals(skill, options.evalsPath, options);
  const advice =
    skill.evals.size > 0
      ? "Write some under evals/: `skills-coach preflight` says what is missing."
      : "`skills-coach init` creates the files, and --evals names another place.";
  return {
    ...{ skill, models, leftOut },
    tasks: options.triggers ? [] : chosen(tasks, options.cases, "case", advice),
    triggers: options.triggers ? chosen(triggers, options.cases, "trigger case", advice) : [],
    /** Enough for every look and for confirming regressions. The dollar cap guards the spending. */
    defaultMaxRollouts: Math.max(
      defaultMaxRollouts,
      (tasks.length + triggers.length) * 2 * (1 + (options.config.evaluation.trials ?? 4)),
    ),
  };
}
