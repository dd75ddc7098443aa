import { blankRollout } from "../../packages/core/dist/index.js";
import { runGate } from "../../packages/evaluator/dist/index.js";
import { optimize } from "../../packages/grpo-optimizer/dist/index.js";
import { hashSkill, skillFromFiles, textTree } from "../../packages/skill-files/dist/index.js";
import { loadConfig, optimizerSettings } from "../../packages/workflows/dist/index.js";

/** The most rollouts that a run takes by default. */
const defaultCap = 500;

function toTask({ id, prompt, checks }) {
  return {
    id,
    title: id,
    kind: "standard",
    origin: "author",
    prompt,
    files: new Map(),
    checks,
  };
}

/** The product's optimizer with its default settings and, if asked, its gate. Gives the gate's verdict. */
export async function ours(arena, _seed, { gate = true } = {}) {
  const { world, spent, budget, model } = arena;
  const skill = skillFromFiles(
    "demo",
    textTree({ "SKILL.md": `---\nname: demo\ndescription: Does jobs.\n---\n${world.skill}\n` }),
  );
  const done = new Map();

  async function run({ body }, task, trial) {
    const { output, score, results } = await arena.rollout(body, task.id);
    return { ...blankRollout(task.id, trial), answer: output, skillLoaded: true, score, results };
  }
  function rollout(version, task, trial) {
    const key = `${hashSkill(version)} ${task.id} ${trial}`;
    if (!done.has(key)) done.set(key, run(version, task, trial));
    return done.get(key);
  }

  const optimization = await optimize(
    { skill, tasks: world.train.map(toTask), settings: optimizerSettings(loadConfig()) },
    {
      rollout,
      model,
      shouldStop: () => (spent.rollouts >= budget ? "The budget is spent." : undefined),
    },
  );
  if (optimization.lessons.length === 0) return { verdict: "unchanged" };
  arena.checkpoint(optimization.skill.body);
  if (!gate) return {};
  const sealed = world.sealed.map(toTask);
  const { verdict } = await runGate(
    {
      baseline: skill,
      candidate: optimization.skill,
      settings: { tasks: 10, rollouts: defaultCap - spent.rollouts },
    },
    { rollout, drawTasks: async (total) => sealed.slice(0, total) },
  );
  return { verdict };
}
