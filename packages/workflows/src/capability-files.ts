import type { Capabilities } from "@skills-coach/core";

/** The shape of code_capabilities.json. Offsets into files are left out: they serve edits alone. */
export function capabilitiesJson({ scripts, commands }: Capabilities) {
  return {
    version: 1,
    scripts,
    commands: commands.map(({ id, file, line, text, script, runnable, problems }) => ({
      ...{ id, file, line, text, script, runnable },
      problems: problems.map((problem) => ({
        kind: problem.kind,
        ...("word" in problem ? { word: problem.word.text, suggestion: problem.suggestion } : {}),
        ...("parameter" in problem ? { parameter: problem.parameter.name } : {}),
      })),
    })),
  };
}
