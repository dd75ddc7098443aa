// The rival methods. Each takes its settings, and gives a function of an arena and a seed.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { range, shuffled } from "../../packages/core/dist/index.js";
import { pythonTools } from "../tools.mjs";
import { askReflector, attempts, withServer } from "./serve.mjs";

const idle = [];

function startPython() {
  const programs = pythonTools("rivals", ["gepa==0.1.4", "skillopt==0.2.0"]);
  const python = spawn(join(programs, "python"), [join(import.meta.dirname, "rivals.py")], {
    env: {},
    stdio: ["pipe", "pipe", "inherit"],
  });
  return python.on("exit", (code) => code && process.exit(code));
}

const poolOf = ({ world }) => world.train.map(({ id }) => id);

/** A Python process serves one run after another, since starting it takes longer than a simulated run. */
function inPython(method, settings) {
  return (arena, seed) =>
    withServer(arena, async (url) => {
      const python = idle.pop() ?? startPython();
      const job = { url, seed, skill: arena.world.skill, pool: poolOf(arena), budget: arena.budget };
      python.stdin.write(`${JSON.stringify({ method, job, settings })}\n`);
      await once(python.stdout, "data");
      idle.push(python);
    });
}

export function endPython() {
  for (const python of idle) python.stdin.end();
}

/** The settings of these two are the arguments of their functions in rivals.py. */
export const gepa = (settings) => inPython("gepa", settings);
export const skillOpt = (settings) => inPython("skillopt", settings);

async function rewriteFrom(arena, skill, runs) {
  const shown = runs.map(({ prompt, output, feedback }) => `Task: ${prompt}\nAnswer: ${output}\n${feedback}`);
  const reply = await askReflector(
    arena,
    `Instructions:\n${skill}\n\n${shown.join("\n\n")}\n\nRewrite the instructions so that the failures do not happen again. Reply with one code block.`,
  );
  return /```\w*\n([\s\S]*?)\n?```/.exec(reply)?.[1] ?? skill;
}

/** Runs a batch, rewrites the skill, keeps the rewrite untested, and starts again. */
export function rewriteLoop({ batch }) {
  return async (arena, seed) => {
    let { skill } = arena.world;
    for (let round = 0; ; round++) {
      const runs = await attempts(arena, skill, shuffled(poolOf(arena), 1000 * seed + round).slice(0, batch));
      if (!runs) return;
      skill = await rewriteFrom(arena, skill, runs);
      arena.checkpoint(skill);
    }
  };
}

/** As published: a full group for every task, a lesson only from a group whose scores differ, and no test of any lesson. */
export function publishedGrpo({ batch, group }) {
  return async (arena, seed) => {
    let { skill } = arena.world;
    for (let round = 0; ; round++) {
      const groups = [];
      for (const id of shuffled(poolOf(arena), 1000 * seed + round).slice(0, batch)) {
        groups.push(await attempts(arena, skill, range(group).fill(id)));
      }
      if (groups.includes(null)) return;
      for (const runs of groups) {
        if (new Set(runs.map(({ score }) => score)).size > 1) skill = await rewriteFrom(arena, skill, runs);
      }
      arena.checkpoint(skill);
    }
  };
}

/** Appends 16 training cases with their right answers. It runs nothing. */
export function pastedExamples({ world, checkpoint }) {
  const examples = world.train.slice(0, 16).map(({ prompt, answer }) => `${prompt}\n${answer}`);
  checkpoint([world.skill, "## Examples", ...examples].join("\n\n"));
}
