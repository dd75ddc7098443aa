import {
  type Arms,
  type GateResult,
  isCoachError,
  type RunRollout,
  type Skill,
  type StageContext,
  type Task,
} from "@skills-coach/core";
import { conclude, runPairs } from "./compare.js";
import { tasksForMargin } from "./statistics.js";

export interface GateSettings {
  /** The number of tasks at the first look. Later looks take up to three times as many. */
  tasks: number;
  /** One look with this many trials, in place of the gate's own steps. */
  trials?: number;
  /** When set, the candidate only has to be no worse by more than this share. */
  margin?: number;
  /** What the reason calls the candidate and the tasks. */
  subject?: string;
  noun?: string;
}

interface Look {
  tasks: number;
  trials: number;
  /** Each look is a chance to be fooled, so each gets a part of the 5% overall. bench/gate.mjs measures the total. */
  alpha: number;
  /** The gate gives up when the gain is below this. Early on, a good candidate is often a little behind. */
  floor?: number;
}

function plan({ tasks, trials, margin }: GateSettings): Look[] {
  if (margin) {
    const enough = Math.max(tasks, tasksForMargin(margin));
    if (trials) return [{ tasks: enough, trials, alpha: 0.05 }];
    return [
      { tasks: enough, trials: 1, alpha: 0.02 },
      { tasks: enough, trials: 3, alpha: 0.03 },
    ];
  }
  if (trials) return [{ tasks, trials, alpha: 0.05 }];
  return [
    { tasks, trials: 2, alpha: 0.01, floor: -0.11 },
    { tasks: Math.ceil(tasks * 1.5), trials: 2, alpha: 0.012, floor: -0.06 },
    { tasks: tasks * 2, trials: 2, alpha: 0.015, floor: -0.01 },
    { tasks: Math.ceil(tasks * 2.5), trials: 2, alpha: 0.015, floor: 0.01 },
    { tasks: tasks * 3, trials: 2, alpha: 0.016, floor: 0.03 },
    { tasks: tasks * 3, trials: 3, alpha: 0.016, floor: 0.05 },
    { tasks: tasks * 3, trials: 4, alpha: 0.016, floor: 0.05 },
    { tasks: tasks * 3, trials: 5, alpha: 0.02 },
  ];
}

/** What the gate costs if its first look decides, and if it takes every look. */
export function gateRollouts(settings: GateSettings): { fewest: number; most: number } {
  const costs = plan(settings).map(({ tasks, trials }) => 2 * tasks * trials);
  return { fewest: Math.min(...costs), most: Math.max(...costs) };
}

/** Compares two skills on sealed tasks, and draws more evidence only while the answer is open. */
export async function runGate(
  input: Arms<Skill> & { settings: GateSettings },
  deps: { rollout: RunRollout; drawTasks(total: number): Promise<Task[]> } & StageContext,
): Promise<GateResult> {
  const { margin = 0, subject = "The edited skill", noun = "sealed task" } = input.settings;
  const looks = plan(input.settings);
  const finalAlpha = looks.at(-1)?.alpha ?? 0;
  let result: GateResult | undefined;

  async function take(look: Look): Promise<GateResult> {
    const tasks = await deps.drawTasks(look.tasks);
    // Where the tasks run out, the same evidence is sought in more trials, up to three times as many.
    const stretch = result ? Math.min(3, Math.ceil(look.tasks / Math.max(1, tasks.length) - 0.25)) : 1;
    const trials = result ? Math.max(Math.min(8, look.trials * stretch), result.trials) : look.trials;
    const done = (result?.tasks.length ?? 0) * (result?.trials ?? 0);
    deps.onEvent?.({ type: "progress", remaining: 2 * (tasks.length * trials - done) });
    const compared = await runPairs(
      (arm, task, trial) => deps.rollout(input[arm], task, trial),
      tasks,
      trials,
    );
    return conclude(compared, {
      alpha: look.alpha,
      finalAlpha,
      subject,
      noun,
      margin,
    });
  }

  for (const look of looks) {
    try {
      result = await take(look);
    } catch (error) {
      if (!result || !isCoachError(error, "budget", "outage")) throw error;
      return { ...result, reason: `${result.reason} ${error.message}`, cutShort: true };
    }
    const fewest = margin ? tasksForMargin(margin) : Math.log2(1 / finalAlpha);
    const tooFew = result.tasks.length < Math.min(look.tasks, fewest);
    const noRoom = !margin && result.baseline.score === 1;
    if (result.verdict !== "inconclusive" || result.gain < (look.floor ?? -margin) || tooFew || noRoom) break;
  }
  if (!result) throw new Error("The gate has no looks to take.");
  return result;
}
