import { type GatePlan, range } from "@skills-coach/core";
import { fewestTasks, normalQuantile } from "./statistics.js";

export interface GateSettings {
  /** The number of tasks at the first look. */
  tasks: number;
  /** How many tasks there are at most, if that is known. Otherwise the gate finds out by drawing them. */
  mostTasks?: number;
  /** The most rollouts that it may spend. */
  rollouts?: number;
  /** The most that the chance of a false `better` may be. The default is 5%. */
  level?: number;
  /** One look with this many trials, in place of the gate's own steps. */
  trials?: number;
  /** When set, the candidate only has to be no worse by more than this share. */
  margin?: number;
  /** What the reason calls the candidate and the tasks. */
  subject?: string;
  noun?: string;
}

export interface Look {
  tasks: number;
  trials: number;
}

export const defaultLevel = 0.05;
/** A pair is one rollout of each arm. This many show a gain of 10 points more often than not. */
const enoughPairs = 200;
const mostTrials = 8;

export const pairsOf = ({ tasks, trials }: Look) => tasks * trials;

/** The level of a test that follows others on the same skill: 5%, 2.5%, 0.83% and so on, 10% in all. */
export function levelAfter(earlierTests: number): number {
  return earlierTests === 0 ? defaultLevel : defaultLevel / (earlierTests * (earlierTests + 1));
}

/** The evidence at each look: fresh tasks while there are any, and then more trials. The last look has it all. */
export function planLooks(settings: GateSettings): Look[] {
  const { mostTasks = Infinity, rollouts = Infinity, level = defaultLevel, trials, margin } = settings;
  const affordable = Math.floor(rollouts / 2);
  const first = margin ? Math.max(settings.tasks, fewestTasks(level, margin)) : settings.tasks;
  const wanted = trials || margin ? first : Math.max(first, enoughPairs);
  const tasks = Math.max(1, Math.min(wanted, mostTasks, Math.floor(affordable / (trials ?? 1))));
  if (trials) return [{ tasks, trials }];
  if (tasks < fewestTasks(level, margin)) return [{ tasks, trials: 1 }];

  const looks: Look[] = [];
  for (let size = Math.max(1, first); size < tasks; size += 5 * Math.ceil(size / 50))
    looks.push({ tasks: size, trials: 1 });
  const useful = margin ? 3 : Math.min(mostTrials, Math.round(enoughPairs / tasks));
  const rounds = Math.max(1, Math.min(useful, Math.floor(affordable / tasks)));
  return [...looks, ...range(rounds).map((round) => ({ tasks, trials: round + 1 }))];
}

/** The even gain that is found four times in five, on pass-or-fail tasks that pass about half of the time. */
function detectableGain({ tasks, trials }: Look, level: number): number {
  const pairDeviation = 0.68;
  const z = normalQuantile(1 - level);
  // Looking early costs a little power, and so does a test on few tasks.
  const penalty = 1.07 + z ** 2 / (2 * Math.max(1, tasks - 2));
  return Math.min(1, ((z + normalQuantile(0.8)) * penalty * pairDeviation) / Math.sqrt(tasks * trials));
}

/** What the gate can cost and what it can show, before it runs. */
export function planGate(settings: GateSettings): GatePlan {
  const { level = defaultLevel, margin } = settings;
  const looks = planLooks(settings);
  const last = looks.at(-1) ?? { tasks: 0, trials: 0 };
  const needed = fewestTasks(level, margin);
  return {
    ...last,
    fewestRollouts: 2 * pairsOf(looks[0] ?? last),
    mostRollouts: 2 * pairsOf(last),
    fewestTasks: needed,
    level,
    margin: margin ?? null,
    detectableGain: last.tasks < needed ? null : detectableGain(last, level),
  };
}

/** What the gate costs if its first look decides, and if it takes every look. */
export function gateRollouts(settings: GateSettings): { fewest: number; most: number } {
  const { fewestRollouts, mostRollouts } = planGate(settings);
  return { fewest: fewestRollouts, most: mostRollouts };
}
