import { estimateTokens, type GatePlan, type Price, type Skill } from "@skills-coach/core";
import { planGate } from "@skills-coach/evaluator";
import { parseModelId } from "@skills-coach/models";
import { defaultMaxRollouts } from "./config/schema.js";
import { gateSettings } from "./config/settings.js";
import { levelFor } from "./earlier-tests.js";
import { gateReserve } from "./gate-budget.js";
import { type ModelChoice, providerOf } from "./model-choice.js";
import type { CoachOptions, EvalOptions } from "./options.js";
import { type Preparation, prepare } from "./prepare.js";
import { prepareEval } from "./prepare-eval.js";
import { priceOf } from "./spending.js";

type Range = [low: number, high: number];

export interface Estimate extends ModelChoice {
  paid: boolean;
  rollouts: Range;
  tokens: Range;
  /** Null when a price is unknown. */
  costUsd: Range | null;
  caps: { costUsd: number; tokens?: number; rollouts: number };
}

interface LearningPlan extends Estimate {
  train: number;
  /** The sealed tasks of the gate's first look. */
  test: number;
  authored: number;
  /** The most rollouts that the search may take, and about how many lessons that lets it try. */
  searchRollouts: number;
  lessonTrials: number;
  /** The gate, if the search takes all of its rollouts. */
  gate: GatePlan;
}

export interface Plan {
  skill: string;
  scripts: number;
  commands: number;
  findings: number;
  /** Null with no model, when nothing is spent. */
  learning: LearningPlan | null;
}

/** The search spends up to this many rollouts an epoch, or one a training task if that is more. */
const leastEpochRollouts = 50;
const mostReflections = 15;
const rolloutsPerLessonTrial = 10;
const tasksPerWritingCall = 2;

/** Rough by nature: a rollout is taken as four turns, and an agent CLI's preamble as 15,000 cached tokens a turn. */
async function estimate(
  skill: Skill,
  models: ModelChoice,
  work: { rollouts: Range; calls: Range; cap: number },
  options: CoachOptions,
): Promise<Estimate> {
  const { config } = options;
  const [agentPrice, price] = await Promise.all([
    priceOf(models.agentModel, options),
    priceOf(models.model, options),
  ]);
  const skillTokens = estimateTokens(skill.body);
  const preamble = models.agent === "chat" || models.agent === "builtin" ? 0 : 15_000;
  const turn = { input: skillTokens + 700 + preamble, cacheRead: preamble, cacheWrite: 0, output: 300 };
  const call = { input: skillTokens + 1500, cacheRead: 0, cacheWrite: 0, output: 1200 };
  const rollouts = work.rollouts.map((amount) => Math.min(amount, work.cap)) as Range;
  const total = (ofTurn: Price, ofCall: Price) =>
    rollouts.map(
      (amount, end) =>
        amount * (models.agent === "chat" ? 1 : 4) * ofTurn(turn) + (work.calls[end] ?? 0) * ofCall(call),
    ) as Range;
  const size: Price = ({ input, output }) => input + output;
  return {
    ...models,
    paid: isPaid(models, options),
    rollouts,
    tokens: total(size, size),
    costUsd: agentPrice && price ? total(agentPrice, price) : null,
    caps: { costUsd: config.budget.max_cost, tokens: config.budget.max_tokens, rollouts: work.cap },
  };
}

/** A local server that is given a key or a price may be a paid one. */
export function isPaid(
  { model, agentModel }: ModelChoice,
  options?: Pick<CoachOptions, "config" | "env">,
): boolean {
  const { config, env = process.env } = options ?? {};
  return [model, agentModel].some((id) => {
    const rates = config?.budget.prices?.[id];
    if (rates) return rates.input + rates.output > 0;
    return providerOf(id) !== "local" || Boolean(env[parseModelId(id).keyVariable]);
  });
}

/** How many tasks each side starts with or can have, and how many of those are not for a model to write. */
function taskSupply({ given, dealSizes, sampling }: Preparation) {
  if (given) {
    const ready = { train: given.train.length, sealed: given.test.length };
    return { ...ready, ready };
  }
  const ready = dealSizes();
  const { fixed } = sampling;
  const usualTrain = ready.enough ? ready.train : Math.max(ready.train, sampling.train);
  return {
    train: fixed.train ? sampling.train : usualTrain,
    sealed: ready.enough ? Math.max(ready.sealed, fixed.test ? sampling.test : 0) : Infinity,
    ready,
  };
}

/** What `coach` would do and about what it would cost. It runs nothing, writes nothing and spends nothing. */
export async function planCoaching(options: CoachOptions): Promise<Plan> {
  const { config } = options;
  const preparation = await prepare(options);
  const { skill, models, capabilities, commands, authored, given, inspect } = preparation;
  const { review } = await inspect(skill);
  const plan = {
    skill: skill.name,
    scripts: capabilities.scripts.length,
    commands: commands.length,
    findings: review.findings.length,
  };
  if (!models) return { ...plan, learning: null };

  const { train, sealed, ready } = taskSupply(preparation);
  const cap = config.budget.max_rollouts ?? defaultMaxRollouts;
  const level = levelFor("instructions", skill, options);
  const settings = { ...gateSettings(config, given?.test.length), mostTasks: sealed, level };
  const wanted = config.training_free_grpo.num_epochs * Math.max(leastEpochRollouts, train);
  const searchRollouts = Math.max(0, Math.min(wanted, cap - gateReserve(settings, cap)));
  const gate = planGate({ ...settings, rollouts: cap - searchRollouts });
  const callsToWrite = (tasks: number) => Math.ceil(Math.max(0, tasks) / tasksPerWritingCall);
  const writing = callsToWrite(train - ready.train);
  // At the least, every training task passes at once. At the most, the search and the gate take all that they may.
  const work = {
    rollouts: [train, searchRollouts + gate.mostRollouts] as Range,
    calls: [writing, writing + mostReflections + callsToWrite(gate.tasks - ready.sealed)] as Range,
    cap,
  };
  const learning = {
    ...(await estimate(skill, models, work, options)),
    train,
    test: Math.min(settings.tasks, sealed),
    authored: authored.length,
    searchRollouts,
    lessonTrials: Math.floor(searchRollouts / rolloutsPerLessonTrial),
    gate,
  };
  return { ...plan, learning };
}

/** The same for `eval`, as if nothing were cached. */
export async function planEvaluation(options: EvalOptions): Promise<Estimate & { cases: number }> {
  const { skill, models, tasks, triggers, defaultMaxRollouts: cap } = prepareEval(options);
  const { trials } = options.config.evaluation;
  const judged = tasks.filter(({ checks }) => checks.some(({ type }) => type === "judge")).length;
  const times = (amount: number, most: number): Range => [amount * (trials ?? 1), amount * (trials ?? most)];
  const rollouts = options.triggers ? times(triggers.length, 3) : times(2 * tasks.length, 4);
  const work = { rollouts, calls: times(2 * judged, 4), cap: options.config.budget.max_rollouts ?? cap };
  return { ...(await estimate(skill, models, work, options)), cases: tasks.length + triggers.length };
}
