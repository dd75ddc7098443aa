import { type BatchCell, type BatchResult, type BatchSkill, count, percent } from "@skills-coach/core";
import { duration, points, spending, verdictTitle } from "./wording.js";

type Cell = Omit<BatchCell, "setup">;

function standing({ status, verdict, failures }: Cell): string {
  if (status !== "finished" && !verdict) return status;
  if (failures.length > 0 && verdict !== "worse") return "failed";
  return verdict ? verdictTitle(verdict).toLowerCase() : "measured";
}

export function cellText(cell: Cell): string {
  const { baseline, candidate, status } = cell;
  const scores = [baseline, candidate].flatMap((arm) => (arm ? percent(arm.score) : [])).join(" → ");
  const word = standing(cell);
  return [scores, word !== "measured" && word, status === "stopped" && word !== status && "cut short"]
    .filter(Boolean)
    .join(", ");
}

export const hasRun = ({ results }: BatchSkill) => results.some(({ status }) => status !== "skipped");

export function batchSummary({ skills, setups, changedSince }: BatchResult): string {
  if (skills.length === 0) return `No skill has changed since ${changedSince}.`;
  const groups = Map.groupBy(
    skills.flatMap(({ results }) => results),
    standing,
  );
  const tally = [...groups].map(([word, cells]) => `${cells.length} ${word}`).join(", ");
  const scope = `${changedSince ? ` changed since ${changedSince}` : ""}${setups.length > 1 ? `, on ${setups.length} setups` : ""}`;
  return `${count(skills.length, "skill")}${scope}: ${tally}.`;
}

/** Two skills of one name are told apart by their paths. */
export function skillTitles({ skills }: BatchResult): Map<BatchSkill, string> {
  const byName = Map.groupBy(skills, ({ name }) => name);
  return new Map(
    skills.map((skill) => [skill, byName.get(skill.name)?.length === 1 ? skill.name : skill.path]),
  );
}

export function gainText({ kind }: BatchResult, { gain }: BatchSkill): string {
  if (gain === null) return "";
  return kind === "triggers" ? percent(gain) : points(gain);
}

export function batchHeader({ kind, setups }: BatchResult): string[] {
  return [
    "Skill",
    kind === "triggers" ? "Accuracy" : "Gain",
    ...setups.map((title) => title || "Exact checks"),
  ];
}

/** The ranking, without the skills that had nothing to run. */
export function batchRows(result: BatchResult): string[][] {
  return [...skillTitles(result)]
    .filter(([skill]) => hasRun(skill))
    .map(([skill, title]) => [title, gainText(result, skill), ...skill.results.map(cellText)]);
}

/** What failed, stopped or was skipped. One cause is given once, with all that it struck. */
export function batchRemarks(result: BatchResult): string[] {
  const remarks = [...skillTitles(result)].flatMap(([{ results }, title]) =>
    results.flatMap(({ status, reason, failures, setup }) =>
      [...failures, ...(status === "finished" ? [] : [reason])].map((text) => ({
        text,
        who:
          result.setups.length > 1 && status !== "skipped" && status !== "invalid"
            ? `${title} (${setup})`
            : title,
        rank: failures.length > 0 ? 0 : 1 + Number(status === "skipped"),
      })),
    ),
  );
  return [
    ...Map.groupBy(
      remarks.toSorted((a, b) => a.rank - b.rank),
      ({ text }) => text,
    ),
  ].map(([text, struck]) => {
    const names = [...new Set(struck.map(({ who }) => who))];
    return `${names.slice(0, 5).join(", ")}${names.length > 5 ? ` and ${names.length - 5} more` : ""}: ${text}`;
  });
}

export const batchCost = (result: BatchResult) => `${spending(result)}, ${duration(result.durationMs)}.`;
