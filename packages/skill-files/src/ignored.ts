import { existsSync, readFileSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import ignore from "ignore";
import { decode } from "./encoding.js";
import { askGit } from "./git.js";

export function checkoutAround(folder: string): string | undefined {
  if (existsSync(join(folder, ".git"))) return folder;
  return folder === dirname(folder) ? undefined : checkoutAround(dirname(folder));
}

const prefixesOf = (path: string) => path.split("/").map((_, at, parts) => parts.slice(0, at + 1).join("/"));

/**
 * Gives the function that tells whether git ignores a path in this folder. Where the folder is in no repository, or
 * its `entry` is ignored too, its own .gitignore says what is private.
 */
export function ignoredIn(dir: string, entry = "SKILL.md"): (path: string, isFolder?: boolean) => boolean {
  const args = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"];
  const listed = checkoutAround(realpathSync(dir)) && askGit(dir, args);
  const paths = new Set(listed?.split("\0").map((path) => path.replace(/\/$/, "")));
  if (typeof listed === "string" && !paths.has(".") && !paths.has(entry))
    return (path) => prefixesOf(path).some((prefix) => paths.has(prefix));
  const file = join(dir, ".gitignore");
  const rules = ignore({ allowRelativePaths: true }).add(existsSync(file) ? decode(readFileSync(file)) : "");
  return (path, isFolder) => path !== entry && rules.ignores(isFolder ? `${path}/` : path);
}
