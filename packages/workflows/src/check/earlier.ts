import { existsSync, mkdirSync, realpathSync } from "node:fs";
import { join, normalize, relative, sep } from "node:path";
import { type CheckedSkill, isCoachError } from "@skills-coach/core";
import { makeScratch, removeScratch } from "@skills-coach/skill-files";
import { checkOut } from "../baseline.js";
import { changedSince } from "../batch/changed.js";
import { withoutKnown } from "./known.js";

/** Checks the skills under some paths. Those that hold none of the `changed` files are only compared with the rest. */
type Check = (paths: readonly string[], changed: readonly string[]) => Promise<CheckedSkill[]>;

/** The findings of today, and those of them that the point where the branch left `ref` did not have. */
export async function findingsSince(ref: string, paths: readonly string[], check: Check) {
  const { root, base, files: changed } = await changedSince(".", ref);
  const all = await check(paths, changed);
  const scratch = makeScratch();
  try {
    // The whole repository, since a skill's paths may lead to any of its files.
    const copy = await checkOut(root, base, scratch);
    mkdirSync(join(copy, ".git"), { recursive: true });
    const earlierOf = (path: string) => join(copy, relative(root, realpathSync(path)));
    const places = paths
      .map((path) => ({ now: normalize(path), earlier: earlierOf(path) }))
      .filter(({ earlier }) => existsSync(earlier));
    const before = await check(
      places.map(({ earlier }) => earlier),
      changed.map((file) => join(copy, relative(root, file))),
    ).catch((error) => {
      // It had no skill there.
      if (isCoachError(error, "input")) return [];
      throw error;
    });
    const asToday = (text: string) =>
      places.reduce(
        (rest, { now, earlier }) =>
          rest.replaceAll(earlier + sep, join(now, "x").slice(0, -1)).replaceAll(earlier, now),
        text,
      );
    const known = before.flatMap((skill) =>
      skill.findings.map(({ file, rule, message }) => ({
        file: join(asToday(skill.path), file),
        rule,
        message: asToday(message),
      })),
    );
    return { all, fresh: withoutKnown(all, known, (skill, { file }) => join(skill.path, file)) };
  } finally {
    await removeScratch(scratch);
  }
}
