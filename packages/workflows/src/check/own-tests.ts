import { join, posix } from "node:path";
import {
  blankRollout,
  type Capabilities,
  clip,
  type FileTree,
  type Skill,
  type TestRun,
} from "@skills-coach/core";
import { analyzeFailures } from "@skills-coach/failure-analyzer";
import { redact } from "@skills-coach/redactor";
import { inWorkspace } from "@skills-coach/sandbox";
import { isEnvFile, wholeTree } from "@skills-coach/skill-files";
import { ownTests } from "@skills-coach/task-sampler";
import { openEnvironment } from "../environment.js";
import { runsDirectory } from "../locations.js";
import type { CoachOptions } from "../options.js";
import { repositoryAround } from "./git.js";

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
  const environment = openEnvironment(skill, runsDirectory(options.config, skill.dir), options);

  const runIn = async (files: FileTree, folder: string): Promise<TestRun> => {
    const sandbox = await environment.sandbox();
    const copy = new Map([...files].filter(([path]) => !isEnvFile(posix.basename(path))));
    const result = await inWorkspace(copy, (workspace) =>
      sandbox.run({
        command,
        workspace,
        cwd: join(workspace, folder),
        timeoutMs: timeoutSeconds * 1000,
        signal: options.signal,
      }),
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
  };

  try {
    const alone = await runIn(wholeTree(skill), ".");
    // Tests may lean on a neighbouring skill, or on a file at the repository's root.
    const around =
      alone.status === "failed" || alone.status === "blocked" ? repositoryAround(skill) : undefined;
    return around ? await runIn(around.files, around.folder) : alone;
  } finally {
    environment.close();
  }
}
