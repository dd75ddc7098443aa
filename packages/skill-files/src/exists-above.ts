import { existsSync } from "node:fs";
import { dirname, join } from "node:path";

/** Looks for a path in the folders above a skill, up to the root of its repository or plugin. */
export function existsAbove(skillDir: string): (path: string) => boolean {
  return (path) => {
    let folder = skillDir;
    for (let level = 0; level < 5 && !existsSync(join(folder, ".git")); level++) {
      folder = dirname(folder);
      if (existsSync(join(folder, path))) return true;
    }
    return false;
  };
}
