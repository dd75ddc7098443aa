import {
  count,
  type GateResult,
  type RunRollout,
  type SearchStep,
  type Skill,
  shuffled,
  type Task,
  type TriggerCase,
  triggerTask,
} from "@skills-coach/core";
import { planGate, runGate } from "@skills-coach/evaluator";
import { optimizeDescription } from "@skills-coach/grpo-optimizer";
import { triggersByItself } from "@skills-coach/skill-files";
import { levelFor } from "./earlier-tests.js";
import { fitToBudget } from "./gate-budget.js";
import type { RunContext } from "./learn.js";
import type { CoachOptions } from "./options.js";

export interface Tuning {
  /** With the new description only if the held-out cases proved it. */
  skill: Skill;
  /** With the description that was put to them, proven or not. */
  candidate: Skill;
  steps: SearchStep[];
  gate: GateResult | null;
  used: Task[];
}

const heldOutShare = 0.5;
const mostTrials = 3;

export function untuned(skill: Skill): Tuning {
  return { skill, candidate: skill, steps: [], gate: null, used: [] };
}

/** Each class is split by itself. A case that has informed an edit before goes to training. */
function split(cases: readonly TriggerCase[], seed: number, isSpent: (task: Task) => boolean) {
  const parts: { train: Task[]; heldOut: Task[] } = { train: [], heldOut: [] };
  const distinct = [...new Map(cases.map((item) => [item.prompt, item])).values()];
  for (const wanted of [true, false]) {
    const group = shuffled(
      distinct.filter(({ shouldTrigger }) => shouldTrigger === wanted),
      seed,
    );
    let places = Math.round(group.length * heldOutShare);
    for (const item of group) {
      const task = { ...triggerTask(item), id: `triggers/${distinct.indexOf(item) + 1}` };
      parts[!isSpent(task) && places-- > 0 ? "heldOut" : "train"].push(task);
    }
  }
  return parts;
}

/** Optimizes the description on some trigger cases, and judges it once on the others. */
export async function tuneDescription(
  skill: Skill,
  shouldStop: () => string | undefined,
  { preparation, session, run }: RunContext,
  options: CoachOptions,
): Promise<Tuning> {
  const { config, signal, onEvent } = options;
  const { triggers: cases, isSpent } = preparation;
  const { model, agent } = session;
  const untouched = untuned(skill);
  if (
    !model ||
    !agent?.skillsFolder ||
    !config.optimization.description ||
    cases.length === 0 ||
    !triggersByItself(skill)
  )
    return untouched;
  const { train, heldOut } = split(cases, config.seed, isSpent);
  const settings = {
    tasks: heldOut.length,
    mostTasks: heldOut.length,
    rollouts: 2 * mostTrials * heldOut.length,
    level: levelFor("description", preparation.skill, options, run.record.startedAt),
    subject: "The new description",
    noun: "held-out trigger case",
  };
  const { fewestTasks } = planGate(settings);
  if (heldOut.length < fewestTasks) {
    const message = `The description is left alone: ${count(heldOut.length, "unused trigger case")} could be held out, and a proof takes ${fewestTasks}.`;
    onEvent?.({ type: "notice", message });
    return untouched;
  }

  const wanted = new Map(cases.map(({ prompt, shouldTrigger }) => [prompt, shouldTrigger]));
  const rollout: RunRollout = async (version, task, trial) => {
    const result = await session.testing(version, task, trial);
    if (!result.skillLoaded && (result.status === "error" || result.status === "timeout"))
      return { ...result, score: null };
    const passed = result.skillLoaded === wanted.get(task.prompt);
    const check = {
      type: "judge" as const,
      criterion: `The skill is ${wanted.get(task.prompt) ? "" : "not "}loaded`,
    };
    return { ...result, score: Number(passed), results: [{ check, passed, evidence: "" }] };
  };
  onEvent?.({ type: "stage", title: `Tuning the description on ${count(train.length, "trigger case")}` });
  const temperature = config.training_free_grpo.temperature_learning;
  const { skill: candidate, steps } = await optimizeDescription(
    { skill, tasks: train, temperature },
    { model, rollout, shouldStop, signal, onEvent },
  );
  if (candidate === skill) return { ...untouched, steps };

  const gate = await runGate(
    { baseline: skill, candidate, settings: fitToBudget(settings, session) },
    { rollout, drawTasks: async () => heldOut, signal, onEvent },
  );
  onEvent?.({ type: "note", message: gate.reason });
  return {
    skill: gate.verdict === "better" ? candidate : skill,
    candidate,
    steps,
    gate,
    used: [...train, ...heldOut],
  };
}
