import { join } from "node:path";
import { CoachError, type ImproveRun, isCoachError } from "@skills-coach/core";
import { hashSkill, isWithin, readSkill } from "@skills-coach/skill-files";
import { closest } from "fastest-levenshtein";
import picomatch from "picomatch";
import type { ImprovementState } from "../files/state.js";
import { branchPrefixes } from "../git/delivery.js";
import type { Workplace } from "../loop.js";
import type { RepoSkill } from "../skills.js";

export function withoutExcluded(skills: readonly RepoSkill[], { options, notice }: Workplace): RepoSkill[] {
  const excluded = options.config.auto.exclude.flatMap((pattern) => {
    const matches = picomatch(pattern.replace(/\/$/, ""), { dot: true, nocase: true });
    const found = skills.filter(({ path, folder }) => matches(path) || matches(folder));
    if (found.length === 0) notice(`${pattern} is to be excluded, but matches no skill.`);
    return found;
  });
  return skills.filter((skill) => !excluded.includes(skill));
}

export function namedSkill(skills: readonly RepoSkill[], name: string): RepoSkill {
  const wanted = name.replace(/^\.\/|\/$/g, "");
  const found = skills.find(({ path }) => path === wanted) ?? skills.find(({ folder }) => folder === wanted);
  if (found) return found;
  const nearest = closest(
    wanted,
    skills.map(({ folder }) => folder),
  );
  throw new CoachError("input", `The default branch has no skill ${name}. Did you mean ${nearest}?`);
}

/** Every skill once, starting with the one whose turn it is. */
export function inTurnOrder(skills: readonly RepoSkill[], state: ImprovementState): RepoSkill[] {
  const { last_skill: last, last_skill_index: index, unfinished } = state;
  const isNext = ({ path }: RepoSkill) => path === unfinished || path > (last ?? "");
  const start =
    last === undefined ? Math.max(0, index + 1) % skills.length : Math.max(0, skills.findIndex(isNext));
  return [...skills.slice(start), ...skills.slice(0, start)];
}

function hashAt(dir: string): string | undefined {
  try {
    return hashSkill(readSkill(dir));
  } catch (error) {
    if (!isCoachError(error, "input")) throw error;
  }
}

/** A skill that waits for the maintainer, or whose last change the maintainer declined, gets no turn. */
export function reasonToPass(
  { path, word }: RepoSkill,
  { dir, open, github, remote }: Workplace,
  proposed: ImprovementState["proposed"],
): ImproveRun["passedOver"][number]["reason"] | undefined {
  const ownBranch = new RegExp(`^${branchPrefixes.improve}[\\d-]{10}-${word}$`);
  const waiting = open.find(
    ({ headRefName, files }) =>
      ownBranch.test(headRefName) || files?.some((file) => isWithin(path, file.path)),
  );
  if (waiting) return `it has an open pull request, ${waiting.url}`;
  const branch = github ? undefined : [...remote.branches.keys()].find((name) => ownBranch.test(name));
  if (branch) return `its branch ${branch} is still on the remote`;
  const earlier = proposed[path];
  if (earlier && earlier.hash === hashAt(join(dir, path)))
    return `it has not changed since ${earlier.where} was proposed`;
}
