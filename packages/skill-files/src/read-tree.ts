import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { isAbsolute, join, relative, sep } from "node:path";
import {
  CoachError,
  type FileTree,
  isCoachError,
  isInnerPath,
  messageOf,
  type Skill,
  type TreeFile,
} from "@skills-coach/core";

const maxFiles = 10_000;
const maxMegabytes = 200;

export function isWithin(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return route !== ".." && !route.startsWith(`..${sep}`) && !isAbsolute(route);
}

/**
 * Reads a folder into memory. Links are followed only while they stay inside it.
 * `leaveOut` gives the reason to pass over a name.
 */
export function readTree(
  dir: string,
  leaveOut: (name: string) => string | undefined = () => undefined,
): { files: FileTree; skipped: Skill["skipped"] } {
  const root = realpathSync(dir);
  const files = new Map<string, TreeFile>();
  const skipped: { path: string; reason: string }[] = [];
  let entries = 0;
  let bytes = 0;

  /** Returns the reason when the entry is passed over. */
  function read(location: string, path: string, parents: string[]): string | undefined {
    if (!isWithin(root, location)) return "a link that leads out of the folder";
    if (parents.includes(location)) return "a link that loops";
    const stats = statSync(location);
    if (stats.isDirectory()) return void walk(location, `${path}/`, parents);
    if (!stats.isFile()) return "not a regular file";
    bytes += stats.size;
    if (bytes <= maxMegabytes * 2 ** 20) {
      files.set(path, { content: readFileSync(location), executable: (stats.mode & 0o100) !== 0 });
    }
  }

  function walk(folder: string, prefix: string, parents: string[]): void {
    const listing = readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
    for (const entry of listing) {
      const path = prefix + entry.name;
      let reason = isInnerPath(path) ? leaveOut(entry.name) : "a name that is not portable";
      try {
        const location = join(folder, entry.name);
        reason ??= read(entry.isSymbolicLink() ? realpathSync(location) : location, path, [
          ...parents,
          folder,
        ]);
      } catch (error) {
        if (isCoachError(error)) throw error;
        reason = `unreadable (${messageOf(error).split(",")[0]})`;
      }
      if (reason) skipped.push({ path, reason });
      if (++entries > maxFiles || bytes > maxMegabytes * 2 ** 20) {
        throw new CoachError("input", `${dir} holds more than ${maxFiles} files or ${maxMegabytes} MB.`);
      }
    }
  }

  walk(root, "", []);
  return { files, skipped };
}
