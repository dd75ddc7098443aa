import { posix } from "node:path";
import { escapeRegExp, type FileTree } from "@skills-coach/core";
import { isUtf8Text, levelOf, textOf } from "@skills-coach/skill-files";
import type { Miss } from "../evidence.js";
import type { Search } from "../search.js";

/** Whether a script names a file in full, or imports it. A word that happens to be the file's stem is not enough. */
function refersTo(source: string, path: string): boolean {
  const { base, name } = posix.parse(path);
  const imported = new RegExp(`\\b(import|from|require|source)\\b[^\\n]{0,200}\\b${escapeRegExp(name)}\\b`);
  return source.includes(base) || (levelOf(path) === "code" && imported.test(source));
}

/** The scripts that the failing rollouts ran, with the modules and config files that those use. */
export function filesAtFault({ skill, settings: { code }, deps }: Search, misses: readonly Miss[]): FileTree {
  if (!code || !deps.findDamage) return new Map();
  const inputs = misses
    .flatMap(({ observation }) => observation.rollout.transcript)
    .flatMap((step) => (step.type === "tool" ? step.input : []))
    .join("\n");
  const candidates = [...skill.files].filter(
    ([path, { content }]) => levelOf(path) !== "markdown" && levelOf(path) !== "test" && isUtf8Text(content),
  );
  const used = candidates.filter(([path]) => inputs.includes(posix.basename(path))).map(([path]) => path);
  const sources = used.map((path) => textOf(skill.files, path)).join("\n");
  const involved = candidates.filter(([path]) => used.includes(path) || refersTo(sources, path));
  return new Map(involved.filter(([path]) => (levelOf(path) === "config" ? code.config : code.scripts)));
}
