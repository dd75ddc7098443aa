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

const isAgentsFolder = (folder: string) =>
  /^\.(claude|codex|agents|openclaw|gemini|cursor|opencode)$/.test(basename(folder));

/** The outermost folder around a path in which an agent looks for skills, within the path's repository. */
function skillsFolderAround(path: string): string | undefined {
  const parent = dirname(path);
  const holdsSkills = basename(path) === "skills";
  if (holdsSkills && isAgentsFolder(parent)) return parent;
  if (parent === path || basename(path) === ".git") return undefined;
  if (existsSync(join(path, ".git")))
    return /\/\.[a-z]+\/skills\//.test(path) ? skillsFolderAround(parent) : undefined;
  return skillsFolderAround(parent) ?? (holdsSkills ? path : undefined);
}

/**
 * By default in the working folder. Never in the skill, nor where an agent would take a run's copy for a skill:
 * it then goes to the nearest folder above.
 */
export function runsDirectory({ output }: Config, skillDir?: string): string {
  if (output.runs_directory) {
    const around = skillsFolderAround(realLocation(output.runs_directory));
    if (!around || !isAgentsFolder(around)) return resolve(output.runs_directory);
    throw new CoachError(
      "input",
      `An agent looks for skills in ${output.runs_directory}. Keep runs in a folder outside ${around}.`,
    );
  }
  const skill = skillDir ?? (existsSync("SKILL.md") ? "." : undefined);
  const inSkill = skill !== undefined && isWithin(realLocation(skill), process.cwd());
  const nearest = inSkill ? dirname(realLocation(skill)) : process.cwd();
  const around = skillsFolderAround(nearest);
  return join(around ? dirname(around) : nearest, defaultRunsFolder);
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
