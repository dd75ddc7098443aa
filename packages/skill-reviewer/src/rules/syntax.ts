import { textOf } from "@skills-coach/skill-files";
import { ownScripts } from "../own-scripts.js";
import type { Observation, ReviewInput } from "../rule.js";

/** The grammars of shell and TypeScript refuse some valid code, so nothing is claimed of those. */
export function syntaxErrors(input: ReviewInput): Observation[] {
  return ownScripts(input).flatMap(({ path, language, syntaxErrorLine: line }): Observation[] => {
    if (language !== "python" || line === null) return [];
    // A template has slots, which something fills before it is run.
    const text = textOf(input.skill.files, path).split("\n")[line - 1] ?? "";
    if (/template/i.test(path) || /\{\{ ?\w+ ?\}\}|\{%|[ (=]<[A-Za-z][\w -]*>/.test(text)) return [];
    const message = `${path} does not parse as Python, so it can't be run or imported.`;
    return [
      { rule: "syntax-error", message, fix: "Correct the code at or above this line.", file: path, line },
    ];
  });
}
