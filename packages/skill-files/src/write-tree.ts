import {
  chmodSync,
  existsSync,
  mkdirSync,
  realpathSync,
  renameSync,
  rmSync,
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
    writeFileSync(join(dir, path), file.content, { mode: file.executable ? 0o755 : 0o644 });
  }
}

/**
 * Turns an author's folder from `before` into `after`, touching only what differs.
 * All new content is on disk before the first file is replaced, so a full disk loses nothing.
 */
export function writeChanges(dir: string, before: FileTree, after: FileTree): string[] {
  const changed = changedPaths(before, after);
  const staged = new Map<string, string>();
  try {
    for (const path of changed) {
      const file = after.get(path);
      if (!file) continue;
      const kept = before.has(path) && existsSync(join(dir, path));
      const target = kept ? realpathSync(join(dir, path)) : join(dir, path);
      const mode = kept ? statSync(target).mode & 0o777 : 0o644;
      const draft = `${target}.${process.pid}.tmp`;
      mkdirSync(dirname(target), { recursive: true });
      staged.set(draft, target);
      writeFileSync(draft, file.content);
      chmodSync(draft, file.executable ? mode | ((mode & 0o444) >> 2) : mode);
    }
    // Removals go first: on some disks skill.md and SKILL.md are one file.
    for (const path of changed.filter((path) => !after.has(path))) rmSync(join(dir, path));
    for (const [draft, target] of staged) renameSync(draft, target);
  } finally {
    for (const draft of staged.keys()) rmSync(draft, { force: true });
  }
  return changed;
}
