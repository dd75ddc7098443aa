// What every method works through. It counts rollouts and tokens, holds the cap, and records what would be handed back.
import { CoachError, totalTokens } from "../../packages/core/dist/index.js";

/** `reflector` is a `Model`. `budget` caps the rollouts on the pool; those on sealed tasks are counted apart. */
export function createArena(world, budget, reflector) {
  const spent = { rollouts: 0, gateRollouts: 0, reflections: 0, cutOff: 0, tokens: 0 };
  const checkpoints = [{ rollouts: 0, skill: world.skill }];
  const pool = new Map(world.train.map((task) => [task.id, task]));

  return {
    world,
    budget,
    spent,
    checkpoints,

    /** Gives `{ output, score, results }`, where the results are the product's `CheckResult`s. */
    async rollout(skill, taskId) {
      const isSearch = pool.has(taskId);
      if (isSearch && spent.rollouts >= budget) throw new CoachError("budget", "The budget is spent.");
      spent[isSearch ? "rollouts" : "gateRollouts"]++;
      const task = pool.get(taskId) ?? world.sealed.find(({ id }) => id === taskId);
      const { tokens, ...rollout } = await world.solve(skill, task);
      if (isSearch) spent.tokens += tokens;
      return rollout;
    },

    model: {
      id: reflector.id,
      async complete(request) {
        spent.reflections++;
        const reply = await reflector.complete(request);
        spent.tokens += totalTokens(reply.usage);
        if (reply.cutOff) spent.cutOff++;
        return reply;
      },
    },

    /** Records the text that the method would hand back now. The last one is its result. */
    checkpoint(skill) {
      if (skill !== checkpoints.at(-1).skill) checkpoints.push({ rollouts: spent.rollouts, skill });
    },
  };
}
