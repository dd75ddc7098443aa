import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import {
  CoachError,
  count,
  type EvalResult,
  percent,
  type Skill,
  type Task,
  type TriggerResult,
} from "@skills-coach/core";
import { checkGroupName } from "@skills-coach/eval-scaffold";
import { measureTriggers, observe, type RunArm, runEvaluation } from "@skills-coach/evaluator";
import { redactDeep } from "@skills-coach/redactor";
import { gradingFile } from "@skills-coach/report";
import type { Run } from "@skills-coach/run-manager";
import { hashSkill, readSkill, triggersByItself } from "@skills-coach/skill-files";
import { readBaseline } from "./baseline.js";
import { saveEvaluation, saveTriggers } from "./eval-files.js";
import { inRun, keepingNotices } from "./in-run.js";
import { keepRunnable, loadEvals } from "./load-evals.js";
import { chooseModels, needsAgent } from "./model-choice.js";
import type { EvalOptions } from "./options.js";
import { inputsOf, runToResume } from "./resuming.js";
import { defaultMaxRollouts, inSession, type Session } from "./session.js";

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
  const skill = readSkill(options.path);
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

function aboutRun(
  { skill, models }: ReturnType<typeof prepareEval>,
  session: Session,
  run: Run,
  started: number,
) {
  return {
    ...session.budget.spend(),
    ...{
      runId: run.record.id,
      runDir: run.record.dir,
      skill: skill.name,
      agent: models.agent,
      agentModel: models.agentModel,
    },
    cached: session.counts.cached,
    durationMs: Math.round(performance.now() - started),
  };
}

function belowMinimum(what: string, score: number, { minScore }: EvalOptions): string[] {
  return minScore !== undefined && score < minScore
    ? [`The ${what} of ${percent(score)} is below the minimum of ${percent(minScore)}.`]
    : [];
}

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
  const baseline = against ? await readBaseline(skill, against) : null;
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
      const failures = [
        ...(outcome.verdict === "worse" ? [outcome.reason] : []),
        ...outcome.regressions
          .filter(({ confirmed }) => confirmed)
          .map(
            ({ comparison: { task }, p }) =>
              `Case ${task.id} got worse, and fresh trials confirm it (p = ${p.toPrecision(1)}).`,
          ),
        ...(outcome.verdict ? belowMinimum("score", outcome.candidate.score, options) : []),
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

/** The skills at these paths, or directly below them. */
function readOthers(skill: Skill, paths: readonly string[] = []): Skill[] {
  const isSkill = (dir: string) => existsSync(join(dir, "SKILL.md"));
  const dirs = paths.flatMap((path) => {
    const below =
      isSkill(path) || !existsSync(path)
        ? []
        : readdirSync(path)
            .map((name) => join(path, name))
            .filter(isSkill);
    return below.length > 0 ? below : [path];
  });
  const others = dirs
    .map(readSkill)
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
  const others = readOthers(skill, options.beside);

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
