import {
  type Arms,
  type GateResult,
  isCoachError,
  type RunRollout,
  type Skill,
  type StageContext,
  sum,
  type Task,
  type TaskComparison,
} from "@skills-coach/core";
import { authoredGain, deferToAuthor, isAuthored } from "./authored.js";
import { conclude, differenceOf, gainOf, hasTooManyErrors, type RunArm, runPairs } from "./compare.js";
import { defaultLevel, type GateSettings, pairsOf, planLooks } from "./gate-plan.js";
import { sequentialTest } from "./sequential-test.js";
import { normalQuantile } from "./statistics.js";

type Deps = { rollout: RunRollout; drawTasks(total: number): Promise<Task[]> } & StageContext;
type Shown = "better" | "worse" | null;

/** The part of the level that is spent when the author's cases end. At 5%, it lets six out of six decide. */
const authorsPart = 0.4;
/** Beyond 12 tasks the signs are a sample, whose error is about 7% of the level. The rest is kept back for that. */
const usablePart = 0.9;
/** The gate gives up when the chance of ending `better` falls below this. */
const leastHope = 0.02;
/** If no task gains in this many pairs, a gain of 10 points is ruled out. */
const mostBarrenPairs = 30;
const recheckTrials = 4;

/** Whether more evidence is unlikely to help, with `share` of it in hand. Giving up can't cause a false `better`. */
function isFutile(
  rows: readonly TaskComparison[],
  share: number,
  { level = defaultLevel, margin }: GateSettings,
) {
  if (margin) return gainOf(rows) < -margin;
  const differences = rows.map(differenceOf);
  if (pairsIn(rows) >= mostBarrenPairs && differences.every((difference) => difference <= 0)) return true;
  const z = sum(differences) / Math.hypot(...differences);
  return z < normalQuantile(1 - level) * Math.sqrt(share) + normalQuantile(leastHope) * Math.sqrt(1 - share);
}

const pairsIn = (rows: readonly TaskComparison[]) => sum(rows.map(({ baseline }) => baseline.length));

/** Yields the evidence look by look, with the share that it is of all that can be had. */
async function* gather(run: RunArm, given: GateSettings, deps: Deps) {
  let looks = planLooks(given);
  let rows: TaskComparison[] = [];
  let isPastAuthored = false;
  // When the tasks run out and no trial can be paid for, the last look is taken on what there is.
  const next = () => looks.find((look) => pairsOf(look) > pairsIn(rows)) ?? looks.at(-1);
  const share = () => pairsIn(rows) / Math.max(...looks.map(pairsOf));

  async function extend(tasks: Task[], trials: number): Promise<void> {
    deps.onEvent?.({ type: "progress", remaining: 2 * (tasks.length * trials - pairsIn(rows)) });
    const kept = rows.filter(({ baseline }) => baseline.length === trials);
    rows = [...kept, ...(await runPairs(run, tasks.slice(kept.length), trials))];
  }

  do {
    const wanted = next()?.tasks ?? 0;
    const tasks = (await deps.drawTasks(wanted)).slice(0, wanted);
    if (tasks.length < wanted) looks = planLooks({ ...given, mostTasks: tasks.length });
    const trials = next()?.trials ?? 1;
    const authored = tasks.findIndex((task) => !isAuthored(task));
    if (authored > 0 && !isPastAuthored && !given.trials && !given.margin) {
      isPastAuthored = true;
      await extend(tasks.slice(0, authored), 1);
      yield { rows, share: share(), isPastAuthored };
    }
    await extend(tasks, trials);
    yield { rows, share: share(), isPastAuthored };
  } while (rows.length > 0 && share() < 1);
}

/** The author's cases can overrule a proof, so they get more trials before one unlucky rollout does that. */
async function recheckAuthored(rows: TaskComparison[], run: RunArm, settings: GateSettings) {
  const { rollouts = Infinity, margin = 0 } = settings;
  if (settings.trials || (authoredGain(rows) ?? 0) >= -margin) return rows;
  const own = rows.map(({ task }) => task).filter(isAuthored);
  const done = rows[0]?.baseline.length ?? 0;
  const trials = Math.min(recheckTrials, done + Math.floor((rollouts / 2 - pairsIn(rows)) / own.length));
  if (trials <= done) return rows;
  return [...(await runPairs(run, own, trials)), ...rows.filter(({ task }) => !isAuthored(task))];
}

/** Compares two skills on sealed tasks, and draws more evidence only while the answer is open. */
export async function runGate(
  input: Arms<Skill> & { settings: GateSettings },
  deps: Deps,
): Promise<GateResult> {
  const { settings } = input;
  const { level = defaultLevel, margin = 0, subject = "The edited skill", noun = "sealed task" } = settings;
  const run: RunArm = (arm, task, trial) => deps.rollout(input[arm], task, trial);
  const showsGain = sequentialTest();
  const showsHarm = sequentialTest();
  let rows: TaskComparison[] = [];
  let shown: Shown = null;

  function result(): GateResult {
    const standard = { isShown: (verdict: Shown) => verdict === shown, level, subject, noun, margin };
    return deferToAuthor(conclude(rows, standard), subject, margin);
  }

  try {
    for await (const look of gather(run, settings, deps)) {
      rows = look.rows;
      const early = look.isPastAuthored ? authorsPart : 0;
      const spent = (pace: number) => usablePart * level * (early + (1 - early) * look.share ** pace);
      const gains = rows.map((row) => (row.scores ? differenceOf(row) + margin : 0));
      const losses = rows.map((row) => -differenceOf(row));
      // The gate soon gives up on a candidate that is behind, so harm has to be found early.
      if (showsHarm(losses, spent(0.5))) shown = "worse";
      else if (showsGain(gains, spent(1))) shown = "better";
      if (shown || hasTooManyErrors(rows) || isFutile(rows, look.share, settings)) break;
    }
    if (shown === "better") rows = await recheckAuthored(rows, run, settings);
  } catch (error) {
    if (rows.length === 0 || !isCoachError(error, "budget", "outage")) throw error;
    const soFar = result();
    return { ...soFar, reason: `${soFar.reason} ${error.message}`, cutShort: true };
  }
  return result();
}
