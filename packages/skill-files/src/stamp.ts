import { createHash } from "node:crypto";
import { lstatSync } from "node:fs";
import { sep } from "node:path";
import { limits } from "./limits.js";
import { isEnvFile, isGenerated } from "./read-skill.js";
import type { Listings } from "./read-tree.js";

/** Some file systems keep times in steps of two seconds, so a second change that soon might leave no trace. */
const settlingMs = 2000;

/**
 * A short text that changes whenever anything in a folder does, made without reading a file. It rests on each file's
 * change time, which no program can set back. Undefined where more than the folder's own files would matter: for a
 * link, and for a `.env` file or a folder over the limits, about which git is asked.
 */
export function stampOf(dir: string, listings: Listings): string | undefined {
  const settled = Date.now() - settlingMs;
  const facts: string[] = [];
  let bytes = 0;

  function note(folder: string): boolean {
    const listing = listings.get(folder);
    if (!listing) return false;
    return listing.every((item) => {
      const path = folder + sep + item.name;
      facts.push(path);
      if (isGenerated(item.name)) return true;
      if (item.isDirectory()) return note(path);
      if (!item.isFile() || isEnvFile(item.name)) return false;
      const stats = lstatSync(path, { throwIfNoEntry: false });
      if (!stats) return false;
      bytes += stats.size;
      facts.push(`${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`);
      return stats.ctimeMs < settled && facts.length < limits.files && bytes < limits.megabytes * 2 ** 20;
    });
  }

  try {
    return note(dir) ? createHash("sha1").update(facts.join("\0")).digest("base64") : undefined;
  } catch {
    // The check itself will say what can't be read.
    return undefined;
  }
}
