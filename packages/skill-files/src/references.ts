import { posix } from "node:path";
import type { Skill } from "@skills-coach/core";
import { remembered } from "./remembered.js";

export interface Reference {
  /** What stands for the skill's folder, such as `{baseDir}/` or `skills/pdf/`. May be empty. */
  prefix: string;
  /** The rest, as written. */
  rest: string;
  /** The file or folder in the skill that it names, if there is one. */
  path: string | null;
}

const rootVariable =
  /^(?:\$\{?|\{\{?|<)(?:base_?dir|(?:claude_|this[-_])?skill[-_ ]?(?:dir(?:ectory)?|root|path|folder|home))(?:\}\}?|>)?\//i;

/** What may stand before the skill's own name. A folder such as `.acme-skills` holds the user's settings. */
const parentFolder = /^(?:|\.\/|\$[^/]+\/)$|(?:(?<!\.\w+-)skills?|path\/to)\/$/;

const foldersOf = remembered(({ files, evals }: Skill) => {
  const folders = new Set<string>();
  for (const path of [...files.keys(), ...evals.keys()]) {
    for (let end = path.indexOf("/"); end !== -1; end = path.indexOf("/", end + 1))
      folders.add(path.slice(0, end));
  }
  return folders;
});

/** Whether a file or folder is in the skill, read or not. */
export function exists(skill: Skill, path: string): boolean {
  if (skill.files.has(path) || skill.evals.has(path) || foldersOf(skill).has(path)) return true;
  return skill.skipped.some((item) => `${path}/`.startsWith(`${item.path}/`));
}

/** Tells the paths that belong to another skill inside this one. */
export function inNestedSkill(skill: Skill): (path: string) => boolean {
  const roots = [...skill.files.keys()]
    .filter((path) => /\/skill\.md$/i.test(path))
    .map((path) => path.slice(0, -"skill.md".length));
  return (path) => roots.some((root) => path.startsWith(root));
}

function rootOf({ folder, name }: Skill, written: string): string | undefined {
  const variable = rootVariable.exec(written)?.[0];
  if (variable) return variable;
  const lower = written.toLowerCase();
  for (const own of [`${folder.toLowerCase()}/`, `${name.toLowerCase()}/`]) {
    for (let at = lower.indexOf(own); at !== -1; at = lower.indexOf(own, at + 1)) {
      if (parentFolder.test(lower.slice(0, at))) return written.slice(0, at + own.length);
    }
  }
}

/** No file system takes a longer path. */
const longestPath = 4096;

/** Reads a path in one of the skill's Markdown files, in any of the ways that authors name their folder. */
export function resolveReference(skill: Skill, from: string, written: string): Reference {
  if (written.length > longestPath) return { prefix: "", rest: written, path: null };
  const find = (base: string, rest: string) => {
    if (base === "." && skill.files.has(rest)) return rest;
    const path = posix.join(base, rest).replace(/\/$/, "");
    return exists(skill, path) ? path : null;
  };
  const folder = posix.dirname(from);
  const direct = written.startsWith("/")
    ? null
    : (find(folder, written) ?? (folder === "." ? null : find(".", written)));
  const prefix = direct ? undefined : rootOf(skill, written);
  if (!prefix) {
    const dot = written.startsWith("./") ? "./" : "";
    return { prefix: dot, rest: written.slice(dot.length), path: direct };
  }
  const rest = written.slice(prefix.length);
  return { prefix, rest, path: find(".", rest) };
}
