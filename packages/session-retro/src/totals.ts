import { type Inventory, type InventorySession, type InventorySkill, sum } from "@skills-coach/core";
import { noSignals } from "./tally.js";

function added<Name extends string>(zero: Record<Name, number>, records: Record<Name, number>[]) {
  for (const record of records) for (const name in zero) zero[name] += record[name];
  return zero;
}

/** Which of some skills a session used, itself or through a subagent. */
export function skillsAmong(skills: readonly InventorySkill[]) {
  const known = new Set(skills.map(({ name }) => name));
  return ({ skills_used, subagent_skills }: InventorySession) =>
    [...new Set([...skills_used, ...subagent_skills])].filter((name) => known.has(name));
}

export function totalsOf(
  sessions: readonly InventorySession[],
  skills: readonly InventorySkill[],
): Omit<Inventory["totals"], "unreadable"> {
  const loads = Map.groupBy(
    sessions.flatMap(({ skill_loads }) => skill_loads),
    ({ skill }) => skill,
  );
  const missed = Map.groupBy(
    sessions.flatMap(({ missed }) => missed),
    ({ skill }) => skill,
  );
  return {
    tool_calls: sum(sessions.map(({ stats }) => stats.tool_calls)),
    tool_errors: sum(sessions.map(({ stats }) => stats.error_outputs)),
    tokens: added(
      { input: 0, cached: 0, output: 0 },
      sessions.map(({ tokens }) => tokens),
    ),
    signals: added(
      noSignals(),
      sessions.map(({ signals }) => signals),
    ),
    skills: skills.map(({ name }) => {
      const own = loads.get(name) ?? [];
      return {
        name,
        uses: sum(own.map(({ by_model, by_user }) => by_model + by_user)),
        sessions: own.length,
        errors_after_loading: sum(own.map(({ errors_after }) => errors_after)),
        missed_requests: sum(missed.get(name)?.map(({ requests }) => requests) ?? []),
        never_used: own.length === 0,
      };
    }),
    skipped_lines: added(
      { torn: 0, unknown: 0, too_long: 0 },
      sessions.map(({ skipped_lines }) => skipped_lines),
    ),
  };
}
