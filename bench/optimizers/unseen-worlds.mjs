// The worlds that are kept out of tuning. Whoever changes the optimizer should not read on.
import { seededRandom } from "../../packages/core/dist/index.js";
import { usualAgent } from "./simulated-agent.mjs";
import { usual } from "./worlds.mjs";

/** Work goes in stages and ends at the first broken rule, so a cause hides those that come after it. */
const stagedAgent = {
  ...usualAgent,
  work(task, chances, random) {
    const steps = usualAgent.work(task, chances, random).sort((a, b) => a.rule - b.rule);
    const firstBroken = steps.findIndex(({ kept }) => !kept);
    return firstBroken < 0 ? steps : steps.slice(0, firstBroken + 1);
  },
};

/** A task mostly meets the same luck each time, so a rerun says little and some tasks resist a right lesson. */
const habitualAgent = {
  ...usualAgent,
  work: (task, chances, random) =>
    task.rules.map((rule) => {
      const luck = random() < 0.85 ? seededRandom(100 * task.number + rule)() : random();
      return { rule, kept: luck < chances[rule] };
    }),
};

export const unseenWorlds = {
  "unseen 1": { ...usual, checks: "one", agent: stagedAgent },
  "unseen 2": { ...usual, follows: 0.8, agent: habitualAgent },
};
