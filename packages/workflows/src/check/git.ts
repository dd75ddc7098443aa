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
import { isEnvFile, isWithin, readTree, wholeTree } from "@skills-coach/skill-files";

/** Empty where there is no git or no repository. */
async function git(cwd: string, args: string[], input?: string): Promise<string> {
  const { spawnSync } = await import("node:child_process");
  const options = { cwd, input, encoding: "utf8", timeout: 10_000, maxBuffer: 2 ** 24 } as const;
  // A stranger's folder may bring a repository whose settings name a program to run.
  return spawnSync("git", ["-c", "core.fsmonitor=false", ...args], options).stdout ?? "";
}

const isSecret = ({ rule }: CheckFinding) => rule === "secret" || rule === "possible-secret";

/** A key in a `.env` that git ignores is where it belongs: it is neither committed nor packed. */
export async function excuseIgnored(checked: CheckedSkill, dir: string): Promise<CheckedSkill> {
  const files = unique(checked.findings.filter(isSecret).map(({ file }) => file));
  const envFiles = files.filter((file) => isEnvFile(posix.basename(file)));
  if (envFiles.length === 0) return checked;
  const ignored = (await git(dir, ["check-ignore", "-z", "--stdin"], envFiles.join("\0"))).split("\0");
  const findings = checked.findings.filter(
    (finding) => !(isSecret(finding) && ignored.includes(finding.file)),
  );
  return { ...checked, findings };
}

/**
 * The skill in its `folder` among the files that its repository tracks. Undefined if it has no repository around it,
 * if that is the home folder, or if it is too large to copy.
 */
export async function repositoryAround(
  skill: Skill & { dir: string },
): Promise<{ files: FileTree; folder: string } | undefined> {
  const [up, folder] = (await git(skill.dir, ["rev-parse", "--show-cdup", "--show-prefix"])).split("\n");
  if (!folder || !up || !/^(\.\.\/)+$/.test(up)) return undefined;
  const root = resolve(realpathSync(skill.dir), up);
  if (isWithin(root, homedir())) return undefined;
  const tracked = new Set<string>();
  for (const file of (await git(root, ["ls-files", "-z"])).split("\0")) {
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
