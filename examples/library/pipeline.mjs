// Four stages as a pipeline: runs the commands that a skill documents, and explains those that fail.
// Usage: node examples/library/pipeline.mjs SKILL
import { detectCapabilities } from "@skills-coach/capability-detector";
import { scoreRollout } from "@skills-coach/evaluator";
import { execute } from "@skills-coach/executor";
import { analyzeFailures } from "@skills-coach/failure-analyzer";
import { openSandbox } from "@skills-coach/sandbox";
import { readSkill } from "@skills-coach/skill-files";
import { commandTasks } from "@skills-coach/task-sampler";

const skill = readSkill(process.argv[2]);
const capabilities = await detectCapabilities(skill);
const opened = openSandbox();
const sandbox = () => opened;

const attempts = [];
for (const task of commandTasks(skill, capabilities, [])) {
  const rollout = await execute({ skill, task, trial: 0 }, { sandbox, timeoutMs: 30_000 });
  attempts.push({ task, rollout: await scoreRollout({ task, rollout }, { judge: null, sandbox }) });
}

for (const { category, rootCause } of analyzeFailures({ skill, capabilities, findings: [], attempts })) {
  console.log(`${category}: ${rootCause}`);
}
