import type { Price } from "@skills-coach/core";
import { mostAnswers } from "@skills-coach/self-qa";
import { type Estimate, isPaid } from "../plan.js";
import { priceOf } from "../spending.js";
import { judgeId } from "./connect-judge.js";
import type { SelfQaOptions } from "./options.js";
import type { SelfQaPlan } from "./plan.js";

/** One answer for each task, up to a full trial of a skill in every later round. */
export function answersOf({ tasks, rounds }: SelfQaPlan): [least: number, most: number] {
  return [tasks.length, tasks.length * (1 + (rounds - 1) * (2 * mostAnswers - 1))];
}

/** Rough by nature: an answer is taken as four turns that each read a page, and a report of 2,000 tokens. */
export async function estimateSelfQa(plan: SelfQaPlan, options: SelfQaOptions): Promise<Estimate> {
  const { agent, agentModel } = plan.models;
  const models = { ...plan.models, model: judgeId(plan, options) };
  const [agentPrice, judgePrice] = await Promise.all([
    priceOf(agentModel, options),
    priceOf(models.model, options),
  ]);
  const preamble = agent === "chat" || agent === "builtin" ? 0 : 4 * 15_000;
  const answer = {
    input: (agent === "chat" ? 500 : 30_000) + preamble,
    cacheRead: preamble,
    cacheWrite: 0,
    output: 2000,
  };
  const grade = { input: 2500, cacheRead: 0, cacheWrite: 0, output: 100 };
  const {
    max_cost: costUsd,
    max_tokens: tokens,
    max_rollouts: cap = answersOf(plan)[1],
  } = options.config.budget;
  const [least, most] = answersOf(plan);
  const between = (each: number): [number, number] => [
    each * Math.min(least, cap),
    each * Math.min(most, cap),
  ];
  const size: Price = ({ input, output }) => input + output;
  return {
    ...models,
    paid: isPaid(models, options),
    rollouts: between(1),
    tokens: between(size(answer) + size(grade)),
    costUsd: agentPrice && judgePrice ? between(agentPrice(answer) + judgePrice(grade)) : null,
    caps: { costUsd, tokens, rollouts: cap },
  };
}
