import type { MisnamedRequirement, Script, Skill } from "@skills-coach/core";
import { decode } from "@skills-coach/skill-files";
import { isStandardLibrary } from "./standard-library.js";

/** These names do install what the module needs: as a backport, or by depending on the real package. */
const installable = new Set(
  "argparse asyncio bs4 configparser contextvars dataclasses dotenv ipaddress pathlib statistics typing uuid".split(
    " ",
  ),
);

/** The lines of requirements files that give the name to import, where pip wants the name to install. */
export function misnamedRequirements(skill: Skill, scripts: readonly Script[]): MisnamedRequirement[] {
  const imported = scripts
    .flatMap(({ dependencies }) => dependencies)
    .filter(({ ecosystem }) => ecosystem === "pypi");
  const files = [...skill.files].filter(([path]) => /(^|\/)requirements[^/]*\.txt$/.test(path));
  return files.flatMap(([file, { content }]) => {
    const names = decode(content)
      .split("\n")
      .map((line) => /^\s*([\w.-]+)\s*(?:$|[<>=!~;#[])/.exec(line)?.[1] ?? "");
    const listed = new Set(names.map((name) => name.toLowerCase()));
    return names.flatMap((name, index): MisnamedRequirement[] => {
      const lower = name.toLowerCase();
      if (installable.has(lower)) return [];
      const place = { file, line: index + 1, name };
      if (isStandardLibrary(name)) return [{ ...place, package: null }];
      const right = imported.find(({ module }) => module.toLowerCase() === lower)?.package;
      return right && !listed.has(right.toLowerCase()) ? [{ ...place, package: right }] : [];
    });
  });
}
