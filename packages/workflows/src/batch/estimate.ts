import { isCoachError, sum } from "@skills-coach/core";
import { type Estimate, planCoaching, planEvaluation } from "../plan.js";
import { type BatchOptions, type BatchPlan, memberOptions } from "./members.js";

type Range = Estimate["rollouts"];

const total = (ranges: Range[]): Range => [
  sum(ranges.map(([low]) => low)),
  sum(ranges.map(([, high]) => high)),
];

/** The runs' estimates added up, or null if no model takes part in any. Skills that can't run count for nothing. */
export async function estimateBatch(options: BatchOptions, plan: BatchPlan): Promise<Estimate | null> {
  const estimates: Estimate[] = [];
  for (const skill of plan.skills) {
    for (const setup of plan.setups.filter(({ models }) => models)) {
      const own = { ...memberOptions(options, plan, skill, setup), onEvent: undefined };
      try {
        const estimate =
          options.kind === "coach" ? (await planCoaching(own)).learning : await planEvaluation(own);
        if (estimate) estimates.push(estimate);
      } catch (error) {
        if (!isCoachError(error, "input")) throw error;
      }
    }
  }
  const [first] = estimates;
  if (!first) return null;
  const { model, agent, agentModel } = first;
  const costs = estimates.flatMap(({ costUsd }) => (costUsd ? [costUsd] : []));
  const rollouts = options.config.budget.max_rollouts ?? sum(estimates.map(({ caps }) => caps.rollouts));
  return {
    ...{ model, agent, agentModel },
    paid: estimates.some(({ paid }) => paid),
    rollouts: total(estimates.map((estimate) => estimate.rollouts)),
    tokens: total(estimates.map(({ tokens }) => tokens)),
    costUsd: costs.length === estimates.length ? total(costs) : null,
    caps: { ...first.caps, rollouts },
  };
}
