import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { mean, range } from "../../packages/core/dist/index.js";
import { npmTools, root } from "../tools.mjs";

const idle = [];

function startPython() {
  const venv = join(root, ".tools/rivals");
  if (!existsSync(venv)) {
    execFileSync("python3", ["-m", "venv", venv]);
    execFileSync(join(venv, "bin/pip"), ["install", "-q", "gepa==0.1.4", "skillopt==0.2.0"], {
      stdio: "inherit",
    });
  }
  const python = spawn(join(venv, "bin/python"), [join(import.meta.dirname, "rivals.py")], {
    env: {},
    stdio: ["pipe", "pipe", "inherit"],
  });
  return python.on("exit", (code) => code && process.exit(code));
}

/** A Python process serves one run after another, since starting it takes longer than a simulated run. */
async function inPython(job) {
  const python = idle.pop() ?? startPython();
  python.stdin.write(`${JSON.stringify(job)}\n`);
  await once(python.stdout, "data");
  idle.push(python);
}

export function endPython() {
  for (const python of idle) python.stdin.end();
}

async function axGepa({ url, call, budget }, seed) {
  const { ai, ax, AxGEPA } = createRequire(join(npmTools("ax", ["@ax-llm/ax@24.0.21"]), "x"))("@ax-llm/ax");
  const { skill, train, validation } = call("/setting");
  const model = ai({
    name: "openai",
    apiKey: "none",
    apiURL: `${url}/v1`,
    config: { model: "m", stream: false },
  });
  const program = ax("prompt:string -> answer:string");
  program.setInstruction(skill);
  let best = 0;
  const gepaAdapter = {
    async evaluate(batch, candidate) {
      const [text] = Object.values(candidate);
      const runs = [];
      for (const task of batch)
        runs.push({ ...task, ...(await call("/rollout", { skill: text, id: task.id })) });
      const scores = runs.map(({ score }) => score);
      if (batch.length === validation.length && mean(scores) > best) {
        best = mean(scores);
        call("/checkpoint", { skill: text });
      }
      return { outputs: runs.map(({ output }) => ({ answer: output })), scores, trajectories: runs };
    },
    make_reflective_dataset: (_, { trajectories }, [key]) => ({
      [key]: trajectories.map(({ prompt, output, feedback, score }) => ({
        input: prompt,
        prediction: output,
        feedback,
        score,
      })),
    }),
  };
  const optimizer = new AxGEPA({
    studentAI: model,
    teacherAI: model,
    seed,
    numTrials: budget,
    earlyStoppingTrials: budget,
    minibatch: true,
    minibatchSize: 4,
  });
  await optimizer.compile(program, train, () => 0, {
    validationExamples: validation,
    maxMetricCalls: budget,
    gepaAdapter,
  });
}

async function rewriteFrom({ call }, skill, runs) {
  const attempts = runs.map(
    ({ prompt, output, feedback }) => `Task: ${prompt}\nAnswer: ${output}\n${feedback}`,
  );
  const content = `Instructions:\n${skill}\n\n${attempts.join("\n\n")}\n\nRewrite the instructions so that the failures do not happen again. Reply with one code block.`;
  const reply = await call("/v1/chat/completions", { messages: [{ role: "user", content }] });
  return /```\w*\n([\s\S]*?)\n?```/.exec(reply.choices[0].message.content)?.[1] ?? skill;
}

const attempt = async ({ call }, skill, task) => ({
  ...task,
  ...(await call("/rollout", { skill, id: task.id })),
});

async function singleRewrite(arena) {
  const { skill, train } = arena.call("/setting");
  const runs = await Promise.all(train.map((task) => attempt(arena, skill, task)));
  arena.call("/checkpoint", { skill: await rewriteFrom(arena, skill, runs) });
}

/** As published: a full group for every task, a lesson only from a group whose scores differ, and no test of any lesson. */
async function publishedGrpo(arena) {
  let { skill, train } = arena.call("/setting");
  while (arena.spent.rollouts + 5 * train.length <= arena.budget) {
    const groups = await Promise.all(
      train.map((task) => Promise.all(range(5).map(() => attempt(arena, skill, task)))),
    );
    for (const group of groups) {
      if (new Set(group.map(({ score }) => score)).size > 1) skill = await rewriteFrom(arena, skill, group);
    }
    arena.call("/checkpoint", { skill });
  }
}

/** The two strongest rivals run with two settings each, and the better one counts. */
export const rivals = {
  "GEPA, minibatch 3": ({ url }, seed) => inPython({ method: "gepa", url, seed, minibatch: 3 }),
  "GEPA, minibatch 6": ({ url }, seed) => inPython({ method: "gepa", url, seed, minibatch: 6 }),
  "SkillOpt, batch 4": ({ url }, seed) => inPython({ method: "skillopt", url, seed, batch: 4 }),
  "SkillOpt, batch 8": ({ url }, seed) => inPython({ method: "skillopt", url, seed, batch: 8 }),
  "Ax GEPA": axGepa,
  "Training-Free GRPO as published": publishedGrpo,
  "A single rewrite": singleRewrite,
};
