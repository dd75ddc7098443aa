import {
  chmodSync,
  chownSync,
  mkdirSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { CoachError, type FileTree, isInnerPath, unique } from "@skills-coach/core";
import { changedPaths } from "./diff.js";

/** Writes files into a folder of our own making. */
export function writeTree(dir: string, tree: FileTree): void {
  const outside = [...tree.keys()].find((path) => !isInnerPath(path));
  if (outside !== undefined) throw new CoachError("input", `The path ${outside} leads out of its folder.`);
  for (const folder of unique([".", ...[...tree.keys()].map((path) => dirname(path))])) {
    mkdirSync(join(dir, folder), { recursive: true });
  }
  for (const [path, file] of tree) {
    writeFileSync(join(dir, path), file.content, {
      mode: (file.executable ? 0o755 : 0o644) & (file.isPrivate ? 0o700 : 0o777),
    });
  }
}

/** Whether the draft could be given the owner of the file that it replaces. */
function takeOwner(draft: string, { uid, gid }: Stats): boolean {
  try {
    chownSync(draft, uid, gid);
    return true;
  } catch {
    return false;
  }
}

/**
 * Turns an author's folder from `before` into `after`, touching only what differs. A file keeps its owner, its mode
 * and its links. All new content is on disk before the first file is replaced, so a full disk loses nothing.
 */
export function writeChanges(dir: string, before: FileTree, after: FileTree): string[] {
  const changed = changedPaths(before, after);
  const statsOf = (path: string) =>
    before.has(path) ? statSync(join(dir, path), { throwIfNoEntry: false }) : undefined;
  const readOnly = changed.find((path) => ((statsOf(path)?.mode ?? 0o200) & 0o200) === 0);
  if (readOnly)
    throw new CoachError(
      "input",
      `${join(dir, readOnly)} is read-only, so nothing was written. Make it writable first.`,
    );

  const drafts: string[] = [];
  const commits: (() => void)[] = [];
  try {
    for (const path of changed) {
      const file = after.get(path);
      if (!file) continue;
      const stats = statsOf(path);
      const target = stats ? realpathSync(join(dir, path)) : join(dir, path);
      const kept = stats ? stats.mode & 0o777 : 0o644 & (file.isPrivate ? 0o700 : 0o777);
      const mode = file.executable ? kept | ((kept & 0o444) >> 2) : kept;
      const draft = `${target}.skills-coach-draft`;
      mkdirSync(dirname(target), { recursive: true });
      drafts.push(draft);
      rmSync(draft, { force: true });
      writeFileSync(draft, file.content, { mode: 0o600, flag: "wx" });
      chmodSync(draft, mode);
      if (!stats || (stats.nlink === 1 && takeOwner(draft, stats)))
        commits.push(() => renameSync(draft, target));
      else
        commits.push(() => {
          rmSync(draft);
          writeFileSync(target, file.content);
          if (mode !== kept) chmodSync(target, mode);
        });
    }
    // Removals go first: on some disks skill.md and SKILL.md are one file.
    for (const path of changed.filter((path) => !after.has(path))) rmSync(join(dir, path));
    for (const commit of commits) commit();
  } finally {
    for (const draft of drafts) rmSync(draft, { force: true });
  }
  return changed;
}
