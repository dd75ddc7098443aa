import { existsSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { detectCapabilities } from "@skills-coach/capability-detector";
import {
  type Capabilities,
  type CheckedSkill,
  isCoachError,
  messageOf,
  type Skill,
} from "@skills-coach/core";
import { existsAbove, openSkill } from "@skills-coach/skill-files";
import { checkOne, needsScripts, selectRules, unreadableSkill } from "@skills-coach/skill-reviewer";
import { excuseIgnored } from "./git.js";

export interface Inspected {
  /** Null when it can't be read. */
  skill: (Skill & { dir: string }) | null;
  capabilities: Capabilities;
  checked: CheckedSkill;
}

const nothing: Capabilities = { scripts: [], commands: [] };

/** The folder, when given the path of its SKILL.md. */
export const folderOf = (path: string) => (/^skill\.md$/i.test(basename(path)) ? dirname(path) : path);

/** What the author has settled in the config. */
export interface AuthorsWord {
  allowedKeys?: readonly string[];
  isProjectPath?(path: string): boolean;
}

/** What the rules may ask about the world around a skill. */
export function surroundingsOf(dir: string, { allowedKeys, isProjectPath }: AuthorsWord = {}) {
  const isAbove = existsAbove(dir);
  return {
    allowedKeys,
    existsAbove: (path: string) => isProjectPath?.(path) || isAbove(path),
    existsOutside: (path: string) => existsSync(join(dir, path)),
  };
}

/** Opens a skill's folder and applies the rules. A skill that can't be read gives a finding, not a failure. */
export async function inspect(
  path: string,
  selection = selectRules(),
  known?: Parameters<typeof openSkill>[1],
  author?: AuthorsWord,
): Promise<Inspected> {
  try {
    const skill = openSkill(path, known);
    const capabilities = needsScripts(selection)
      ? await detectCapabilities(skill, { tests: false })
      : nothing;
    const checked = checkOne({ path, skill, capabilities, ...surroundingsOf(skill.dir, author) }, selection);
    return { skill, capabilities, checked: excuseIgnored(checked, skill.dir) };
  } catch (error) {
    if (!isCoachError(error, "input") && !(error instanceof Error && "syscall" in error)) throw error;
    const checked = unreadableSkill(
      path,
      basename(resolve(path)),
      messageOf(error).replace(resolve(path) + sep, ""),
    );
    return { skill: null, capabilities: nothing, checked };
  }
}
