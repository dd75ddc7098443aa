import { gateRollouts } from "@skills-coach/evaluator";
import { findPrice, parseModelId } from "@skills-coach/models";
import type { Config } from "./config/schema.js";
import { samplerSettings } from "./config/settings.js";
import type { ModelChoice } from "./model-choice.js";
import type { CoachOptions } from "./options.js";
import { prepare } from "./prepare.js";

type Range = [low: number, high: number];

export interface Plan {
  skill: string;
  scripts: number;
  commands: number;
  findings: number;
  /** Null with no model, when nothing is spent. */
  learning:
    | (ModelChoice & {
        paid: boolean;
        train: number;
        test: number;
        authored: number;
        rollouts: Range;
        tokens: Range;
        /** Null when a price is unknown. */
        costUsd: Range | null;
        /** How many lessons the cap on rollouts lets the search try. */
        lessonTrials: number;
        caps: Config["budget"];
      })
    | null;
}

const charactersPerToken = 4;
const rolloutsPerLessonTrial = 6;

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
  const gate = gateRollouts({ tasks: Math.min(test, sizes.test), trials: config.evaluation.trials });
  const cap = config.budget.max_rollouts;
  const search = train * (config.training_free_grpo.num_epochs + 1 + rolloutsPerLessonTrial);
  const skillTokens = skill.body.length / charactersPerToken;
  const turns = config.agent === "chat" ? 1 : 4;
  const [agentPrice, price] = await Promise.all([findPrice(models.agentModel), findPrice(models.model)]);

  // At the least, every training task passes at once. At the most, all fail and the gate takes every look.
  const estimate = (rollouts: number, calls: number) => {
    const agent = {
      input: rollouts * turns * (skillTokens + 700),
      output: rollouts * turns * 300,
      cacheRead: 0,
      cacheWrite: 0,
    };
    const coach = { input: calls * (skillTokens + 1500), output: calls * 1200, cacheRead: 0, cacheWrite: 0 };
    const each = (of: NonNullable<typeof price>, tokens: typeof agent, requests: number) =>
      requests &&
      requests *
        of({
          ...tokens,
          input: Math.round(tokens.input / requests),
          output: Math.round(tokens.output / requests),
        });
    const cost =
      agentPrice && price ? each(agentPrice, agent, rollouts * turns) + each(price, coach, calls) : null;
    return { rollouts, tokens: Math.round(agent.input + agent.output + coach.input + coach.output), cost };
  };
  const writing = given ? 0 : Math.ceil(Math.max(0, train + test - authored.length) / 2);
  const [low, high] = [
    estimate(Math.min(cap, train), writing),
    estimate(Math.min(cap, search + gate.most), writing + test + 2 * train),
  ];
  return {
    ...plan,
    learning: {
      ...models,
      ...{ train, test, authored: authored.length, caps: config.budget },
      paid: [models.model, models.agentModel].some((id) => parseModelId(id).provider !== "local"),
      rollouts: [low.rollouts, high.rollouts],
      tokens: [low.tokens, high.tokens],
      costUsd: low.cost === null || high.cost === null ? null : [low.cost, high.cost],
      lessonTrials: Math.max(0, Math.floor((cap - gate.fewest - 2 * train) / rolloutsPerLessonTrial)),
    },
  };
}
