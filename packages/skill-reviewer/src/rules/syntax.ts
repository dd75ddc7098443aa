import { ownScripts } from "../own-scripts.js";
import type { Observation, ReviewInput } from "../rule.js";

/** The grammars of shell and TypeScript refuse some valid code, so nothing is claimed of those. */
export function syntaxErrors(input: ReviewInput): Observation[] {
  return ownScripts(input).flatMap(({ path, language, syntaxErrorLine: line }): Observation[] => {
    if (language !== "python" || line === null) return [];
    const message = `${path} does not parse as Python, so it can't be run or imported.`;
    return [
      { rule: "syntax-error", message, fix: "Correct the code at or above this line.", file: path, line },
    ];
  });
}
