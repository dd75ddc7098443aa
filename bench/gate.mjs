// How often the product's gate and eval call a candidate better, in seeded simulated runs.
// Usage: node bench/gate.mjs [RUNS] [SEED]
import { mean, range, seededRandom } from "../packages/core/dist/index.js";
import { runEvaluation, runGate } from "../packages/evaluator/dist/index.js";

const runs = Number(process.argv[2] ?? 2000);
const random = seededRandom(Number(process.argv[3] ?? 524287));

/** Tasks differ in difficulty. A spread gain lifts each alike; a concentrated one lifts a fifth of them five times as much. */
function world(size, gain, concentrated) {
  return range(size).map((id) => {
    if (!concentrated) {
      const baseline = 0.1 + 0.7 * random();
      return { id, checks: [], baseline, candidate: baseline + gain };
    }
    const lifted = random() < 0.2;
    const baseline = lifted ? (1 - 5 * gain) * random() : 0.1 + 0.8 * random();
    return { id, checks: [], baseline, candidate: baseline + (lifted ? 5 * gain : 0) };
  });
}

function sampler(checks) {
  const done = new Map();
  async function run(arm, task, trial) {
    const key = `${arm} ${task.id} ${trial}`;
    if (!done.has(key)) done.set(key, { score: mean(range(checks).map(() => Number(random() < task[arm]))) });
    return done.get(key);
  }
  return { run, done };
}

const share = (outcomes, fits) =>
  `${(100 * mean(outcomes.map((outcome) => Number(fits(outcome))))).toFixed(1)}%`;
const cost = (outcomes) => Math.round(mean(outcomes.map(({ rollouts }) => rollouts)));
const isBetter = ({ verdict }) => verdict === "better";

async function repeat(play) {
  const outcomes = [];
  for (const _ of range(runs)) outcomes.push(await play());
  return outcomes;
}

const gate = {};
const supplies = [
  { name: "pass or fail", size: 200, checks: 1 },
  { name: "four checks", size: 200, checks: 4 },
  { name: "30 tasks", size: 30, checks: 1 },
  { name: "10 tasks", size: 10, checks: 1 },
];
for (const { name, size, checks } of supplies) {
  gate[name] = {};
  for (const [gain, concentrated] of [[-0.1], [0], [0.1], [0.2], [0.1, true], [0.2, true]]) {
    const outcomes = await repeat(async () => {
      const [tasks, { run, done }] = [world(size, gain, concentrated), sampler(checks)];
      const input = { baseline: "baseline", candidate: "candidate", settings: { tasks: 10 } };
      const { verdict } = await runGate(input, {
        rollout: run,
        drawTasks: async (total) => tasks.slice(0, total),
      });
      return { verdict, rollouts: done.size };
    });
    gate[name][`${gain * 100}${concentrated ? " in a fifth" : ""}`.padStart(4)] =
      `${share(outcomes, isBetter)} (${cost(outcomes)})`;
  }
}
console.log("coach: runs called better (mean rollouts), by the true gain in points");
console.table(gate);

const evaluation = {};
for (const size of [10, 200]) {
  const outcomes = await repeat(async () => {
    const { run, done } = sampler(1);
    const { verdict, regressions } = await runEvaluation(
      { tasks: world(size, 0), subject: "It", confirmRegressions: true },
      { run },
    );
    return {
      verdict,
      fails: verdict === "worse" || regressions.some(({ confirmed }) => confirmed),
      rollouts: done.size,
    };
  });
  evaluation[`${size} cases`] = {
    better: share(outcomes, isBetter),
    fails: share(outcomes, ({ fails }) => fails),
    rollouts: cost(outcomes),
  };
}
console.log("eval: a skill against itself");
console.table(evaluation);
