// The rivals' results in simulation, kept in the repository so that they need not be run again.
import { join } from "node:path";
import { mean, range, unique } from "../../packages/core/dist/index.js";
import { readRows, writeRows } from "./rows.mjs";

const file = join(import.meta.dirname, "results/simulated-rivals.jsonl");
const version = 1;
export const rivalBudget = 500;
const curveStep = 25;

const inPoints = (score) => Number((100 * score).toFixed(1));

const pointsAt = (runs, rollouts) =>
  runs.map(({ points }) => points.findLast((point) => point.rollouts <= rollouts));

/** The mean gain over the seeds, had each run been stopped after this many rollouts. */
function gainAt(runs, rollouts) {
  return mean(pointsAt(runs, rollouts).map(({ gain }) => gain));
}

/**
 * A rival is credited with the top of its mean curve, as if it knew when to stop.
 * Gains are in points, `harmed` is a percentage of the runs, and `curve` has the gain at every 25 rollouts.
 */
export function summariseRival(runs) {
  const amounts = unique(runs.flatMap(({ points }) => points.map(({ rollouts }) => rollouts))).sort(
    (a, b) => a - b,
  );
  const gains = amounts.map((amount) => gainAt(runs, amount));
  const top = Math.max(...gains);
  const firstReach = (share) => amounts[gains.findIndex((gain) => gain >= share * top)];
  return {
    attainable: inPoints(mean(runs.map(({ attainable }) => attainable))),
    gain: inPoints(top),
    to95: firstReach(0.95),
    to100: firstReach(1),
    harmed: Math.round(100 * mean(pointsAt(runs, firstReach(1)).map(({ harm }) => Number(harm > 0)))),
    curve: range(rivalBudget / curveStep + 1).map((step) => inPoints(gainAt(runs, step * curveStep))),
  };
}

export function rivalsIn(world) {
  return readRows(file, version).filter((row) => row.world === world);
}

export function keepRival(row) {
  const others = readRows(file, version).filter(
    ({ world, method }) => world !== row.world || method !== row.method,
  );
  writeRows(file, version, [...others, row]);
}
