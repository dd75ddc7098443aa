import { lineAt } from "@skills-coach/core";
import { exists, markdownFiles, resolveReference, textOf } from "@skills-coach/skill-files";
import { ownerOf } from "../path-owner.js";
import { mostPerFile, type Observation, type ReviewInput } from "../rule.js";

/** By itself, and not as a step of a Dockerfile or a CI job, which would be the user's. */
const requirementsFile =
  /(?:^[ \t]{0,12}(?:\$ )?|`|&& )(?:python3? -m |uv )?pip3? install (?:-\S+ ){0,3}?(?:-r|--requirement) ["']?([^\s"'`]{1,200}\.txt)/gm;
const ownImport = /^[ \t]{0,12}(?:from|import) (scripts(?:\.\w+)+)/gm;

/** The files that a sample installs from or imports, and that the skill lacks. */
export function filesOfSamples(input: ReviewInput): Observation[] {
  const { skill } = input;
  const paths = [...skill.files.keys()];
  if (!paths.some((path) => path.endsWith(".py"))) return [];
  return [...markdownFiles(skill)].flatMap(([file, { text }]) => {
    const absent = new Map<string, { at: number; use: string }>();
    for (const { 1: written = "", index: at } of text.includes(".txt")
      ? text.matchAll(requirementsFile)
      : []) {
      const { rest, path } = resolveReference(skill, file, written);
      // The command may well be run from the folder that holds the file.
      const isInner = paths.some((other) => other.endsWith(`/${rest}`));
      if (!path && !isInner && !/^[~/.]/.test(rest) && !absent.has(rest))
        absent.set(rest, { at, use: "installs from" });
    }
    for (const { 1: module = "", index: at } of text.includes(" scripts.") ? text.matchAll(ownImport) : []) {
      const path = module.replaceAll(".", "/");
      if (!exists(skill, path) && !exists(skill, `${path}.py`) && !absent.has(`${path}.py`))
        absent.set(`${path}.py`, { at, use: "imports" });
    }
    return [...absent].flatMap(([path, { at, use }]): Observation[] => {
      if (ownerOf(input, { file, at, path, form: "command", isAnchored: false }) !== "skill") return [];
      return [
        {
          rule: "missing-file",
          severity: "warning",
          message: `A sample ${use} ${path}, and the skill has no such file.`,
          fix: "Add the file, or correct or remove the sample.",
          file,
          line: lineAt(text, at),
        },
      ];
    });
  });
}

const importedNames = /^[ \t]{0,12}from ([\w.]{1,200}) import (\([^)]{1,1000}\)|[\w, ]{1,500})/gm;

/** The names that a sample imports from a module of the skill, and that stand nowhere in it. */
export function namesOfSamples({ skill }: ReviewInput): Observation[] {
  return [...markdownFiles(skill)].flatMap(([file, { text }]) =>
    [...(text.includes("from scripts.") ? text.matchAll(importedNames) : [])]
      .slice(0, mostPerFile)
      .flatMap(({ 1: module = "", 2: list = "", index }): Observation[] => {
        const path = `${module.replaceAll(".", "/")}.py`;
        const code = textOf(skill.files, path);
        if (!skill.files.has(path) || /import \*|__getattr__/.test(code)) return [];
        const names = list.replace(/#.*| as \w+/g, "").match(/\w+/g) ?? [];
        const lacking = names.filter((name) => !new RegExp(`\\b${name}\\b`).test(code));
        if (lacking.length === 0) return [];
        const message = `A sample imports ${lacking.join(", ")}, which ${path} does not have.`;
        return [
          {
            rule: "unknown-import",
            message,
            fix: "Correct the sample, or add it to the script.",
            file,
            line: lineAt(text, index),
          },
        ];
      }),
  );
}
