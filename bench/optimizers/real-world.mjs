// A family as a world: the product's chat agent does the tasks on a real model, and the product's checks score them.
import { blankRollout, totalTokens } from "../../packages/core/dist/index.js";
import { scoreRollout } from "../../packages/evaluator/dist/index.js";
import { chatAgent } from "../../packages/executor/dist/index.js";

const poolSize = 40;
/** More than the longest right answer takes. An answer that is cut off is scored as far as it goes. */
const answerTokens = 64;

async function answerOf(model, temperature, skill, task) {
  const progress = blankRollout(task.id, 0);
  await chatAgent(model, { temperature, maxTokens: answerTokens }).perform({
    installed: [{ skill: { body: skill.trim() }, folder: "" }],
    task,
    progress,
    loaded() {},
    nextReply() {},
  });
  return progress;
}

/** An answer that hedges fails every check, so that listing all the labels earns nothing. */
export async function solveWith(model, temperature, skill, { hedge, ...rest }) {
  const task = { ...rest, files: new Map() };
  const rollout = await answerOf(model, temperature, skill, task);
  const work = { output: rollout.answer, tokens: totalTokens(rollout.usage) };
  if (new RegExp(hedge.pattern, hedge.flags).test(rollout.answer)) {
    const evidence = "It gives a field or a value more than once.";
    return { ...work, score: 0, results: task.checks.map((check) => ({ check, passed: false, evidence })) };
  }
  const { score, results } = await scoreRollout({ task, rollout }, { judge: null });
  return { ...work, score, results };
}

export function realWorld(family, seed, model, temperature) {
  return {
    skill: family.skill,
    train: family.draw(poolSize, seed),
    sealed: [],
    solve: (skill, task) => solveWith(model, temperature, skill, task),
  };
}
