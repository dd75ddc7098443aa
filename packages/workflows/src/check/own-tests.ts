import { type Capabilities, clip, type Skill, type TestRun } from "@skills-coach/core";
import { redact } from "@skills-coach/redactor";
import { inWorkspace } from "@skills-coach/sandbox";
import { readSkill, wholeTree } from "@skills-coach/skill-files";
import { ownTests } from "@skills-coach/task-sampler";
import { openEnvironment } from "../environment.js";
import { runsDirectory } from "../locations.js";
import type { CoachOptions } from "../options.js";

/** Runs the skill's own tests on a copy, in the sandbox, if `withTests` asks for it. */
export async function testSkill(
  skill: Skill & { dir: string },
  capabilities: Capabilities,
  options: CoachOptions & { withTests?: boolean },
): Promise<TestRun> {
  const { command, timeoutSeconds = 180 } = ownTests(skill, capabilities) ?? {};
  if (!command) return { status: "none", command: null, output: "" };
  if (!options.withTests) return { status: "not_run", command, output: "" };
  const copy = readSkill(skill.dir);
  const environment = openEnvironment(copy, runsDirectory(options.config, skill.dir), options);
  try {
    const sandbox = await environment.sandbox();
    const result = await inWorkspace(wholeTree(copy), (workspace) =>
      sandbox.run({ command, workspace, timeoutMs: timeoutSeconds * 1000, signal: options.signal }),
    );
    const output = clip(redact(`${result.stdout}${result.stderr}`, { known: environment.secrets }).trim(), 4000);
    if (result.status === "timeout") return { status: "timeout", command, output };
    return { status: result.exitCode === 0 ? "passed" : "failed", command, output };
  } finally {
    environment.close();
  }
}
