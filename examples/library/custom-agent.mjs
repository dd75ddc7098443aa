// An agent of your own: runs a skill's evals on a service that you host, with the skill against without it.
// The service takes { instructions, prompt } as JSON, and answers with text.
// Usage: node examples/library/custom-agent.mjs SKILL URL
import { evalsOf, readEvals } from "@skills-coach/eval-scaffold";
import { runEvaluation, scoreRollout } from "@skills-coach/evaluator";
import { execute } from "@skills-coach/executor";
import { openSandbox } from "@skills-coach/sandbox";
import { readSkill } from "@skills-coach/skill-files";

const [path, url] = process.argv.slice(2);

/** @type {import("@skills-coach/executor").Agent} */
const agent = {
  name: "my-service",
  // It runs no commands here, so it needs no folder for skills, and no sandbox is opened.
  skillsFolder: null,
  async perform({ task, skill, progress, signal }) {
    const body = JSON.stringify({ instructions: skill?.body ?? "", prompt: task.prompt });
    const response = await fetch(url, { method: "POST", body, signal });
    // What is thrown counts as an error, never as a score of zero.
    if (!response.ok) throw new Error(`The service answered ${response.status}.`);
    progress.answer = await response.text();
  },
};

const skill = readSkill(path);
const tasks = readEvals(evalsOf(skill)).cases.map(({ task }) => task);

/** @type {import("@skills-coach/evaluator").RunArm} */
async function run(arm, task, trial) {
  const input = { skill: arm === "candidate" ? skill : null, task, trial };
  const rollout = await execute(input, { agent, sandbox: openSandbox, timeoutMs: 60_000 });
  return scoreRollout({ task, rollout }, { judge: null, sandbox: openSandbox });
}

const { verdict, reason } = await runEvaluation(
  { tasks, subject: "the skill", confirmRegressions: false },
  { run },
);
console.log(`${verdict}: ${reason}`);
