import { posix } from "node:path";
import { blankRollout, type Capabilities, clip, type Skill, type TestRun } from "@skills-coach/core";
import { analyzeFailures } from "@skills-coach/failure-analyzer";
import { redact } from "@skills-coach/redactor";
import { inWorkspace } from "@skills-coach/sandbox";
import { isEnvFile, wholeTree } from "@skills-coach/skill-files";
import { ownTests } from "@skills-coach/task-sampler";
import { openEnvironment } from "../environment.js";
import { runsDirectory } from "../locations.js";
import type { CoachOptions } from "../options.js";

export const noTests: TestRun = { status: "none", command: null, output: "" };

/** Runs the skill's own tests on a copy, in the sandbox, if `withTests` asks for it. */
export async function testSkill(
  skill: Skill & { dir: string },
  capabilities: Capabilities,
  options: CoachOptions & { withTests?: boolean },
): Promise<TestRun> {
  const task = ownTests(skill, capabilities);
  if (!task?.command) return noTests;
  const { command, timeoutSeconds = 180 } = task;
  if (!options.withTests) return { status: "not_run", command, output: "" };
  const copy = new Map([...wholeTree(skill)].filter(([path]) => !isEnvFile(posix.basename(path))));
  const environment = openEnvironment(skill, runsDirectory(options.config, skill.dir), options);
  try {
    const sandbox = await environment.sandbox();
    const result = await inWorkspace(copy, (workspace) =>
      sandbox.run({ command, workspace, timeoutMs: timeoutSeconds * 1000, signal: options.signal }),
    );
    const output = clip(
      redact(`${result.stdout}${result.stderr}`, { known: environment.secrets }).trim(),
      4000,
    );
    if (result.status === "timeout") return { status: "timeout", command, output };
    if (result.exitCode === 0) return { status: "passed", command, output };
    const rollout = { ...blankRollout(task.id, 0), ...result, answer: result.stdout, score: 0, results: [] };
    const [failure] = analyzeFailures({ skill, capabilities, findings: [], attempts: [{ task, rollout }] });
    // A failed assertion is the skill's fault, whatever else the output speaks of.
    if (failure?.category !== "cannot_run_here" || /AssertionError|^E\s+assert/m.test(output)) {
      return { status: "failed", command, output };
    }
    return { status: "blocked", command, output: `${output}\n${failure.rootCause} ${failure.fix}` };
  } finally {
    environment.close();
  }
}
