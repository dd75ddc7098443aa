// Our optimizer in the simulated worlds, against the best rival in each.
// Usage: node bench/optimizers/simulate.mjs [--only WORLD]... [--seeds 20] [--first-seed 1000] [--ours-only] [--no-gate]
// The rivals' results come from results/simulated-rivals.jsonl.
import { parseArgs } from "node:util";
import { mean, range } from "../../packages/core/dist/index.js";
import { createArena } from "./arena.mjs";
import { ours } from "./ours.mjs";
import { simulatedModel } from "./reflector.mjs";
import { rivalsIn } from "./rival-curves.mjs";
import { simulation } from "./simulation.mjs";
import { worlds } from "./worlds.mjs";

const { values } = parseArgs({
  options: {
    only: { type: "string", multiple: true },
    seeds: { type: "string", default: "20" },
    "first-seed": { type: "string", default: "1000" },
    "ours-only": { type: "boolean" },
    "no-gate": { type: "boolean" },
  },
});
const seeds = range(Number(values.seeds)).map((index) => Number(values["first-seed"]) + index);
const searchCap = 150;

async function play(design, seed) {
  const world = simulation(design, seed);
  const arena = createArena(world, searchCap, simulatedModel(world, "skills-coach"));
  const { verdict } = await ours(arena, seed, { gate: !values["no-gate"] });
  const { skill } = arena.checkpoints.at(-1);
  return {
    ...arena.spent,
    verdict,
    attainable: world.attainable,
    gain: world.heldOut(skill) - world.heldOut(world.skill),
    harm: world.harm(skill),
    useless: world.useless(skill),
  };
}

const rounded = (value, digits = 0) => Number(value.toFixed(digits));

function summarise(runs) {
  const average = (field) => mean(runs.map((run) => run[field]));
  const percent = (holds) => rounded((100 * runs.filter(holds).length) / runs.length);
  const search = {
    gain: rounded(100 * average("gain"), 1),
    "share %": average("attainable") > 0 ? rounded((100 * average("gain")) / average("attainable")) : null,
    rollouts: rounded(average("rollouts")),
    reflections: rounded(average("reflections"), 1),
    useless: rounded(average("useless"), 1),
    "harmed %": percent(({ harm }) => harm > 0),
    harm: rounded(100 * average("harm"), 2),
  };
  if (values["no-gate"]) return search;
  return {
    ...search,
    gate: rounded(average("gateRollouts")),
    "better %": percent(({ verdict }) => verdict === "better"),
    "inconcl. %": percent(({ verdict }) => verdict === "inconclusive"),
    "worse %": percent(({ verdict }) => verdict === "worse"),
    "better, harmed %": percent(({ verdict, harm }) => verdict === "better" && harm > 0),
  };
}

function compare(own, rival) {
  const ratio = (rollouts) => (rollouts > 0 ? rounded(own.rollouts / rollouts, 2) : null);
  return {
    "best rival": rival.method,
    "its gain": rival.gain,
    "our gain": own.gain,
    "its rollouts to 95%": rival.to95,
    "to 100%": rival.to100,
    "we spent": own.rollouts,
    "ratio to 95%": ratio(rival.to95),
    "ratio to 100%": ratio(rival.to100),
  };
}

const results = {};
const comparisons = {};
for (const name of values.only ?? Object.keys(worlds)) {
  if (!worlds[name])
    throw new Error(`There is no world "${name}". There are: ${Object.keys(worlds).join(", ")}.`);
  const runs = [];
  for (const seed of seeds) runs.push(await play(worlds[name], seed));
  results[name] = summarise(runs);
  const [best] = rivalsIn(name).sort((a, b) => b.gain - a.gain);
  if (best) comparisons[name] = compare(results[name], best);
}
console.log(
  `Simulation, seeds ${seeds[0]} to ${seeds.at(-1)}. Gain and harm are in points, at the end of the search.`,
);
console.table(results);
if (!values["ours-only"]) console.table(comparisons);
