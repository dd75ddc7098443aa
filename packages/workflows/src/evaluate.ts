import { CoachError, count, type EvalResult, type Task } from "@skills-coach/core";
import { observe, type RunArm, runEvaluation } from "@skills-coach/evaluator";
import { redactDeep } from "@skills-coach/redactor";
import { gradingFile } from "@skills-coach/report";
import { hashSkill } from "@skills-coach/skill-files";
import { readBaseline } from "./baseline.js";
import { saveEvaluation } from "./eval-files.js";
import { aboutRun, belowMinimum } from "./eval-outcome.js";
import { inRun, keepingNotices } from "./in-run.js";
import { keepRunnable } from "./load-evals.js";
import type { EvalOptions } from "./options.js";
import { prepareEval } from "./prepare-eval.js";
import { inputsOf, runToResume } from "./resuming.js";
import { inSession } from "./session.js";
import { refuseSecrets } from "./skill-input.js";

/** With no skill to load, that check could only fail, and would pass for a gain. */
function withoutLoadChecks(task: Task): Task {
  return { ...task, checks: task.checks.filter(({ type }) => type !== "skill_loaded") };
}

/** Runs the author's cases with the skill against without it, or against another version of it. */
export async function evaluate(given: EvalOptions): Promise<EvalResult> {
  const started = performance.now();
  const { options, notices } = keepingNotices(given);
  const { config, against, keepWorkspace, signal, onEvent } = options;
  const prepared = prepareEval({ ...options, triggers: false });
  const { skill } = prepared;
  const baseline = against ? await readBaseline(skill, against, config.sandbox.files) : null;
  if (baseline && against) refuseSecrets(baseline, against, options);
  const runsCommands = prepared.tasks.some(({ checks }) => checks.some(({ type }) => type === "script"));

  const inputs = inputsOf(config, {
    "the skill": skill.files,
    "the cases": prepared.tasks,
    "the baseline": baseline?.files,
    "the models": prepared.models,
  });
  const resumed = runToResume("eval", options);

  return inSession({ ...prepared, resumed, runsCommands }, options, async (session) => {
    const { pool, recorder } = session;
    const runnable = await keepRunnable(skill, prepared.tasks, session, options);
    if (runnable.tasks.length === 0)
      throw new CoachError(
        "sandbox",
        `No case can run here. Case ${runnable.leftOut[0]?.id}: ${runnable.leftOut[0]?.reason}.`,
      );
    const tasks = baseline ? runnable.tasks : runnable.tasks.map(withoutLoadChecks);
    const manner = { temperature: config.training_free_grpo.temperature_eval, keepWorkspace };
    const salt = baseline && hashSkill(baseline) === hashSkill(skill) ? "twin" : undefined;
    const rollouts = {
      baseline: session.rolloutsOf({ ...manner, salt }),
      candidate: session.rolloutsOf(manner),
    };

    return inRun({ skill, kind: "eval", inputs, pool, recorder }, options, async (run) => {
      onEvent?.({
        type: "stage",
        title: `Running ${count(tasks.length, "case")} of ${skill.name} in both arms`,
      });
      const { trials = keepWorkspace ? 1 : undefined } = config.evaluation;
      const runArm: RunArm = async (arm, task, trial) => {
        const rollout = await rollouts[arm](arm === "baseline" ? baseline : skill, task, trial);
        // Trials that confirm a regression were chosen for their outcome, and would skew an average.
        if (rollout.score !== null && trial < (trials ?? 4)) run.writeJson(...gradingFile(arm, rollout));
        return rollout;
      };
      const outcome = await runEvaluation(
        {
          tasks,
          trials,
          subject: against ? "This version" : "The skill",
          confirmRegressions: !keepWorkspace,
        },
        {
          run: runArm,
          signal,
          onEvent,
        },
      );
      const leftOut = runnable.leftOut.length + (options.cases?.length ? 0 : prepared.leftOut.length);
      const failures = [
        ...(outcome.verdict === "worse" ? [outcome.reason] : []),
        ...outcome.regressions
          .filter(({ confirmed }) => confirmed)
          .map(
            ({ comparison: { task }, p }) =>
              `Case ${task.id} got worse, and fresh trials confirm it (p = ${p.toPrecision(1)}).`,
          ),
        ...(outcome.verdict
          ? belowMinimum("score", outcome.candidate.score, options, { ran: tasks.length, leftOut })
          : []),
      ];
      const result: EvalResult = {
        ...redactDeep({ ...outcome, ...observe(outcome), failures, notices }, session.environment.secrets),
        ...aboutRun(prepared, session, run, started),
        names: against
          ? { baseline: against, candidate: "This version" }
          : { baseline: "Without the skill", candidate: "With the skill" },
        baselineHasSkill: baseline !== null,
        leftOut: [...prepared.leftOut, ...runnable.leftOut],
      };
      saveEvaluation(run, result, { skill, models: prepared.models }, options);
      return result;
    });
  });
}
