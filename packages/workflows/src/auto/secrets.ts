import { homedir } from "node:os";
import { clip, escapeRegExp, type FileTree, oneLine } from "@skills-coach/core";
import { redact, redactPersonal } from "@skills-coach/redactor";
import { changedPaths, textOf } from "@skills-coach/skill-files";
import { knownSecrets } from "../secrets.js";
import type { AutoOptions } from "./options.js";

/** Makes text fit to leave the machine: no secret, and no path that names the user. */
export function scrubber(options: AutoOptions): (text: string) => string {
  const known = knownSecrets(options);
  const home = (options.env ?? process.env).HOME ?? homedir();
  const inHome = new RegExp(`(?<![\\w.-])${escapeRegExp(home)}(?=/)`, "g");
  return (text) => redact(text, { known }).replace(inHome, "~");
}

/** The same on one line, without personal data, and cut short only once nothing is left to hide. */
export function sampler(options: AutoOptions): (text: string, limit: number) => string {
  const scrub = scrubber(options);
  return (text, limit) => clip(oneLine(redactPersonal(scrub(text))), limit);
}

/** Plain data as a pull request may show it, with paths from the root of the repository. */
export function forPublic<T>(value: T, worktree: string, options: AutoOptions): T {
  const scrub = scrubber(options);
  function copy(item: unknown): unknown {
    if (typeof item === "string") return scrub(item.replaceAll(`${worktree}/`, ""));
    if (Array.isArray(item)) return item.map(copy);
    if (!item || Object.getPrototypeOf(item) !== Object.prototype) return item;
    return Object.fromEntries(Object.entries(item).map(([key, child]) => [key, copy(child)]));
  }
  return copy(value) as T;
}

/** An example key that the author committed is the author's affair, so only a gain in secrets counts. */
export function findNewSecret(before: FileTree, after: FileTree, options: AutoOptions): string | undefined {
  const known = knownSecrets(options);
  const marks = (tree: FileTree, path: string) =>
    redact(textOf(tree, path), { known }).split("[REDACTED:").length;
  const path = changedPaths(before, after).find((changed) => marks(after, changed) > marks(before, changed));
  return path && `${path} would hold what looks like a secret.`;
}
