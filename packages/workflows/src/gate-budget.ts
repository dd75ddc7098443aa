import { count } from "@skills-coach/core";
import { type GateSettings, planGate } from "@skills-coach/evaluator";
import type { Session } from "./session.js";

/** The share of each cap that the search leaves to the gate. */
const gateShare = 0.5;
/** About how many rollouts the search runs between two questions of whether to stop. */
const searchBatch = 5;

/** The rollouts that the search must leave: what the gate can use, up to its share, and at least one look. */
export function gateReserve(settings: GateSettings, maxRollouts: number): number {
  const { fewestRollouts, mostRollouts } = planGate(settings);
  return Math.max(fewestRollouts, Math.min(mostRollouts, Math.floor(maxRollouts * gateShare)));
}

export function reasonToStopSearch({ budget, maxRollouts }: Session, gate: GateSettings): string | undefined {
  if (gateReserve(gate, maxRollouts) + searchBatch > budget.rolloutsLeft())
    return `The search stopped to leave the gate its share of ${count(maxRollouts, "rollout")}.`;
  if (budget.shareUsed() >= 1 - gateShare)
    return "The search stopped at half of the spending cap, to leave the rest to the gate.";
}

/**
 * Fits a gate to what the caps have left. A resumed run keeps the first answer, since a test that has seen its
 * evidence can't be planned again. With too little for one look it is left whole, to stop at the cap and be resumed.
 */
export function fitToBudget(settings: GateSettings, { budget, recorder }: Session): GateSettings {
  const key = ["gate rollouts", settings.noun];
  const earlier = recorder.find<number>(key);
  if (earlier !== undefined) return { ...settings, rollouts: earlier };

  const { fewestRollouts } = planGate(settings);
  const spent = budget.spend().rollouts;
  const used = budget.shareUsed();
  const payable = spent >= fewestRollouts && used > 0 ? Math.floor((spent * (1 - used)) / used) : Infinity;
  const rollouts = Math.min(settings.rollouts ?? Infinity, budget.rolloutsLeft(), payable);
  if (rollouts < fewestRollouts) return settings;
  recorder.keep(key, rollouts);
  return { ...settings, rollouts };
}
