import {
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
import { optimize } from "@skills-coach/grpo-optimizer";
import type { Run } from "@skills-coach/run-manager";
import { hashSkill, textOf, textTree } from "@skills-coach/skill-files";
import { type Sampler, tasksToFiles } from "@skills-coach/task-sampler";
import { optimizerSettings, samplerSettings } from "./config/settings.js";
import type { CoachOptions } from "./options.js";
import type { Preparation } from "./prepare.js";
import { openSampler } from "./sample-tasks.js";
import type { Session } from "./session.js";

export interface Learning {
  train: Task[];
  test: Task[];
  optimization: Optimization | null;
  gate: GateResult | null;
  /** What each arm did on the sealed tasks, or without a gate, on the training tasks. */
  attempts: Arms<Attempt[]>;
  stopped: string | null;
}

export function noLearning(stopped: string | null): Learning {
  return {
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

function variantSaver(run: Run): (variant: { round: number; skill: Skill }) => void {
  const counts = new Map<number, number>();
  return ({ round, skill }) => {
    const index = counts.get(round) ?? 0;
    counts.set(round, index + 1);
    const name = index < 26 ? String.fromCharCode(97 + index) : String(index + 1);
    const folder = `optimization/iteration_${String(round).padStart(3, "0")}/variant_${name}`;
    run.writeFiles(folder, textTree({ [skill.entry]: textOf(skill.files, skill.entry) }));
  };
}

/** Samples tasks, searches for lessons on the training tasks, and puts them to the sealed ones. */
export async function learn(
  skill: Skill,
  context: { preparation: Preparation; session: Session; run: Run },
  options: CoachOptions,
): Promise<Learning> {
  const { preparation, session, run } = context;
  const { config, signal, onEvent } = options;
  const { model, budget } = session;
  const learning = noLearning(null);
  if (!model || !config.training_free_grpo.markdown_optimization.enabled) return learning;
  const sizes = samplerSettings(config);
  const gateSettings = {
    tasks: preparation.given?.test.length ?? sizes.test,
    trials: config.evaluation.trials,
  };
  if (preparation.given && !gateSettings.trials)
    gateSettings.tasks = Math.min(
      gateSettings.tasks,
      Math.max(sizes.test, Math.ceil(gateSettings.tasks / 3)),
    );

  let sampler: Sampler;
  async function draw(split: "train" | "test", total: number): Promise<Task[]> {
    const tasks = await sampler.draw(split, total);
    run.writeFiles("tasks", tasksToFiles(tasks.slice(learning[split].length)));
    if (tasks.length === 0)
      throw new CoachError(
        "model",
        `There are no ${split} tasks. Add cases to evals/evals.json, or name a stronger model.`,
      );
    learning[split] = tasks;
    return tasks;
  }

  function shouldStop(): string | undefined {
    const most = session.maxRollouts;
    // One more step of the search may take a sweep of the training tasks.
    const reserved = gateRollouts(gateSettings).fewest + learning.train.length;
    if (budget.spend().rollouts + reserved > most)
      return `The search stopped to leave the gate its share of ${count(most, "rollout")}.`;
    if (budget.shareUsed() >= searchShare)
      return "The search stopped at half of the spending cap, to leave the rest to the gate.";
  }

  const known = new Set((await preparation.inspect(skill)).review.findings.map(({ subject }) => subject));
  async function findDefect(edited: Skill): Promise<string | undefined> {
    const finding = (await preparation.inspect(edited)).review.findings.find(
      ({ subject }) => !known.has(subject),
    );
    return finding && `It causes a defect: ${finding.message}`;
  }

  const training: RunRollout = async (version, task, trial) => {
    const rollout = await session.training(version, task, trial);
    if (trial === 0 && hashSkill(version) === hashSkill(skill))
      learning.attempts.baseline.push({ task, rollout });
    return rollout;
  };

  try {
    onEvent?.({ type: "stage", title: "Writing tasks" });
    sampler = await openSampler(skill, preparation, session, options);
    const tasks = await draw("train", sizes.train);
    await draw("test", gateSettings.tasks);
    onEvent?.({
      type: "note",
      message: `${count(tasks.length, "training task")} and ${count(learning.test.length, "sealed task")}`,
    });

    onEvent?.({ type: "stage", title: "Searching for lessons" });
    learning.attempts.candidate = learning.attempts.baseline;
    const onVariant = config.output.save_intermediate_variants ? variantSaver(run) : undefined;
    const optimization = await optimize(
      { skill, tasks, settings: optimizerSettings(config) },
      { model, rollout: training, shouldStop, findDefect, onVariant, signal, onEvent },
    );
    learning.optimization = optimization;
    const { rollouts, errors } = budget.spend();
    if (optimization.lessons.length === 0) {
      const tooMany =
        errors > rollouts / 10 &&
        `${percent(errors / rollouts)} of the rollouts ended in errors, which is too many for a verdict.`;
      const cutShort =
        optimization.curve[0]?.score !== 1 &&
        shouldStop() &&
        `${optimization.stopReason} It had found no lesson; raise the cap.`;
      return { ...learning, stopped: tooMany || cutShort || null };
    }

    onEvent?.({ type: "stage", title: "Running both versions on the sealed tasks" });
    const gate = await runGate(
      { baseline: skill, candidate: optimization.skill, settings: gateSettings },
      { rollout: session.testing, drawTasks: (total) => draw("test", total), signal, onEvent },
    );
    const attemptsOf = (arm: keyof Arms<unknown>) =>
      gate.tasks.flatMap((row) => row[arm].map((rollout) => ({ task: row.task, rollout })));
    const attempts = { baseline: attemptsOf("baseline"), candidate: attemptsOf("candidate") };
    return { ...learning, gate, attempts, stopped: gate.verdict === null ? gate.reason : null };
  } catch (error) {
    if (!isCoachError(error, "outage", "model", "budget", "sandbox")) throw error;
    return { ...learning, stopped: error.message };
  }
}
