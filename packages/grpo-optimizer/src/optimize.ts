import { CoachError, isCoachError, type Optimization } from "@skills-coach/core";
import { disputesOf } from "./evidence.js";
import { createSearch, type OptimizerDependencies, type SearchInput } from "./search.js";
import { shorten } from "./shorten.js";
import { trainingFree } from "./training-free.js";
import { vanilla } from "./vanilla.js";

const methods = { training_free_grpo: trainingFree, vanilla_grpo: vanilla, shorter: shorten };

/** Learns lessons from the training tasks and returns the edited skill. It proves nothing: that is the gate's job. */
export async function optimize(input: SearchInput, deps: OptimizerDependencies): Promise<Optimization> {
  const { method } = input.settings;
  const search = createSearch(input, deps);
  let stopReason: string;
  try {
    stopReason = await methods[method](search);
  } catch (error) {
    if (!isCoachError(error, "budget") || search.curve.length === 0) throw error;
    stopReason = error.message;
  }
  const { library: lessons, curve, outages } = search;
  const disputes = disputesOf(search.evidence, lessons);
  // With no lesson, "nothing helped" would be a finding about the skill that the outage does not support.
  if (lessons.length === 0 && outages[0]) throw new CoachError("outage", outages[0]);
  const steps = search.steps.toSorted((a, b) => a.round - b.round);
  return { method, skill: search.render(lessons), lessons, steps, disputes, curve, stopReason };
}
