import type { FileTree } from "@skills-coach/core";
import { type Zippable, zipSync } from "fflate/browser";

const unix = 3;

/**
 * A ZIP of the files under `folder/`. The same files give the same bytes on any machine: the order, times and modes
 * are fixed, and the compressor is not the one that comes with Node, whose output varies with the processor.
 */
export function zipTree(folder: string, tree: FileTree): Buffer {
  // ZIP times have no zone, and are written from the local fields.
  const mtime = new Date(1980, 0, 1, 12);
  const entries: Zippable = {};
  for (const [path, { content, executable }] of [...tree].sort(([a], [b]) => (a < b ? -1 : 1))) {
    const mode = executable ? 0o100755 : 0o100644;
    entries[`${folder}/${path}`] = [content, { mtime, os: unix, attrs: mode * 2 ** 16 }];
  }
  return Buffer.from(zipSync(entries));
}
