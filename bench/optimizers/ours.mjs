import { blankRollout } from "../../packages/core/dist/index.js";
import { runGate } from "../../packages/evaluator/dist/index.js";
import { optimize } from "../../packages/grpo-optimizer/dist/index.js";
import { connectModel } from "../../packages/models/dist/index.js";
import { hashSkill, skillFromFiles, textTree } from "../../packages/skill-files/dist/index.js";
import { loadConfig, optimizerSettings } from "../../packages/workflows/dist/index.js";

/** The product's optimizer with its default settings and, if asked, its gate. */
export async function ours(arena, _seed, { gate = true } = {}) {
  const { world, call, spent, budget } = arena;
  const skill = skillFromFiles(
    "demo",
    textTree({ "SKILL.md": `---\nname: demo\ndescription: Does jobs.\n---\n${world.skill}\n` }),
  );
  const toTask = ({ id, prompt }) => ({
    id,
    title: id,
    kind: "standard",
    origin: "author",
    prompt,
    files: new Map(),
    checks: [],
  });
  const done = new Map();

  async function run({ body }, task, trial) {
    const { output, score, checks } = await call("/rollout", { skill: body, id: task.id });
    const results = checks.map(({ criterion, credit, evidence }) => ({
      check: { type: "judge", criterion },
      passed: credit === 1,
      credit,
      evidence,
    }));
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
      model: await connectModel("local/m", { baseUrl: `${arena.url}/v1`, env: {}, timeoutMs: 3_600_000 }),
      shouldStop: () => (spent.rollouts >= budget ? "The budget is spent." : undefined),
      onAdopt: ({ body }) => call("/checkpoint", { skill: body }),
    },
  );
  if (!gate) return {};
  const search = spent.rollouts;
  const sealed = world.sealed.map(toTask);
  const deps = { rollout, drawTasks: async (total) => sealed.slice(0, total) };
  const result =
    optimization.lessons.length > 0 &&
    (await runGate({ baseline: skill, candidate: optimization.skill, settings: { tasks: 10 } }, deps));
  const handedBack = result && result.verdict === "better" ? optimization.skill.body : world.skill;
  return { gateRollouts: spent.rollouts - search, handedBack: await world.heldOut(handedBack) };
}
