import { type CheckedSkill, type CheckFinding, identityOf } from "@skills-coach/core";

/** A finding that is not new. `file` counts from the same folder as the files that it is compared with. */
export type KnownFinding = Pick<CheckFinding, "file" | "rule" | "message">;

/** Leaves out each known finding once, so that a second one of the same kind in the same file is new. */
export function withoutKnown(
  skills: readonly CheckedSkill[],
  known: readonly KnownFinding[],
  fileOf: (skill: CheckedSkill, finding: CheckFinding) => string,
): CheckedSkill[] {
  const left = new Map<string, number>();
  for (const finding of known) {
    const identity = identityOf(finding.file, finding);
    left.set(identity, (left.get(identity) ?? 0) + 1);
  }
  function isNew(identity: string): boolean {
    const times = left.get(identity) ?? 0;
    left.set(identity, times - 1);
    return times <= 0;
  }
  return skills.map((skill) => ({
    ...skill,
    findings: skill.findings.filter((finding) => isNew(identityOf(fileOf(skill, finding), finding))),
  }));
}
