import type { Price, Skill } from "@skills-coach/core";
import { gateRollouts } from "@skills-coach/evaluator";
import { cliOf, findPrice } from "@skills-coach/models";
import { gateSettings, samplerSettings } from "./config/settings.js";
import { type ModelChoice, providerOf } from "./model-choice.js";
import type { CoachOptions, EvalOptions } from "./options.js";
import { prepare } from "./prepare.js";
import { prepareEval } from "./prepare-eval.js";
import { defaultMaxRollouts } from "./session.js";

type Range = [low: number, high: number];

export interface Estimate extends ModelChoice {
  paid: boolean;
  rollouts: Range;
  tokens: Range;
  /** Null when a price is unknown. */
  costUsd: Range | null;
  caps: { costUsd: number; tokens: number; rollouts: number };
}

export interface Plan {
  skill: string;
  scripts: number;
  commands: number;
  findings: number;
  /** Null with no model, when nothing is spent. `lessonTrials` is how many lessons the cap lets the search try. */
  learning: (Estimate & { train: number; test: number; authored: number; lessonTrials: number }) | null;
}

const charactersPerToken = 4;
const rolloutsPerLessonTrial = 3;

/** Rough by nature: a rollout is taken as four turns, and an agent CLI's preamble as 15,000 cached tokens a turn. */
async function estimate(
  skill: Skill,
  models: ModelChoice,
  work: { rollouts: Range; calls: Range; cap: number },
  { config }: CoachOptions,
): Promise<Estimate> {
  const priceOf = (id: string) => (cliOf(id) ? null : findPrice(id));
  const [agentPrice, price] = await Promise.all([priceOf(models.agentModel), priceOf(models.model)]);
  const skillTokens = Math.round(skill.body.length / charactersPerToken);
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
    paid: isPaid(models),
    rollouts,
    tokens: total(size, size),
    costUsd: agentPrice && price ? total(agentPrice, price) : null,
    caps: { costUsd: config.budget.max_cost, tokens: config.budget.max_tokens, rollouts: work.cap },
  };
}

export function isPaid({ model, agentModel }: ModelChoice): boolean {
  return [model, agentModel].some((id) => providerOf(id) !== "local");
}

/** What `coach` would do and about what it would cost. It runs nothing, writes nothing and spends nothing. */
export async function planCoaching(options: CoachOptions): Promise<Plan> {
  const { config } = options;
  const { skill, models, capabilities, commands, authored, given, inspect } = await prepare(options);
  const { review } = await inspect(skill);
  const plan = {
    skill: skill.name,
    scripts: capabilities.scripts.length,
    commands: commands.length,
    findings: review.findings.length,
  };
  if (!models) return { ...plan, learning: null };

  const sizes = samplerSettings(config);
  const [train, test] = [given?.train.length ?? sizes.train, given?.test.length ?? sizes.test];
  const gate = gateRollouts(gateSettings(config, given?.test.length));
  const cap = config.budget.max_rollouts ?? defaultMaxRollouts;
  const search = train * (config.training_free_grpo.num_epochs + 1 + rolloutsPerLessonTrial);
  const writing = given ? 0 : Math.ceil(Math.max(0, train + test - authored.length) / 2);
  // At the least, every training task passes at once. At the most, all fail and the gate takes every look.
  const cost = await estimate(
    skill,
    models,
    { rollouts: [train, search + gate.most], calls: [writing, writing + test + 2 * train], cap },
    options,
  );
  const lessonTrials = Math.max(0, Math.floor((cap - gate.fewest - 2 * train) / rolloutsPerLessonTrial));
  return { ...plan, learning: { ...cost, train, test, authored: authored.length, lessonTrials } };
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
