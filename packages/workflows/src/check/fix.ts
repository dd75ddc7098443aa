import { join } from "node:path";
import { detectCapabilities } from "@skills-coach/capability-detector";
import type { CheckFinding, Skill } from "@skills-coach/core";
import { applyEdits, writeChanges } from "@skills-coach/skill-files";
import { findDefects, type ReviewInput } from "@skills-coach/skill-reviewer";

/** One repair may uncover another, but not without end. */
const mostRepairs = 200;

/** Makes the repairs that have one possible meaning, in the skill's own folder. Gives the files that it wrote. */
export async function fixSkill(
  path: string,
  input: Omit<ReviewInput, "capabilities"> & { skill: { dir: string } },
  isWanted: (skill: Skill, finding: CheckFinding) => boolean,
): Promise<string[]> {
  let skill: Skill = input.skill;
  const tried = new Set<string>();
  while (tried.size < mostRepairs) {
    const capabilities = await detectCapabilities(skill, { tests: false });
    const { findings } = findDefects({ ...input, skill, capabilities }, (finding) =>
      isWanted(skill, finding),
    );
    const nameOf = ({ file, subject, message }: (typeof findings)[number]) => `${file} ${subject} ${message}`;
    const next = findings.find((finding) => finding.mechanical && !tried.has(nameOf(finding)));
    if (!next) break;
    tried.add(nameOf(next));
    skill = applyEdits(skill, next.edits);
  }
  if (skill === input.skill) return [];
  return writeChanges(input.skill.dir, input.skill.files, skill.files).map((file) => join(path, file));
}
