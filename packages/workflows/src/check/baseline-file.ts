import { existsSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { type CheckedSkill, type CheckFinding, CoachError, parseJsonInput } from "@skills-coach/core";
import { decode, isWithin, replaceFile } from "@skills-coach/skill-files";
import * as z from "zod";
import { withoutKnown } from "./known.js";
import { slashed } from "./policy.js";

const baselineSchema = z.object({
  version: z.literal(1),
  findings: z.array(z.object({ file: z.string(), rule: z.string(), message: z.string() })),
});

const read = (file: string) => parseJsonInput(baselineSchema, decode(readFileSync(file)), file).findings;

/** Paths count from the baseline's folder, so that it holds wherever the command is run. */
const placeIn = (file: string) => (skill: CheckedSkill, finding: CheckFinding) =>
  slashed(relative(dirname(file), join(skill.path, finding.file)));

export function withoutBaseline(skills: readonly CheckedSkill[], file: string): CheckedSkill[] {
  if (!existsSync(file))
    throw new CoachError("input", `There is no baseline at ${file}. Add --update-baseline to write it.`);
  return withoutKnown(skills, read(file), placeIn(file));
}

/** Writes down today's findings. Those of other skills and other rules stay, for as long as their files do. */
export function writeBaseline(
  skills: readonly CheckedSkill[],
  file: string,
  rules: ReadonlySet<string>,
): void {
  const isUnchecked = (known: { file: string; rule: string }) => {
    const path = join(dirname(file), known.file);
    return existsSync(path) && !(rules.has(known.rule) && skills.some((skill) => isWithin(skill.path, path)));
  };
  const found = skills.flatMap((skill) =>
    skill.findings.map((finding) => ({
      file: placeIn(file)(skill, finding),
      rule: finding.rule,
      message: finding.message,
    })),
  );
  const kept = existsSync(file) ? read(file).filter(isUnchecked) : [];
  // One finding a line, in order, keeps a diff of the file short.
  const lines = [...kept, ...found].map((finding) => `    ${JSON.stringify(finding)}`).sort();
  replaceFile(file, `{\n  "version": 1,\n  "findings": [\n${lines.join(",\n")}\n  ]\n}\n`);
}
