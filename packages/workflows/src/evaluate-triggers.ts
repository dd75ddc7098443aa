import { CoachError, count, type Skill, type TriggerResult } from "@skills-coach/core";
import { measureTriggers } from "@skills-coach/evaluator";
import { findSkills, hashSkill, triggersByItself } from "@skills-coach/skill-files";
import { saveTriggers } from "./eval-files.js";
import { aboutRun, belowMinimum } from "./eval-outcome.js";
import { inRun, keepingNotices } from "./in-run.js";
import { keepRunnable } from "./load-evals.js";
import type { EvalOptions } from "./options.js";
import { prepareEval } from "./prepare-eval.js";
import { inputsOf, runToResume } from "./resuming.js";
import { inSession } from "./session.js";
import { readSkillToUse } from "./skill-input.js";

/** The other skills at or below these paths. */
function readOthers(skill: Skill, options: EvalOptions): Skill[] {
  const { beside: paths = [] } = options;
  // A path with no skill is read all the same, for the error that says so.
  const dirs = paths.flatMap((path) => {
    const found = findSkills([path]).filter(({ parent }) => parent === null);
    return found.length > 0 ? found.map(({ dir }) => dir) : [path];
  });
  const others = dirs
    .map((dir) => readSkillToUse(dir, { ...options, onEvent: undefined }))
    .filter(({ name, folder }) => name !== skill.name && folder !== skill.folder);
  return [...new Map(others.map((other) => [other.folder, other])).values()];
}

/** Measures whether a real agent loads the skill when it should, alone or beside other skills. */
export async function evaluateTriggers(given: EvalOptions): Promise<TriggerResult> {
  const started = performance.now();
  const { options, notices } = keepingNotices(given);
  const { config, keepWorkspace, signal, onEvent } = options;
  const prepared = prepareEval({ ...options, triggers: true });
  const { skill, triggers: cases } = prepared;
  if (prepared.models.agent === "chat")
    throw new CoachError(
      "input",
      "The chat agent always has the skill, so it can't test triggers. Choose another --agent.",
    );
  if (!triggersByItself(skill))
    throw new CoachError(
      "input",
      `${skill.name} turns automatic loading off, so trigger tests do not apply.`,
    );
  const others = readOthers(skill, options);

  const inputs = inputsOf(config, {
    "the skill": skill.files,
    "the trigger cases": cases,
    "the skills beside it": others.map(hashSkill),
    "the models": prepared.models,
  });
  const resumed = runToResume("eval", options);

  return inSession({ ...prepared, resumed }, options, async (session) => {
    const { pool, recorder } = session;
    // OpenClaw hides a skill whose needs are not met. The others offer it anyway, and loading it needs nothing.
    if (prepared.models.agent === "openclaw") await keepRunnable(skill, [], session, options);
    const rollout = session.rolloutsOf({
      temperature: config.training_free_grpo.temperature_eval,
      others,
      keepWorkspace,
    });
    return inRun({ skill, kind: "eval", inputs, pool, recorder }, options, async (run) => {
      onEvent?.({ type: "stage", title: `Running ${count(cases.length, "trigger case")} of ${skill.name}` });
      const scores = await measureTriggers(
        { cases, trials: config.evaluation.trials },
        { run: (task, trial) => rollout(skill, task, trial), signal, onEvent },
      );
      const result: TriggerResult = {
        ...scores,
        ...aboutRun(prepared, session, run, started),
        beside: others.map(({ name }) => name),
        failures: belowMinimum("accuracy", scores.accuracy, options),
        notices,
      };
      saveTriggers(run, result, options);
      return result;
    });
  });
}
