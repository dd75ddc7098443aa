import { posix } from "node:path";
import { count, type Skill } from "@skills-coach/core";
import { inNestedSkill, levelOf, markdownFiles, textOf } from "@skills-coach/skill-files";
import { ownScripts } from "../own-scripts.js";
import type { Observation, ReviewInput } from "../rule.js";

const stemOf = (path: string) => posix.basename(path).replace(/\.\w+$/, "");

/** Nothing but headings, comments and statements that do nothing. */
function isHollow(skill: Skill, path: string): boolean {
  if ((skill.files.get(path)?.content.length ?? 0) > 2000) return false;
  const lines = textOf(skill.files, path).split("\n");
  return lines.every((line) => /^(#.*|\/\/.*|pass|\.\.\.|true|:|exit 0|TODO.*|""".*"""|)$/.test(line.trim()));
}

/** The scripts that do something. A skill with none needs no tests. */
function workingScripts(input: ReviewInput): string[] {
  return ownScripts(input)
    .map(({ path }) => path)
    .filter((path) => !isHollow(input.skill, path));
}

/** `assert True` and `expect(1)` hold whatever the scripts do. */
const assertion =
  /(?:\bassert\.?\w{0,30}\(|(?<!import )\bassert )\s{0,20}(?!(?:True|true|\d+|"[^"\n]*"|'[^'\n]*')\s*(?:$|\)|,\s*(?:True|true|\d+|"[^"\n]*"|'[^'\n]*')\s*(?:$|[,)])|[=!]=+ ?\d))\S|\bexpect\((?!true\)|\d+\))|\braises\(|\b(?:exit 1|fail|diff|cmp|grep -\w*q)\b|\[\[? .{1,200} (?:==?|-eq) /m;

function isTested(input: ReviewInput, scripts: string[]): boolean {
  const { skill, capabilities } = input;
  const names = scripts.map(stemOf).filter((name) => name !== "__init__");
  return capabilities.scripts.some(({ role, path }) => {
    const text = role === "test" ? textOf(skill.files, path) : "";
    return assertion.test(text) && names.some((name) => text.includes(name));
  });
}

function unusedFiles(skill: Skill, candidates: string[], scripts: string[]): string[] {
  const documents = [...markdownFiles(skill)].map(([path, { text }]) => ({ path, text }));
  const code = scripts.map((path) => ({ path, text: textOf(skill.files, path) }));
  // Prose has to spell the name out, or the word "examples" would do for examples.md. Code imports by the stem.
  const isNamed = (path: string) => {
    const holds = (name: string) => (other: { path: string; text: string }) =>
      other.path !== path && other.text.includes(name);
    const asModule = path.replace(/\.py$/, "").replaceAll("/", ".");
    return (
      documents.some(holds(posix.basename(path))) ||
      documents.some(holds(asModule)) ||
      code.some(holds(stemOf(path)))
    );
  };
  // Naming a folder, as in `references/<topic>.md`, leads to all that is in it.
  const isFolderNamed = (path: string) => {
    const folder = `${posix.basename(posix.dirname(path))}/`;
    return documents.some(({ text }) =>
      text
        .split(folder)
        .slice(1)
        .some((after) => !/^[\w.]/.test(after)),
    );
  };
  return candidates.filter((path) => !isNamed(path) && !isFolderNamed(path));
}

/** Looking for each file in each other one takes time by the square, and past this the advice would be noise. */
const mostCompared = 300;

/** Advice on the files beside SKILL.md. */
export function artifacts(input: ReviewInput): Observation[] {
  const { skill } = input;
  const isNested = inNestedSkill(skill);
  const scripts = workingScripts(input);
  const resources = [...skill.files.keys()].filter(
    (path) =>
      /^(scripts?|references?)\/(.*\/)?[^._][^/]*\.(md|py|sh|[cm]?[jt]s)$/i.test(path) &&
      levelOf(path) !== "test" &&
      !/readme/i.test(path) &&
      !isNested(path),
  );
  const hollow = resources.filter((path) => isHollow(skill, path));
  const found = hollow.map((file): Observation => {
    return {
      rule: "empty-file",
      message: `${file} has nothing in it to read or run.`,
      fix: "Fill it or remove it.",
      file,
      line: 1,
    };
  });
  const compared = resources.length <= mostCompared ? resources.filter((path) => !hollow.includes(path)) : [];
  for (const file of compared.length > 0 ? unusedFiles(skill, compared, scripts) : []) {
    const fix = `Say in ${skill.entry} when to use it, or remove it.`;
    found.push({
      rule: "unused-file",
      message: `Nothing mentions ${file}, so an agent won't use it.`,
      fix,
      file,
      line: 1,
    });
  }
  if (scripts[0] && !isTested(input, scripts)) {
    const message = `No test calls the skill's ${count(scripts.length, "script")} and asserts something of the result.`;
    found.push({
      rule: "untested-scripts",
      message,
      fix: "Add tests under tests/.",
      file: scripts[0],
      line: 1,
    });
  }
  return found;
}
