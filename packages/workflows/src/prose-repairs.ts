import type { GateResult, Repair, Skill } from "@skills-coach/core";
import type { RepairOutcome } from "@skills-coach/failure-analyzer";
import { applyEdits, rebaseChange } from "@skills-coach/skill-files";

/** A skill with the repairs that only agent tasks can prove. */
export interface Revision {
  skill: Skill;
  repairIds: string[];
}

/** A repair that collides with a new description is left out. */
export function withProseRepairs(base: Skill, { repairs, changes }: RepairOutcome): Revision {
  let skill = base;
  const repairIds: string[] = [];
  for (const { id } of repairs.filter(({ needsTasks }) => needsTasks)) {
    const edits = rebaseChange(skill, changes.get(id) ?? []);
    if (!edits) continue;
    skill = applyEdits(skill, edits);
    repairIds.push(id);
  }
  return { skill, repairIds };
}

/** The repairs, with what the gate said of those that it judged. */
export function judgedRepairs(
  repairs: readonly Repair[],
  { repairIds }: Revision,
  gate: GateResult | null,
): Repair[] {
  return repairs.map((repair) =>
    gate && repairIds.includes(repair.id)
      ? { ...repair, proven: gate.verdict === "better", evidence: `${repair.evidence} ${gate.reason}` }
      : repair,
  );
}
