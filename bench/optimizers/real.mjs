// Our optimizer and GEPA on a real model behind a local chat-completions server.
// Usage: node bench/optimizers/real.mjs BASE_URL [--budget 40] [--held-out 20]
// Results are kept in .tools/results; remove that folder after changing the model or the optimizer.
import { parseArgs } from "node:util";
import { deviation, mean } from "../../packages/core/dist/index.js";
import { connectModel } from "../../packages/models/dist/index.js";
import { remembered } from "../tools.mjs";
import { openArena } from "./arena.mjs";
import { families } from "./families.mjs";
import { ours } from "./ours.mjs";
import { endPython, rivals } from "./rivals.mjs";

const text = (fallback) => ({ type: "string", default: fallback });
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { budget: text("40"), "held-out": text("20"), only: text("") },
});
const budget = Number(values.budget);
const model = await connectModel("local/m", { baseUrl: positionals[0], env: {}, timeoutMs: 3_600_000 });
const methods = {
  GEPA: rivals["GEPA, minibatch 3"],
  "skills-coach": (arena, seed) => ours(arena, seed, { gate: false }),
};
const seeds = [1, 2, 3];

async function complete(system, user, settings) {
  const { message, usage, cutOff } = await model.complete({
    system,
    messages: [{ role: "user", text: user }],
    ...settings,
  });
  return {
    content: message.text,
    tokens: usage.inputTokens + usage.outputTokens,
    finish: cutOff ? "length" : "stop",
  };
}

function realWorld(family, seed) {
  const { skill, tasks: all } = families[family](seed);
  const tasks = all.map((task, id) => ({ ...task, id: `t${id}` }));
  async function solve(instructions, { prompt, expected }, temperature = 0.7) {
    const { content: output, tokens } = await complete(instructions, prompt, { maxTokens: 24, temperature });
    const checks = Object.entries(expected).map(([what, value]) => ({
      criterion: `The answer gives ${what} as "${value}".`,
      credit: Number(output.includes(value)),
      evidence: "",
    }));
    return { output, tokens, checks, score: mean(checks.map(({ credit }) => credit)) };
  }
  async function heldOut(instructions) {
    const scores = [];
    for (const task of tasks.slice(26, 26 + Number(values["held-out"])))
      scores.push((await solve(instructions, task, 0)).score);
    return mean(scores);
  }
  return { skill, train: tasks.slice(0, 16), sealed: tasks.slice(16, 26), solve, heldOut };
}

async function play(family, method, seed) {
  const world = realWorld(family, seed);
  const start = await remembered(`real ${family} start ${seed}`, () => world.heldOut(world.skill));
  const arena = await openArena(world, budget, ({ messages, response_format: format }) => {
    const system = messages.length > 1 ? messages[0].content : "You are a helpful assistant.";
    return complete(system, messages.at(-1).content, {
      maxTokens: 300,
      temperature: 0.7,
      output: format?.json_schema,
    });
  });
  await methods[method](arena, seed);
  arena.close();
  const scores = new Map([[world.skill, start]]);
  const gains = {};
  for (const [name, rollouts] of Object.entries({ full: budget, half: budget / 2 })) {
    const { skill } = arena.checkpoints.findLast((point) => point.rollouts <= rollouts);
    if (!scores.has(skill)) scores.set(skill, await world.heldOut(skill));
    gains[name] = scores.get(skill) - start;
  }
  return { start, ...gains, ...arena.spent, checkpoints: arena.checkpoints };
}

/** The mean in points, with Student's 95% interval for three seeds. */
const withInterval = (gains) =>
  `${(100 * mean(gains)).toFixed(0)} ± ${((100 * 4.3 * deviation(gains)) / Math.sqrt(gains.length)).toFixed(0)}`;

const table = {};
for (const method of Object.keys(methods).filter((name) => name.includes(values.only))) {
  const rows = Object.keys(families).map(async (family) => {
    const runs = await Promise.all(
      seeds.map((seed) => remembered(`real ${family} ${method} ${seed}`, () => play(family, method, seed))),
    );
    const of = (key) => runs.map((run) => run[key]);
    table[`${family}, ${method}`] = {
      start: Math.round(100 * mean(of("start"))),
      gain: withInterval(of("full")),
      "gain at half the budget": withInterval(of("half")),
      rollouts: Math.round(mean(of("rollouts"))),
      tokens: Math.round(mean(of("tokens"))),
    };
  });
  await Promise.all(rows);
}
endPython();
console.table(table);
