import { realpathSync } from "node:fs";
import { homedir } from "node:os";
import { posix, resolve } from "node:path";
import {
  type CheckedSkill,
  type CheckFinding,
  type FileTree,
  isCoachError,
  type Skill,
  unique,
} from "@skills-coach/core";
import { askGit, isEnvFile, isWithin, readTree, wholeTree } from "@skills-coach/skill-files";

const git = (cwd: string, args: string[], input?: string) => askGit(cwd, args, input) ?? "";

const isSecret = ({ rule }: CheckFinding) => rule === "secret" || rule === "possible-secret";

/** A key in a `.env` that git ignores is where it belongs: it is neither committed nor packed. */
export function excuseIgnored(checked: CheckedSkill, dir: string): CheckedSkill {
  const files = unique(checked.findings.filter(isSecret).map(({ file }) => file));
  const envFiles = files.filter((file) => isEnvFile(posix.basename(file)));
  if (envFiles.length === 0) return checked;
  const ignored = git(dir, ["check-ignore", "-z", "--stdin"], envFiles.join("\0")).split("\0");
  const findings = checked.findings.filter(
    (finding) => !(isSecret(finding) && ignored.includes(finding.file)),
  );
  return { ...checked, findings };
}

/**
 * The skill in its `folder` among the files that its repository tracks. Undefined if it has no repository around it,
 * if that is the home folder, or if it is too large to copy.
 */
export function repositoryAround(
  skill: Skill & { dir: string },
): { files: FileTree; folder: string } | undefined {
  const [up, folder] = git(skill.dir, ["rev-parse", "--show-cdup", "--show-prefix"]).split("\n");
  if (!folder || !up || !/^(\.\.\/)+$/.test(up)) return undefined;
  const root = resolve(realpathSync(skill.dir), up);
  if (isWithin(root, homedir())) return undefined;
  const tracked = new Set<string>();
  for (const file of git(root, ["ls-files", "-z"]).split("\0")) {
    for (let path = file; path !== "." && !tracked.has(path); path = posix.dirname(path)) tracked.add(path);
  }
  try {
    const files = new Map(readTree(root, (_, path) => (tracked.has(path) ? undefined : "not tracked")).files);
    for (const [path, file] of wholeTree(skill)) files.set(folder + path, file);
    return { files, folder };
  } catch (error) {
    if (!isCoachError(error, "input")) throw error;
  }
}
