import { homedir } from "node:os";
import { join } from "node:path";
import { installSkills } from "@skills-coach/workflows/install";
import { print, printJson } from "../terminal.js";

interface InstallFlags {
  global?: boolean;
  project: string;
  force?: boolean;
  json?: boolean;
}

export function installSkillsCommand(agent: "claude-code" | "codex" | "openclaw", flags: InstallFlags): void {
  const skills = installSkills({
    from: join(import.meta.dirname, "skills"),
    agent,
    into: flags.global ? { home: homedir(), env: process.env } : { project: flags.project },
    force: flags.force,
  });
  if (flags.json) {
    printJson({ skills });
    return;
  }
  for (const { path, status } of skills) print(`${path}: ${status}`);
  print('\nStart the agent again, and say "use skills-coach on this folder" or "evaluate yourself".');
}
