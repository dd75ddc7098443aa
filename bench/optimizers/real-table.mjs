// The real-model grid as a table.
import { deviation, mean, sum, unique } from "../../packages/core/dist/index.js";

/** Student's t at 97.5%, by degrees of freedom. Beyond the list, the last is on the safe side. */
const studentT = [12.71, 4.3, 3.18, 2.78, 2.57];

/** Half of the 95% interval, from the spread between the seeds and the spread between the held-out tasks. */
function marginOf(runs, startScores) {
  if (runs.length < 2) return Number.NaN;
  const bySeed = runs.map(({ start, final }) => final - start);
  const byTask = startScores.map((start, task) => mean(runs.map(({ scores }) => scores[task])) - start);
  const error = (gains) => deviation(gains) / Math.sqrt(gains.length);
  return Math.hypot((studentT[runs.length - 2] ?? studentT.at(-1)) * error(bySeed), 2.01 * error(byTask));
}

function showGain(gain, margin) {
  const points = (100 * gain).toFixed(1);
  return Number.isNaN(margin) ? points : `${points} ± ${(100 * margin).toFixed(1)}`;
}

/** Of several rows for one run, the last counts. */
export function realTable(rows) {
  const latest = [...new Map(rows.map((row) => [`${row.family} ${row.method} ${row.seed}`, row])).values()];
  const starts = latest.filter(({ method }) => method === "start");
  const played = latest.filter(({ method }) => method !== "start");
  const table = {};
  for (const [method, ofMethod] of Map.groupBy(played, (row) => row.method)) {
    const cells = [...Map.groupBy(ofMethod, (row) => row.family)].map(([family, runs]) => {
      const average = (field) => mean(runs.map((run) => run[field]));
      const gain = average("final") - average("start");
      const margin = marginOf(runs, starts.find((row) => row.family === family).scores);
      table[`${method}, ${family}`] = {
        seeds: runs.length,
        "start %": Math.round(100 * average("start")),
        "final %": Math.round(100 * average("final")),
        gain: showGain(gain, margin),
        rollouts: Math.round(average("rollouts")),
        tokens: Math.round(average("tokens")),
        minutes: runs.some(({ minutes }) => minutes === null) ? null : Number(average("minutes").toFixed(1)),
        commits: unique(runs.flatMap(({ commit }) => commit ?? [])).join(" "),
      };
      return { gain, margin };
    });
    if (cells.length < 2) continue;
    const margin = Math.sqrt(sum(cells.map((cell) => cell.margin ** 2))) / cells.length;
    table[`${method}, mean of ${cells.length}`] = {
      gain: showGain(mean(cells.map(({ gain }) => gain)), margin),
    };
  }
  return table;
}
