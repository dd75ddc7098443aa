import {
  type AreaScore,
  type CheckFinding,
  type LostPoints,
  type ReviewArea,
  type Skill,
  sum,
  type TestRun,
} from "@skills-coach/core";
import { lackingMerits } from "./merits.js";
import { areaMaxima, costs, leastForError } from "./points.js";
import { enoughTerms, substanceOf } from "./substance.js";

type Cause = Omit<LostPoints, "points">;

const areaNames = Object.keys(areaMaxima) as ReviewArea[];

function costOf({ rule, severity, group }: CheckFinding): { area: ReviewArea; points: number } | undefined {
  for (const area of areaNames) {
    const listed = (costs[area] as Record<string, number | undefined>)[rule];
    if (listed === undefined) continue;
    if (severity === "error") return { area, points: Math.max(listed, leastForError) };
    // A stray invisible character, or a lifelike fake in a test.
    const isMild = group === "safety" && (severity === "info" || rule === "secret");
    return { area, points: isMild ? 1 : listed };
  }
}

function testFailure({ status }: TestRun, file: string): Cause | undefined {
  if (status !== "failed" && status !== "timeout") return undefined;
  const message = `The skill's own tests ${status === "failed" ? "fail" : "did not finish in time"}.`;
  return {
    rule: "failing-tests",
    message,
    file,
    line: 1,
    fix: "Run them, and correct the scripts or the tests.",
  };
}

/**
 * Every area starts full and only loses, each point for a stated cause, so nothing that is added to a skill earns a
 * point unless it removes a cause.
 */
export function scoreAreas(
  skill: Skill | null,
  findings: readonly CheckFinding[],
  tests: TestRun,
  evalCases?: number,
): AreaScore[] {
  const areas = areaNames.map(
    (area): AreaScore => ({ area, score: areaMaxima[area], max: areaMaxima[area], losses: [] }),
  );
  const beyondMetadata = areas.slice(1);

  function take(area: AreaScore, wanted: number, { rule, message, file, line, fix }: Cause): number {
    const points = Math.min(wanted, area.score);
    area.score -= points;
    if (points > 0) area.losses.push({ points, rule, message, file, line, fix });
    return points;
  }

  if (!skill) {
    for (const area of areas) for (const finding of findings) take(area, area.max, finding);
    return areas;
  }
  // A skill that says nothing has no faults, and must not be rewarded for that.
  const thin = findings.find(({ rule }) => rule === "thin-instructions");
  const lacking = thin ? 1 - substanceOf(skill, findings) / enoughTerms : 0;
  for (const area of beyondMetadata) if (thin) take(area, Math.round(area.max * lacking * 0.9), thin);
  // Nor is the rest of a skill worth much when no agent loads it, or when it can't be published.
  const fatal = findings.find(
    ({ rule, severity, agents }) =>
      agents?.length === 3 || rule === "template" || (rule === "secret" && severity === "error"),
  );
  for (const area of beyondMetadata) if (fatal) take(area, Math.floor(area.score * 0.4), fatal);

  const charges = findings.flatMap((cause): { area: ReviewArea; points: number; cause: Cause }[] => {
    const cost = costOf(cause);
    return cost ? [{ ...cost, cause }] : [];
  });
  const failure = testFailure(tests, skill.entry);
  if (failure) charges.push({ area: "test_health", points: areaMaxima.test_health, cause: failure });
  const times = new Map<string, number>();
  for (const { area: name, points: full, cause } of charges.sort((a, b) => b.points - a.points)) {
    const earlier = times.get(cause.rule) ?? 0;
    times.set(cause.rule, earlier + 1);
    // A habit is one fault: a small one is counted three times at most, and a repeat costs a quarter.
    if (full < 4 && earlier >= 3) continue;
    const points = earlier === 0 ? full : Math.ceil(full / 4);
    const own = areas.find(({ area }) => area === name);
    const taken = own ? take(own, points, cause) : 0;
    // What its own area can't pay, the fullest other one does, so that a further fault is never free.
    let owed = cause === failure ? 0 : points - taken;
    for (const other of areas.toSorted((a, b) => b.score - a.score)) owed -= take(other, owed, cause);
  }
  for (const { area: name, points, ...cause } of lackingMerits(
    skill,
    evalCases,
    sum(areas.map(({ score }) => score)),
  )) {
    for (const area of areas) if (area.area === name) take(area, points, cause);
  }
  return areas;
}
