import { createHash } from "node:crypto";
import { lstatSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { entriesOf, findToolchains, packageFoldersOf } from "./toolchains.js";

/**
 * Changes when a program on the PATH or one of their packages is installed, removed or upgraded, and when any file
 * under `packages` does. It looks at sizes and times, and reads nothing.
 */
export function fingerprintTools(host: NodeJS.ProcessEnv, packages: readonly string[]): string {
  const hash = createHash("sha256");
  function add(folder: string, levels: number): void {
    for (const path of entriesOf(folder).filter((entry) => !entry.endsWith("/__pycache__"))) {
      const stats = lstatSync(path, { throwIfNoEntry: false });
      hash.update(stats?.isDirectory() ? `${path}\0` : `${path} ${stats?.size} ${stats?.mtimeMs}\0`);
      if (stats?.isDirectory() && levels > 1) add(path, levels - 1);
    }
  }

  const { PATH = "", PYTHONUSERBASE = "", PYENV_ROOT, PYENV_VERSION = "" } = findToolchains(host).env;
  const bins = PATH.split(delimiter);
  const pythons = PYENV_ROOT ? entriesOf(join(PYENV_ROOT, "versions")) : [];
  for (const bin of bins) add(bin, 1);
  // A Python package has its version in a folder's name, and a Node package in a file within.
  for (const folder of [...bins.map((bin) => dirname(bin)), PYTHONUSERBASE, ...pythons].flatMap(
    packageFoldersOf,
  ))
    add(folder, folder.endsWith("node_modules") ? 2 : 1);
  for (const folder of packages) add(folder, Number.POSITIVE_INFINITY);
  return hash.update(PYENV_VERSION).digest("hex");
}
