// Every optimizer in every simulated world, with 500 rollouts each.
// Usage: node bench/optimizers/simulate.mjs [--seeds 30] [--first-seed 1000] [--chart FILE.svg]
// Rivals' results are kept in .tools/results, so a second run repeats only ours.
import { writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { mean, range } from "../../packages/core/dist/index.js";
import { remembered } from "../tools.mjs";
import { openArena } from "./arena.mjs";
import { chart } from "./chart.mjs";
import { ours } from "./ours.mjs";
import { simulatedReply } from "./reflector.mjs";
import { endPython, rivals } from "./rivals.mjs";
import { simulation, worlds } from "./worlds.mjs";

const text = (fallback) => ({ type: "string", default: fallback });
const { values } = parseArgs({
  options: {
    seeds: text("30"),
    "first-seed": text("1000"),
    chart: text(""),
    "rivals-only": { type: "boolean" },
  },
});
const seeds = range(Number(values.seeds)).map((index) => Number(values["first-seed"]) + index);
const budget = 500;

async function play(name, method, optimizer, seed) {
  const world = simulation(name, seed);
  const arena = await openArena(world, budget, ({ messages }) => {
    const content = simulatedReply(world, method, messages);
    return {
      content,
      tokens: (messages.reduce((length, message) => length + message.content.length, 0) + content.length) / 4,
    };
  });
  const outcome = await optimizer(arena, seed);
  arena.close();
  const start = world.heldOut(world.skill);
  return {
    ...outcome,
    start,
    points: arena.checkpoints.map(({ skill, ...spent }) => ({
      ...spent,
      gain: world.heldOut(skill) - start,
    })),
  };
}

/** The mean gain over the seeds, had each run been stopped at this much spending. */
const gainAt = (runs, measure, amount) =>
  mean(runs.map(({ points }) => points.findLast((point) => point[measure] <= amount).gain));

function firstReach(runs, measure, target) {
  const amounts = runs.flatMap(({ points }) => points.map((point) => point[measure])).sort((a, b) => a - b);
  return amounts.find((amount) => gainAt(runs, measure, amount) >= target);
}

const curves = {};
for (const name of Object.keys(worlds)) {
  const runs = {};
  for (const [method, optimizer] of Object.entries({
    ...rivals,
    ...(values["rivals-only"] ? {} : { "skills-coach": ours }),
  })) {
    runs[method] = [];
    for (const seed of seeds) {
      const run = () => play(name, method, optimizer, seed);
      runs[method].push(await (method in rivals ? remembered(`${name} ${method} ${seed}`, run) : run()));
    }
  }
  const final = (method) => gainAt(runs[method], "rollouts", budget);
  const best = Object.keys(rivals).reduce((a, b) => (final(b) > final(a) ? b : a));
  const reach = (method, measure) => firstReach(runs[method], measure, 0.95 * final(best));
  const rows = Object.keys(runs).map((method) => {
    const [rollouts, tokens] = [reach(method, "rollouts"), reach(method, "tokens")];
    return [
      method,
      {
        "gain (points)": Number((100 * final(method)).toFixed(1)),
        "rollouts to 95%": rollouts ?? "never",
        "tokens to 95%": tokens === undefined ? "never" : Math.round(tokens),
      },
    ];
  });
  console.log(
    `\n${name}: starts at ${(100 * mean(runs[best].map(({ start }) => start))).toFixed(1)}%; the best rival is ${best}`,
  );
  console.table(Object.fromEntries(rows));
  const own = runs["skills-coach"];
  if (!own) continue;
  const gate = mean(own.map(({ gateRollouts }) => gateRollouts));
  const ratio = (measure, extra = 0) =>
    ((reach("skills-coach", measure) + extra) / reach(best, measure)).toFixed(2);
  const handedBack = 100 * mean(own.map((run) => run.handedBack - run.start));
  console.log(
    `ours / best rival: rollouts ${ratio("rollouts")}, with the gate's ${gate.toFixed(0)} ${ratio("rollouts", gate)}, tokens ${ratio("tokens")}`,
  );
  console.log(`handed back after the gate: ${handedBack.toFixed(1)} points`);
  curves[name] = Object.fromEntries(
    Object.keys(runs).map((method) => [
      method,
      range(101).map((step) => gainAt(runs[method], "rollouts", step * 5)),
    ]),
  );
}
endPython();
if (values.chart) writeFileSync(values.chart, chart(curves, budget));
