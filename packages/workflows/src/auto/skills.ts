import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { isCoachError } from "@skills-coach/core";
import { findSkills, isWithin, readSkill } from "@skills-coach/skill-files";
import { branchWord } from "./git/delivery.js";
import type { Workplace } from "./loop.js";

export interface RepoSkill {
  /** From the root of the repository. */
  path: string;
  folder: string;
  /** What stands for it in a branch's name. */
  word: string;
}

/** A skill below one of these is there to be tested or copied, and may be broken on purpose. */
const specimens = /(^|\/)(tests?|__tests__|fixtures?|__fixtures__|testdata|evals|templates?)\//i;

function scopeOf({ dir, options }: Workplace): string {
  return options.config.auto.skills_dir ?? (existsSync(join(dir, "skills")) ? "skills" : ".");
}

/** The skills on the default branch, in the order of their paths. */
export function listSkills(workplace: Workplace): RepoSkill[] {
  const scope = join(workplace.dir, scopeOf(workplace));
  const paths = (existsSync(scope) ? findSkills([scope]) : [])
    // A committed link may lead anywhere, even into the maintainer's own checkout.
    .filter(({ dir }) => isWithin(workplace.dir, dir) && !specimens.test(relative(scope, dir)))
    .map(({ dir }) => relative(workplace.dir, dir) || ".")
    .sort();
  const folderOf = (path: string) => basename(join(workplace.dir, path));
  const byWord = Map.groupBy(paths, (path) => branchWord(folderOf(path)).toLowerCase());
  return paths.map((path) => {
    const word = branchWord(folderOf(path));
    const isOwn = word !== "" && byWord.get(word.toLowerCase())?.length === 1;
    const mark = createHash("sha256").update(path).digest("hex").slice(0, 6);
    return { path, folder: folderOf(path), word: isOwn ? word : branchWord(`${word}-${mark}`) };
  });
}

/** Where a new skill goes: with most of the others. */
export function skillsFolder(workplace: Workplace, skills: readonly RepoSkill[]): string {
  const scope = scopeOf(workplace);
  if (scope !== ".") return scope;
  const byParent = Map.groupBy(
    skills.filter(({ path }) => path !== "."),
    ({ path }) => dirname(path),
  );
  return [...byParent].sort(([, a], [, b]) => b.length - a.length)[0]?.[0] ?? "skills";
}

export interface Topic {
  title: string;
  description: string;
}

export function topicsOf({ dir }: Workplace, skills: readonly RepoSkill[]): Topic[] {
  return skills.map(({ path, folder }) => {
    try {
      return { title: folder, description: readSkill(join(dir, path)).description };
    } catch (error) {
      if (!isCoachError(error, "input")) throw error;
      return { title: folder, description: "" };
    }
  });
}
