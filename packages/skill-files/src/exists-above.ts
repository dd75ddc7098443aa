import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { unique } from "@skills-coach/core";

function foldersAbove(skillDir: string): string[] {
  const folders: string[] = [];
  const isRoot = (folder: string) => existsSync(join(folder, ".git"));
  for (let folder = skillDir; folders.length < 5 && !isRoot(folder); folder = dirname(folder))
    folders.push(dirname(folder));
  return unique(folders);
}

/** Looks for a path in the folders above a skill, up to the root of its repository or plugin. */
export function existsAbove(skillDir: string): (path: string) => boolean {
  let folders: string[] | undefined;
  return (path) => {
    folders ??= foldersAbove(skillDir);
    return folders.some((folder) => existsSync(join(folder, path)));
  };
}
