// The rivals in the simulated worlds. Run it again after any change to a world or to the reflector.
// Usage: node bench/optimizers/simulate-rivals.mjs [--only WORLD]... [--unseen] [--seeds 20] [--first-seed 1000]
//          [--rival NAME]... [--tune]
// It rewrites their rows in results/simulated-rivals.jsonl. --tune tries more settings, and only prints.
import { parseArgs } from "node:util";
import { createArena } from "./arena.mjs";
import { chooseRuns, runOptions } from "./choose-runs.mjs";
import { simulatedModel } from "./reflector.mjs";
import { keepRival, rivalBudget, summariseRival } from "./rival-curves.mjs";
import { endPython, gepa, publishedGrpo, rewriteLoop, skillOpt } from "./rivals.mjs";
import { simulation } from "./simulation.mjs";

const greedy = { selection: "current_best", shared: true };
const pareto = { selection: "pareto", shared: true };

/** The numbers in a name are the batch and the validation tasks. */
const tuned = {
  "GEPA 12/26": gepa({ ...greedy, minibatch: 12, validation: 26 }),
  "GEPA 12/12": gepa({ ...greedy, minibatch: 12, validation: 12 }),
  "GEPA 3/10, Pareto": gepa({ ...pareto, minibatch: 3, validation: 10 }),
  "SkillOpt 16/10": skillOpt({ batch: 16, edits: 8, validation: 10, failure_only: true }),
  "Rewrite loop 8": rewriteLoop({ batch: 8 }),
  "Training-Free GRPO 8": publishedGrpo({ batch: 8, group: 5 }),
};
const alsoTried = {
  "GEPA 6/10, Pareto": gepa({ ...pareto, minibatch: 6, validation: 10 }),
  "GEPA 6/10, Pareto, merge": gepa({ ...pareto, minibatch: 6, validation: 10, merge: true }),
  "GEPA 6/10": gepa({ ...greedy, minibatch: 6, validation: 10 }),
  "GEPA 6/10, apart": gepa({ ...greedy, minibatch: 6, validation: 10, shared: false }),
  "GEPA 6/26": gepa({ ...greedy, minibatch: 6, validation: 26 }),
  "GEPA 12/18": gepa({ ...greedy, minibatch: 12, validation: 18 }),
  "SkillOpt 16/10, passes too": skillOpt({ batch: 16, edits: 8, validation: 10, failure_only: false }),
  "SkillOpt 8/18": skillOpt({ batch: 8, edits: 8, validation: 18, shared: true, failure_only: true }),
  "SkillOpt 16/18": skillOpt({ batch: 16, edits: 8, validation: 18, shared: true, failure_only: true }),
  "SkillOpt 16/26": skillOpt({ batch: 16, edits: 8, validation: 26, shared: true, failure_only: true }),
  "Rewrite loop 4": rewriteLoop({ batch: 4 }),
  "Rewrite loop 16": rewriteLoop({ batch: 16 }),
  "Rewrite loop 26": rewriteLoop({ batch: 26 }),
  "Training-Free GRPO 16": publishedGrpo({ batch: 16, group: 5 }),
};

const { values } = parseArgs({
  options: { ...runOptions, rival: { type: "string", multiple: true }, tune: { type: "boolean" } },
});
const { designs, seeds } = chooseRuns(values);
const rivals = values.tune ? { ...tuned, ...alsoTried } : tuned;
const unknown = values.rival?.find((name) => !rivals[name]);
if (unknown) throw new Error(`There is no rival "${unknown}". There are: ${Object.keys(rivals).join("; ")}.`);

async function play(design, method, seed) {
  const world = simulation(design, seed);
  const arena = createArena(world, rivalBudget, simulatedModel(world, method));
  await rivals[method](arena, seed);
  const start = world.heldOut(world.skill);
  const points = arena.checkpoints.map(({ rollouts, skill }) => ({
    rollouts,
    gain: world.heldOut(skill) - start,
    harm: world.harm(skill),
  }));
  return { attainable: world.attainable, points };
}

for (const [world, design] of designs) {
  const table = {};
  for (const method of values.rival ?? Object.keys(rivals)) {
    const runs = [];
    for (const seed of seeds) runs.push(await play(design, method, seed));
    table[method] = summariseRival(runs);
    if (!values.tune) keepRival({ world, method, seeds: [seeds[0], seeds.at(-1)], ...table[method] });
  }
  console.log(`${world} (simulation)`);
  console.table(table, ["attainable", "gain", "to95", "to100", "harmed"]);
}
endPython();
