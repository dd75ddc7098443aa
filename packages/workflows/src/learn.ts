import {
  type Arm,
  type Arms,
  type Attempt,
  CoachError,
  count,
  type GateResult,
  isCoachError,
  type Optimization,
  percent,
  type RunRollout,
  type Skill,
  type Task,
} from "@skills-coach/core";
import { gateRollouts, runGate } from "@skills-coach/evaluator";
import { damageFinder } from "@skills-coach/failure-analyzer";
import { optimize } from "@skills-coach/grpo-optimizer";
import type { Run } from "@skills-coach/run-manager";
import { changedPaths, hashSkill } from "@skills-coach/skill-files";
import { type Sampler, tasksToFiles } from "@skills-coach/task-sampler";
import { gateSettings, optimizerSettings, samplerSettings } from "./config/settings.js";
import type { CoachOptions } from "./options.js";
import type { Preparation } from "./prepare.js";
import { openSampler } from "./sample-tasks.js";
import type { Session } from "./session.js";
import { type Tuning, tuneDescription } from "./tune-description.js";

export interface Learning {
  tuning: Tuning;
  train: Task[];
  test: Task[];
  optimization: Optimization | null;
  gate: GateResult | null;
  /** What each arm did on the sealed tasks, or without a gate, on the training tasks. */
  attempts: Arms<Attempt[]>;
  stopped: string | null;
}

interface Context {
  preparation: Preparation;
  session: Session;
  run: Run;
}

export function noLearning(skill: Skill, stopped: string | null): Learning {
  const tuning = { skill, steps: [], gate: null, used: [] };
  return {
    tuning,
    train: [],
    test: [],
    optimization: null,
    gate: null,
    attempts: { baseline: [], candidate: [] },
    stopped,
  };
}

/** The share of the dollar or token cap at which the search stops, so that the gate can still be paid for. */
const searchShare = 0.5;

/** Saves the files in which a variant differs from the skill. */
function variantSaver(run: Run, base: Skill): (variant: { round: number; skill: Skill }) => void {
  const counts = new Map<number, number>();
  return ({ round, skill }) => {
    const index = counts.get(round) ?? 0;
    counts.set(round, index + 1);
    const name = index < 26 ? String.fromCharCode(97 + index) : String(index + 1);
    const changed = changedPaths(base.files, skill.files);
    const folder = `optimization/iteration_${String(round).padStart(3, "0")}/variant_${name}`;
    run.writeFiles(folder, new Map([...skill.files].filter(([path]) => changed.includes(path))));
  };
}

/** Fills in `learning` as it goes, so that a stop keeps what came before it. */
async function searchAndJudge(
  learning: Learning,
  { preparation, session, run }: Context,
  options: CoachOptions,
): Promise<void> {
  const { config, signal, onEvent } = options;
  const { model, budget } = session;
  const settings = optimizerSettings(config);
  const gate = gateSettings(config, preparation.given?.test.length);
  if (!model) return;

  function reasonToStop(): string | undefined {
    // One more step of the search may take a sweep of the training tasks.
    const reserved = gateRollouts(gate).fewest + learning.train.length;
    if (reserved > budget.rolloutsLeft())
      return `The search stopped to leave the gate its share of ${count(session.maxRollouts, "rollout")}.`;
    if (budget.shareUsed() >= searchShare)
      return "The search stopped at half of the spending cap, to leave the rest to the gate.";
  }

  const { shouldStop, commit } = session.recorder.recordingStops(reasonToStop);

  async function draw(sampler: Sampler, split: "train" | "test", total: number): Promise<Task[]> {
    const tasks = await sampler.draw(split, total);
    run.writeFiles("tasks", tasksToFiles(tasks.slice(learning[split].length)));
    if (tasks.length === 0)
      throw new CoachError(
        "model",
        `There are no unused ${split} tasks. Add cases to evals/evals.json, or name a stronger model.`,
      );
    learning[split] = tasks;
    return tasks;
  }

  const { triggers: cases, isSpent, memory, commands, inspect } = preparation;
  if (settings.method !== "shorter")
    learning.tuning = await tuneDescription(
      learning.tuning.skill,
      { cases, isSpent, shouldStop },
      session,
      options,
    );
  const { skill } = learning.tuning;
  if (!settings.markdown && !(settings.code && session.agent?.skillsFolder && commands.length > 0)) return;

  onEvent?.({ type: "stage", title: "Writing tasks" });
  const sampler = await openSampler(skill, preparation, session, options);
  const tasks = await draw(sampler, "train", samplerSettings(config).train);
  await draw(sampler, "test", gate.tasks);
  onEvent?.({
    type: "note",
    message: `${count(tasks.length, "training task")} and ${count(learning.test.length, "sealed task")}`,
  });

  onEvent?.({
    type: "stage",
    title: settings.method === "shorter" ? "Searching for cuts" : "Searching for lessons",
  });
  learning.attempts.candidate = learning.attempts.baseline;
  const rollout: RunRollout = async (version, task, trial) => {
    const result = await session.training(version, task, trial);
    if (trial === 0 && hashSkill(version) === hashSkill(skill))
      learning.attempts.baseline.push({ task, rollout: result });
    return result;
  };
  const onVariant = config.output.save_intermediate_variants ? variantSaver(run, skill) : undefined;
  const findDamage = damageFinder(skill, commands, { inspect, rollout: session.testing, signal });
  const optimization = await optimize(
    { skill, tasks, settings, earlier: memory },
    { model, rollout, shouldStop, findDamage, onVariant, signal, onEvent },
  );
  learning.optimization = optimization;
  if (optimization.lessons.length === 0) {
    const { rollouts, errors } = budget.spend();
    const tooMany =
      errors > rollouts / 10 &&
      `${percent(errors / rollouts)} of the rollouts ended in errors, which is too many for a verdict.`;
    const cutShort =
      optimization.curve[0]?.score !== 1 &&
      shouldStop() &&
      `${optimization.stopReason} It had found no lesson; raise the cap.`;
    learning.stopped = tooMany || cutShort || null;
    return;
  }

  commit();
  onEvent?.({ type: "stage", title: "Running both versions on the sealed tasks" });
  const result = await runGate(
    { baseline: skill, candidate: optimization.skill, settings: gate },
    { rollout: session.testing, drawTasks: (total) => draw(sampler, "test", total), signal, onEvent },
  );
  const attemptsOf = (arm: Arm) =>
    result.tasks.flatMap((row) => row[arm].map((trial) => ({ task: row.task, rollout: trial })));
  learning.gate = result;
  learning.attempts = { baseline: attemptsOf("baseline"), candidate: attemptsOf("candidate") };
  learning.stopped = result.verdict === null ? result.reason : null;
}

/** Tunes the description, searches for lessons or cuts on the training tasks, and puts them to the sealed ones. */
export async function learn(skill: Skill, context: Context, options: CoachOptions): Promise<Learning> {
  const learning = noLearning(skill, null);
  try {
    await searchAndJudge(learning, context, options);
  } catch (error) {
    if (!isCoachError(error, "outage", "model", "budget", "sandbox")) throw error;
    learning.stopped = error.message;
  }
  return learning;
}
