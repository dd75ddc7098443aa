import { type Dirent, existsSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { CoachError, type StageContext, unique } from "@skills-coach/core";
import { type FoundSkill, findSkills } from "@skills-coach/skill-files";
import { globMatcher, slashed } from "./policy.js";

/** The nearest skill around each path, within its repository. A path may be that of a file that was deleted. */
export function skillsHolding(paths: readonly string[]): string[] {
  function nearest(path: string): string[] {
    if (["SKILL.md", "skill.md"].some((name) => existsSync(join(path, name))))
      return [relative(".", path) || "."];
    return path === dirname(path) || existsSync(join(path, ".git")) ? [] : nearest(dirname(path));
  }
  return unique(paths.flatMap((path) => nearest(resolve(path))));
}

/** The skills under the paths, less those that a pattern names. Finding none is an error, since a wrong path must not pass. */
export async function skillsUnder(
  paths: readonly string[],
  ignore: readonly string[] = [],
  { onEvent, listings }: StageContext & { listings?: Map<string, Dirent[]> } = {},
): Promise<FoundSkill[]> {
  const found = findSkills(paths, {
    listings,
    onUnreadable: (path) =>
      onEvent?.({ type: "notice", message: `${path} can't be read, so it was not searched.` }),
  });
  if (found.length === 0 && paths.length > 0)
    throw new CoachError("input", `There is no SKILL.md under ${paths.join(", ")}.`);
  if (ignore.length === 0) return found;
  const isIgnored = await globMatcher(ignore);
  return found.filter(({ path }) => !isIgnored(slashed(relative(".", path))));
}
