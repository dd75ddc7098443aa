import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { unique } from "@skills-coach/core";

/** All that is asked of the disk outside a skill, so that a cache can note the answers and ask again. */
export interface Disk {
  exists(path: string): boolean;
  /** The names in a folder that are neither hidden nor plain files. */
  foldersIn(path: string): readonly string[];
}

export const realDisk: Disk = {
  exists: existsSync,
  foldersIn(path) {
    try {
      return readdirSync(path, { withFileTypes: true }).flatMap((item) =>
        item.isFile() || item.name.startsWith(".") ? [] : item.name,
      );
    } catch {
      // A folder above may be one that can be passed through and not listed.
      return [];
    }
  },
};

/** What lies around a skill, up to the root of its repository. */
export interface Surroundings {
  /** Whether a path exists in a folder above the skill, such as the root of its plugin. */
  existsAbove(path: string): boolean;
  /** Whether a path that climbs out of the skill's folder leads to something. */
  existsOutside(path: string): boolean;
  /** The other folders beside the skill and beside its parent: each name, and the way there. */
  neighbours(): readonly (readonly [name: string, path: string])[];
}

const mostLevels = 5;

function foldersAbove(skillDir: string, disk: Disk): string[] {
  const folders: string[] = [];
  const isRoot = (folder: string) => disk.exists(join(folder, ".git"));
  for (let folder = skillDir; folders.length < mostLevels && !isRoot(folder); folder = dirname(folder))
    folders.push(dirname(folder));
  return unique(folders);
}

export function surroundingsOf(skillDir: string, disk = realDisk): Surroundings {
  let folders: string[] | undefined;
  let neighbours: [string, string][] | undefined;
  const above = () => (folders ??= foldersAbove(skillDir, disk));
  // Most paths fail at their first part, and that answer serves for many.
  const holds = (folder: string, path: string) =>
    disk.exists(join(folder, path.split("/")[0] ?? "")) && disk.exists(join(folder, path));
  return {
    existsAbove: (path) => above().some((folder) => holds(folder, path)),
    existsOutside: (path) => disk.exists(join(skillDir, path)),
    neighbours() {
      neighbours ??= above()
        .slice(0, 2)
        .flatMap((folder, level) =>
          disk.foldersIn(folder).map((name): [string, string] => [name, `${"../".repeat(level + 1)}${name}`]),
        );
      return neighbours;
    },
  };
}
