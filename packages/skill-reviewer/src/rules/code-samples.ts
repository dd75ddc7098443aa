import { lineAt } from "@skills-coach/core";
import { exists, markdownFiles, resolveReference } from "@skills-coach/skill-files";
import { isMadeByText, isStandIn, mayBeElsewhere } from "../elsewhere.js";
import type { Observation, ReviewInput } from "../rule.js";

/** By itself, and not as a step of a Dockerfile or a CI job, which would be the user's. */
const requirementsFile =
  /(?:^[ \t]{0,12}(?:\$ )?|`|&& )(?:python3? -m |uv )?pip3? install (?:-\S+ ){0,3}?(?:-r|--requirement) ["']?([^\s"'`]{1,200}\.txt)/gm;
const ownImport = /^[ \t]{0,12}(?:from|import) (scripts(?:\.\w+)+)/gm;

/** The files that a sample installs from or imports, and that the skill lacks. */
export function filesOfSamples(input: ReviewInput): Observation[] {
  const { skill, existsAbove } = input;
  const paths = [...skill.files.keys()];
  if (!paths.some((path) => path.endsWith(".py"))) return [];
  return [...markdownFiles(skill)].flatMap(([file, { text }]) => {
    const absent = new Map<string, { at: number; use: string }>();
    for (const { 1: written = "", index: at } of text.matchAll(requirementsFile)) {
      const { rest, path } = resolveReference(skill, file, written);
      // The command may well be run from the folder that holds the file.
      const isInner = paths.some((other) => other.endsWith(`/${rest}`));
      if (!path && !isInner && !/^[~/.]/.test(rest) && !absent.has(rest))
        absent.set(rest, { at, use: "installs from" });
    }
    for (const { 1: module = "", index: at } of text.matchAll(ownImport)) {
      const path = module.replaceAll(".", "/");
      if (!exists(skill, path) && !exists(skill, `${path}.py`) && !absent.has(`${path}.py`))
        absent.set(`${path}.py`, { at, use: "imports" });
    }
    return [...absent].flatMap(([path, { at, use }]): Observation[] => {
      if (isStandIn(path) || existsAbove?.(path) || isMadeByText(skill, file, path)) return [];
      if (mayBeElsewhere(input, { file, at, path, isAnchored: false }, { isAtTop: !path.includes("/") }))
        return [];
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
