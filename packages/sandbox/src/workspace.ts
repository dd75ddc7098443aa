import { chmodSync, existsSync, lstatSync, mkdtempSync, readdirSync, realpathSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join, relative, resolve } from "node:path";
import { CoachError, type FileTree } from "@skills-coach/core";
import { changedPaths, isWithin, readTree, writeTree } from "@skills-coach/skill-files";

/** Serves commands as their home and temporary folder. It is no part of their output. */
export const privateFolder = ".home";

/** A command may have taken away the permissions that removing its folders needs. */
function unlock(folder: string): void {
  chmodSync(folder, 0o700);
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (entry.isDirectory()) unlock(join(folder, entry.name));
  }
}

/** Gives `work` a fresh folder that holds the files, and removes it afterwards unless told to keep it. */
export async function inWorkspace<T>(
  files: FileTree,
  work: (workspace: string) => Promise<T>,
  keep = false,
): Promise<T> {
  const workspace = realpathSync(mkdtempSync(join(tmpdir(), "skills-coach-")));
  try {
    writeTree(workspace, files);
    return await work(workspace);
  } finally {
    unlock(workspace);
    if (!keep) await rm(workspace, { recursive: true, force: true });
  }
}

/** Resolves a path that a model wrote, and refuses one that leaves the workspace by dots or by a link. */
export function resolveInside(workspace: string, path: string): string {
  const target = resolve(workspace, path);
  let existing = target;
  while (!lstatSync(existing, { throwIfNoEntry: false })) existing = dirname(existing);
  if (!existsSync(existing) || !isWithin(workspace, realpathSync(existing))) {
    throw new CoachError("input", `${path} is outside the working folder.`);
  }
  return join(realpathSync(existing), relative(existing, target));
}

/** What was created, changed and removed in a folder of the workspace since it held `before`. */
export function readOutputs(
  workspace: string,
  before: FileTree,
  folder = ".",
): { outputs: FileTree; deleted: string[] } {
  const ignored = [privateFolder, "node_modules", "__pycache__"];
  const root = join(workspace, folder);
  const intact = existsSync(root) && realpathSync(root) === root;
  const { files } = intact
    ? readTree(root, (name) => (ignored.includes(name) ? "not output" : undefined))
    : { files: new Map() };
  const changed = new Set(changedPaths(before, files));
  return {
    outputs: new Map([...files].filter(([path]) => changed.has(path))),
    deleted: [...changed].filter((path) => !files.has(path)),
  };
}
