import { CoachError, isCoachError, type Optimization, type Skill, type Task } from "@skills-coach/core";
import { prune } from "./prune.js";
import { createSearch, type OptimizerDependencies, type OptimizerSettings } from "./search.js";
import { trainingFree } from "./training-free.js";
import { vanilla } from "./vanilla.js";

/** Learns lessons from the training tasks and returns the edited skill. It proves nothing: that is the gate's job. */
export async function optimize(
  input: { skill: Skill; tasks: readonly Task[]; settings: OptimizerSettings },
  deps: OptimizerDependencies,
): Promise<Optimization> {
  const { method } = input.settings;
  const search = createSearch(input, deps);
  let stopReason: string;
  try {
    stopReason = await (method === "vanilla_grpo" ? vanilla : trainingFree)(search);
    await prune(search);
  } catch (error) {
    if (!isCoachError(error, "budget") || search.curve.length === 0) throw error;
    stopReason = error.message;
  }
  const { library: lessons, steps, curve, outages } = search;
  // With no lesson, "nothing helped" would be a finding about the skill that the outage does not support.
  if (lessons.length === 0 && outages[0]) throw new CoachError("outage", outages[0]);
  return { method, skill: search.render(lessons), lessons, steps, curve, stopReason };
}
