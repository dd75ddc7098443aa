import { existsSync, lstatSync, realpathSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { CoachError, type FileTree } from "@skills-coach/core";
import {
  changedPaths,
  isWithin,
  makeScratch,
  readTree,
  removeScratch,
  unlock,
  writeTree,
} from "@skills-coach/skill-files";

/** Serves commands as their home and temporary folder. It is no part of their output. */
export const privateFolder = ".home";

/** Gives `work` a fresh folder that holds the files, and removes it afterwards unless told to keep it. */
export async function inWorkspace<T>(
  files: FileTree,
  work: (workspace: string) => Promise<T>,
  keep = false,
): Promise<T> {
  const workspace = makeScratch({ kept: keep });
  try {
    writeTree(workspace, files);
    return await work(workspace);
  } finally {
    if (keep) unlock(workspace);
    else await removeScratch(workspace);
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
