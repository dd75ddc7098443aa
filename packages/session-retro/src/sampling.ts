import type { InventorySession } from "@skills-coach/core";

export interface Sampling {
  maxSessions: number;
  perSkill: number;
  noSkill: number;
}

/** From sessions that are listed newest first: a few for each skill, then a few that used none. */
export function sample(
  sessions: readonly InventorySession[],
  skillsOf: (session: InventorySession) => string[],
  { maxSessions, perSkill, noSkill }: Sampling,
): InventorySession[] {
  const taken = new Map<string, number>();
  const withSkill = sessions.filter((session) => {
    const skill = skillsOf(session).find((name) => (taken.get(name) ?? 0) < perSkill);
    if (skill !== undefined) taken.set(skill, (taken.get(skill) ?? 0) + 1);
    return skill !== undefined;
  });
  const without = sessions.filter((session) => skillsOf(session).length === 0).slice(0, noSkill);
  return [...withSkill, ...without].slice(0, maxSessions);
}
