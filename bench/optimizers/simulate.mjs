// Our optimizer in the simulated worlds, against the best rival in each.
// Usage: node bench/optimizers/simulate.mjs [--only WORLD]... [--unseen] [--seeds 20] [--first-seed 1000]
//          [--ours-only] [--no-gate]
// The rivals' results are read from results/simulated-rivals.jsonl, which simulate-rivals.mjs writes.
import { parseArgs } from "node:util";
import { mean } from "../../packages/core/dist/index.js";
import { createArena } from "./arena.mjs";
import { chooseRuns, runOptions } from "./choose-runs.mjs";
import { ours } from "./ours.mjs";
import { simulatedModel } from "./reflector.mjs";
import { rivalsIn } from "./rival-curves.mjs";
import { simulation } from "./simulation.mjs";

const { values } = parseArgs({
  options: {
    ...runOptions,
    "ours-only": { type: "boolean" },
    "no-gate": { type: "boolean" },
  },
});
const { designs, seeds } = chooseRuns(values);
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

function compare(own, rivals) {
  const [rival] = rivals.toSorted((a, b) => b.gain - a.gain || a.to100 - b.to100);
  const ratio = (rollouts) => (rollouts > 0 ? rounded(own.rollouts / rollouts, 2) : null);
  return {
    rival: rival.method,
    "its gain": rival.gain,
    "our gain": own.gain,
    "it harmed %": rival.harmed,
    "to 95%": rival.to95,
    "to 100%": rival.to100,
    "we spent": own.rollouts,
    "ratio to 95%": ratio(rival.to95),
    "ratio to 100%": ratio(rival.to100),
  };
}

function showRivals(title, results, counts) {
  const rows = Object.entries(results).flatMap(([name, own]) => {
    const rivals = rivalsIn(name).filter(counts);
    return rivals.length > 0 ? [[name, compare(own, rivals)]] : [];
  });
  console.log(
    `${title}, and its rollouts to 95% and 100% of its gain. The ratios are of all that our search spent.`,
  );
  console.table(Object.fromEntries(rows));
}

const results = {};
for (const [name, design] of designs) {
  const runs = [];
  for (const seed of seeds) runs.push(await play(design, seed));
  results[name] = summarise(runs);
}
console.log(
  `Simulation, seeds ${seeds[0]} to ${seeds.at(-1)}. Gain and harm are in points, at the end of the search.`,
);
console.table(results);
if (!values["ours-only"]) {
  showRivals("The best rival", results, () => true);
  showRivals("The best of GEPA and SkillOpt", results, ({ method }) => /^(GEPA|SkillOpt)/.test(method));
}
