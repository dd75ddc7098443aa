import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { CoachError } from "@skills-coach/core";
import type { RunLayout } from "@skills-coach/run-manager";
import { isWithin } from "@skills-coach/skill-files";
import type { Config } from "./config/schema.js";

const defaultRunsFolder = "skills-coach-runs";

function realLocation(path: string): string {
  return existsSync(path) ? realpathSync(path) : join(realLocation(dirname(resolve(path))), basename(path));
}

/** The skill is never written, not even by putting our own output in it. */
export function outsideSkill(skillDir: string, path: string): string {
  if (!isWithin(realLocation(skillDir), realLocation(path))) return resolve(path);
  throw new CoachError(
    "input",
    `${path} is inside the skill, which is never written. Choose a folder outside it.`,
  );
}

/** By default in the working folder, or beside the skill when the working folder is the skill or lies in it. */
export function runsDirectory({ output }: Config, skillDir?: string): string {
  if (output.runs_directory) return resolve(output.runs_directory);
  const skill = skillDir ?? (existsSync("SKILL.md") ? "." : undefined);
  const inSkill = skill !== undefined && isWithin(realLocation(skill), process.cwd());
  return resolve(inSkill ? dirname(realLocation(skill)) : ".", defaultRunsFolder);
}

/** With no `skillDir`, as for a batch, there is no one skill to stay out of. */
export function runLayout(config: Config, skillDir?: string): RunLayout {
  const place = (path: string) => (skillDir ? outsideSkill(skillDir, path) : resolve(path));
  return {
    runsDir: place(runsDirectory(config, skillDir)),
    flatDir: config.output.use_versioned_runs ? undefined : place(config.paths.output_dir),
    linkLatest: config.output.keep_latest_symlink,
  };
}
