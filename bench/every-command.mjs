// Times each command and each stage's main function on a generated skill of 3 and of 30 scripts, each with a
// reference and five eval cases. Scripted server. retro, self-qa, auto and the queue have benchmarks of their own.
// Usage: node bench/every-command.mjs [SIZE...]
import { appendFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { detectCapabilities } from "@skills-coach/capability-detector";
import { blankRollout, range } from "@skills-coach/core";
import { evalsOf, readEvals } from "@skills-coach/eval-scaffold";
import { runEvaluation, scoreRollout } from "@skills-coach/evaluator";
import { chatAgent, execute } from "@skills-coach/executor";
import { analyzeFailures } from "@skills-coach/failure-analyzer";
import { optimize } from "@skills-coach/grpo-optimizer";
import { connectModel } from "@skills-coach/models";
import { capabilitiesMarkdown } from "@skills-coach/report";
import { listRuns } from "@skills-coach/run-manager";
import { openSandbox } from "@skills-coach/sandbox";
import { readSkill } from "@skills-coach/skill-files";
import { findDefects } from "@skills-coach/skill-reviewer";
import { commandTasks } from "@skills-coach/task-sampler";
import { loadConfig, optimizerSettings } from "@skills-coach/workflows";
import { evalArguments, runCli, scratchFolder, startProvider, writeSkill } from "./scripted-eval.mjs";

const sizes = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [3, 30];
const provider = await startProvider(0);
const milliseconds = {};

const script = `import argparse
parser = argparse.ArgumentParser()
parser.add_argument("--max-rows", type=int, required=True)
print(parser.parse_args().max_rows)
${range(40)
  .map((n) => `def step_${n}(rows):\n    return [row for row in rows if row > ${n}]\n`)
  .join("\n")}`;

/** The first script is documented with a misspelt flag, so that there is a repair to prove and apply. */
function generateSkill(dir, size) {
  writeSkill(dir, size * 5);
  for (const folder of ["scripts", "references"]) mkdirSync(join(dir, folder));
  for (const n of range(size)) {
    writeFileSync(join(dir, `scripts/job_${n}.py`), script);
    writeFileSync(
      join(dir, `references/job-${n}.md`),
      `Job ${n} keeps the rows that matter.\n\n`.repeat(100),
    );
    const command = `python3 scripts/job_${n}.py ${n === 0 ? "--max_rows" : "--max-rows"} 5`;
    appendFileSync(
      join(dir, "SKILL.md"),
      `\nSee [job ${n}](references/job-${n}.md).\n\n\`\`\`sh\n${command}\n\`\`\`\n`,
    );
  }
}

for (const size of sizes) {
  const cwd = scratchFolder();
  generateSkill(join(cwd, "demo"), size);

  async function time(name, work) {
    const started = performance.now();
    const result = await work();
    milliseconds[name] = {
      ...milliseconds[name],
      [`${size} scripts`]: Math.round(performance.now() - started),
    };
    return result;
  }

  const skill = await time("readSkill()", () => readSkill(join(cwd, "demo")));
  const capabilities = await time("detectCapabilities()", () => detectCapabilities(skill));
  const { findings } = await time("findDefects()", () =>
    findDefects({ skill, capabilities, existsAbove: () => false }),
  );
  await time("commandTasks()", () => commandTasks(skill, capabilities, ["input_invalid"]));
  await time("capabilitiesMarkdown()", () => capabilitiesMarkdown(skill.name, capabilities));
  const tasks = await time("readEvals()", () => readEvals(evalsOf(skill)).cases.map(({ task }) => task));
  const model = await connectModel("local/m", { baseUrl: provider.url, env: {} });
  const deps = {
    agent: chatAgent(model, { temperature: 0, maxTokens: 500 }),
    sandbox: openSandbox,
    judge: null,
    timeoutMs: 60_000,
  };
  const attempts = [];
  await time("execute() and scoreRollout()", async () => {
    for (const task of tasks) {
      const rollout = await execute({ skill, task, trial: 0 }, deps);
      attempts.push({ task, rollout: await scoreRollout({ task, rollout }, deps) });
    }
  });
  await time("analyzeFailures()", () => analyzeFailures({ skill, capabilities, findings, attempts }));
  const scored = (task, trial, score) => ({ ...blankRollout(task.id, trial), score, results: [] });
  const run = async (arm, task, trial) => scored(task, trial, Number(arm === "candidate"));
  await time("runEvaluation()", () =>
    runEvaluation({ tasks, subject: "it", confirmRegressions: true }, { run }),
  );
  const rollout = async (_skill, task, trial) => scored(task, trial, 1);
  await time("optimize(), nothing to learn", () =>
    optimize({ skill, tasks, settings: optimizerSettings(loadConfig()) }, { model, rollout }),
  );

  const command = (line) => time(line.split(" demo")[0], () => runCli(line.split(" "), cwd));
  for (const line of [
    "detect demo",
    "tasks demo",
    "coach demo",
    "apply latest --yes",
    "check demo",
    "review demo",
    "pack demo",
    "init demo",
    "preflight demo --check artifacts",
  ]) {
    await command(line);
  }
  await command([...evalArguments("demo", provider), "--run-group", "bench"].join(" "));
  for (const line of [
    "compare demo --run-group bench",
    "runs list",
    "runs show",
    "doctor",
    "install-skills codex",
  ])
    await command(line);
  await time("listRuns()", () => listRuns(join(cwd, "skills-coach-runs")));
}

console.log("Milliseconds, one run each; scripted server");
console.table(milliseconds);
