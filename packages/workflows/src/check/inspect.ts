import { basename, dirname, resolve, sep } from "node:path";
import { detectCapabilities } from "@skills-coach/capability-detector";
import {
  type Capabilities,
  type CheckedSkill,
  isCoachError,
  messageOf,
  type Skill,
} from "@skills-coach/core";
import { type Disk, type Listings, openSkill, surroundingsOf } from "@skills-coach/skill-files";
import {
  checkOne,
  needsScripts,
  type ReviewInput,
  selectRules,
  unreadableSkill,
} from "@skills-coach/skill-reviewer";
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

interface Circumstances extends Pick<ReviewInput, "allowedKeys" | "isProjectPath"> {
  /** The real paths of folders to pass over. */
  apart?: readonly string[];
  listings?: Listings;
  disk?: Disk;
}

/** Opens a skill's folder and applies the rules. A skill that can't be read gives a finding, not a failure. */
export async function inspect(
  path: string,
  selection = selectRules(),
  { apart, listings, disk, ...author }: Circumstances = {},
): Promise<Inspected> {
  try {
    const skill = openSkill(path, { apart, listings });
    const capabilities = needsScripts(selection)
      ? await detectCapabilities(skill, { tests: false })
      : nothing;
    const checked = checkOne(
      { path, skill, capabilities, ...author, ...surroundingsOf(skill.dir, disk) },
      selection,
    );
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
