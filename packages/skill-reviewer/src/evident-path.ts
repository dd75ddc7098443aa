import { posix } from "node:path";
import { only, type Skill } from "@skills-coach/core";
import { evidentSpelling } from "@skills-coach/skill-files";

const kindredExtensions = [
  /\.(md|markdown|txt)$/i,
  /\.ya?ml$/i,
  /\.[cm]?js$/i,
  /\.(sh|bash)$/i,
  /\.html?$/i,
  /\.jpe?g$/i,
];

/** Names that many folders have, so that finding one elsewhere proves nothing. */
const commonName = /^(readme|skill|index|main|__init__|license|config|package|utils|requirements)\./i;

/** The one file of the skill that a wrong path evidently means. Both count from the skill's folder. */
export function evidentPath(skill: Skill, wrong: string): string | undefined {
  const files = [...skill.files.keys()];
  const name = posix.basename(wrong);
  const kin = kindredExtensions.find((extension) => extension.test(wrong));
  const otherExtension = files.filter(
    (file) => kin?.test(file) && file.replace(kin, "") === wrong.replace(kin, ""),
  );
  const moved = commonName.test(name) ? [] : files.filter((file) => posix.basename(file) === name);
  if (moved.length > 1) return undefined;
  const sameKind = files.filter(
    (file) => posix.extname(file).toLowerCase() === posix.extname(wrong).toLowerCase(),
  );
  return only(moved) ?? evidentSpelling(wrong, sameKind) ?? only(otherExtension);
}
