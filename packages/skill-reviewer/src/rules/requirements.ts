import type { Observation, ReviewInput } from "../rule.js";

export function badRequirements({ capabilities }: ReviewInput): Observation[] {
  return (capabilities.misnamedRequirements ?? []).map(({ file, line, name, package: right }) => ({
    rule: "bad-requirement",
    message: right
      ? `${name} is the name of a module, and its package is ${right}.`
      : `${name} is part of Python, and no package to install.`,
    fix: right ? `Change it to ${right}.` : "Remove the line.",
    file,
    line,
  }));
}
