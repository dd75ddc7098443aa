import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { type CliName, clis } from "@skills-coach/agent-clis";
import { CoachError } from "@skills-coach/core";
import { changedPaths, readSkill, readTree, writeChanges } from "@skills-coach/skill-files";

interface Request {
  /** A folder of skills. */
  from: string;
  agent: CliName;
  /** One project's folder, or the user's home for every project. */
  into: { project: string } | { home: string; env: NodeJS.ProcessEnv };
  /** Replaces installed files that differ. */
  force?: boolean;
}

interface InstalledSkill {
  path: string;
  status: "installed" | "replaced" | "up to date";
}

function skillsFolder({ agent, into }: Request): string {
  if ("project" in into) return join(into.project, clis[agent].skillsFolder);
  const { home, env } = into;
  const settings = {
    "claude-code": env.CLAUDE_CONFIG_DIR || join(home, ".claude"),
    codex: join(home, ".agents"),
    openclaw: env.OPENCLAW_STATE_DIR || join(env.OPENCLAW_HOME || home, ".openclaw"),
  };
  return join(settings[agent], "skills");
}

/** Copies skills, without their evals, to where an agent finds them. If one is refused, none is written. */
export function installSkills(request: Request): InstalledSkill[] {
  const plans = readdirSync(request.from).map((name) => {
    const path = join(skillsFolder(request), name);
    const after = readSkill(join(request.from, name)).files;
    const present = existsSync(path) ? readTree(path).files : [];
    // Files that the user added beside ours are theirs to keep.
    const before = new Map([...present].filter(([file]) => after.has(file)));
    let status: InstalledSkill["status"] = "installed";
    if (before.size > 0) status = changedPaths(before, after).length > 0 ? "replaced" : "up to date";
    return { path, before, after, status };
  });

  const differing = plans.find(({ status }) => status === "replaced");
  if (differing && !request.force) {
    throw new CoachError(
      "input",
      `${differing.path} holds an edited or older copy, so nothing was installed. Add --force to replace it.`,
    );
  }
  for (const { path, before, after } of plans) writeChanges(path, before, after);
  return plans.map(({ path, status }) => ({ path, status }));
}
