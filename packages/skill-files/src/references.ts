import { posix } from "node:path";
import { escapeRegExp, type Skill } from "@skills-coach/core";

export interface Reference {
  /** What stands for the skill's folder, such as `{baseDir}/` or `skills/pdf/`. May be empty. */
  prefix: string;
  /** The rest, as written. */
  rest: string;
  /** The file or folder in the skill that it names, if there is one. */
  path: string | null;
}

const rootVariable = String.raw`(?:\$\{?|\{\{?|<)(?:base_?dir|(?:claude_|this[-_])?skill[-_ ]?(?:dir(?:ectory)?|root|path|folder|home))(?:\}\}?|>)?`;

const parentFolder = String.raw`\./|.*?skills?/|.*?path/to/|\$[^/]+/`;

/** Whether a file or folder is in the skill, read or not. */
export function exists(skill: Skill, path: string): boolean {
  if (skill.files.has(path) || skill.evals.has(path)) return true;
  if (skill.skipped.some((item) => `${path}/`.startsWith(`${item.path}/`))) return true;
  return [...skill.files.keys(), ...skill.evals.keys()].some((file) => file.startsWith(`${path}/`));
}

/** Tells the paths that belong to another skill inside this one. */
export function inNestedSkill(skill: Skill): (path: string) => boolean {
  const roots = [...skill.files.keys()].flatMap((path) => /^(.+\/)skill\.md$/i.exec(path)?.[1] ?? []);
  return (path) => roots.some((root) => path.startsWith(root));
}

/** Reads a path in one of the skill's Markdown files, in any of the ways that authors name their folder. */
export function resolveReference(skill: Skill, from: string, written: string): Reference {
  const find = (base: string, rest: string) => {
    const path = posix.join(base, rest).replace(/\/$/, "");
    return exists(skill, path) ? path : null;
  };
  const direct = written.startsWith("/") ? null : (find(posix.dirname(from), written) ?? find(".", written));
  const names = [skill.folder, skill.name].map(escapeRegExp).join("|");
  const root = new RegExp(`^(?:${rootVariable}|(?:${parentFolder})?(?:${names}))/`, "i");
  const prefix = direct ? undefined : root.exec(written)?.[0];
  if (!prefix) {
    const dot = written.startsWith("./") ? "./" : "";
    return { prefix: dot, rest: written.slice(dot.length), path: direct };
  }
  const rest = written.slice(prefix.length);
  return { prefix, rest, path: find(".", rest) };
}
