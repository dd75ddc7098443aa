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

const stemOf = (path: string, extension: RegExp) => path.replace(extension, "");

/** The one file that a path misses only by letter case, a slip or a kindred ending. Both count from the skill's folder. */
export function nearMiss(skill: Skill, wrong: string): string | undefined {
  const files = [...skill.files.keys()];
  const sameKind = files.filter(
    (file) => posix.extname(file).toLowerCase() === posix.extname(wrong).toLowerCase(),
  );
  const kin = kindredExtensions.find((extension) => extension.test(wrong));
  const otherExtension = files.filter((file) => kin?.test(file) && stemOf(file, kin) === stemOf(wrong, kin));
  return evidentSpelling(wrong, sameKind) ?? only(otherExtension);
}

/** The one file of that name in another folder. The path may mean it, or as well a copy or an output. */
export function namesake(skill: Skill, wrong: string): string | undefined {
  const name = posix.basename(wrong);
  if (commonName.test(name)) return undefined;
  return only([...skill.files.keys()].filter((file) => posix.basename(file) === name));
}

/** A near miss that may be no slip: analyze.py and analyzer.py, or schema.md and schemas.md, can be two things. */
export function isOtherWord(written: string, meant: string): boolean {
  const [shorter = "", longer = ""] = [written, meant]
    .map((path) => posix.parse(path).name)
    .sort((a, b) => a.length - b.length);
  return longer === `${shorter}r` || longer === `${shorter}s`;
}
