import { dirname, join } from "node:path";
import { clis, findCli } from "@skills-coach/agent-clis";
import { openWorkspaceSkills, type WorkspaceSkills } from "@skills-coach/self-qa";
import { homeOf } from "./keys.js";
import type { SelfQaOptions } from "./options.js";
import type { SelfQaPlan } from "./plan.js";

/** The skills of the workspace, where the agent that lives in it keeps them. */
export function skillsOf(
  { workspace, isOpenClaw, models }: SelfQaPlan,
  options: SelfQaOptions,
): WorkspaceSkills {
  const { agent } = models;
  const home = homeOf(options);
  if (!isOpenClaw && (agent === "claude-code" || agent === "codex")) {
    const folder = clis[agent].skillsFolder;
    return openWorkspaceSkills({ workspace, folders: [folder], elsewhere: [join(home, folder)] }, options);
  }
  const personal = [join(home, ".agents/skills"), join(home, ".openclaw/skills")];
  const bundled =
    agent === "openclaw" ? [join(dirname(findCli(agent, options.env ?? process.env).path), "skills")] : [];
  return openWorkspaceSkills(
    { workspace, folders: ["skills", ".agents/skills"], elsewhere: [...personal, ...bundled] },
    options,
  );
}
