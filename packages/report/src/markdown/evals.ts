import {
  type EvalResult,
  type ModeComparison,
  type ModeSummary,
  percent,
  type TriggerResult,
} from "@skills-coach/core";
import {
  armRows,
  byChange,
  evalCost,
  observations,
  triggerOutcome,
  triggerSummary,
} from "../eval-wording.js";
import { gateDetails, verdictTitle } from "../wording.js";
import { casesTable } from "./results.js";
import { document, list, plain, section, table } from "./syntax.js";

/** A comment on a pull request holds 65,536 characters. */
const mostRows = 100;

export function evalMarkdown(result: EvalResult): string {
  const { names, tasks, failures } = result;
  const more = tasks.length - mostRows;
  return document(
    `# ${plain(result.skill)}: ${verdictTitle(result.verdict)}`,
    plain(`${result.reason} ${gateDetails(result)}`),
    table(["", names.baseline, names.candidate], armRows(result)),
    section("Why the eval fails", list(failures)),
    section("Worth a look", list([...observations(result), ...result.notices].slice(0, 30))),
    section(
      "Cases",
      casesTable(byChange(tasks).slice(0, mostRows), names),
      more > 0 && `${more} more are in report.html.`,
    ),
    plain(evalCost(result)),
  );
}

export function triggersMarkdown(result: TriggerResult): string {
  const misses = result.cases.filter(({ correct }) => !correct).slice(0, mostRows);
  return document(
    `# Triggers of ${plain(result.skill)}`,
    plain(triggerSummary(result)),
    section("Why the eval fails", list(result.failures)),
    section(
      "Misses",
      table(
        ["Case", "Request", "Outcome"],
        misses.map((item) => [item.id, item.prompt.slice(0, 300), triggerOutcome(item)]),
      ),
    ),
    plain(evalCost(result)),
  );
}

function standing(check: { passed: boolean; score?: number } | null): string {
  if (!check) return "not run";
  if (check.score !== undefined) return percent(check.score);
  return check.passed ? "passes" : "fails";
}

const remarks = ({ checks }: ModeSummary) => [
  ...checks.flatMap(({ name, errors }) => errors.map((error) => `Error in ${name}: ${error}`)),
  ...checks.flatMap(({ name, notes }) => notes.map((note) => `Note on ${name}: ${note}`)),
];

export function modeMarkdown(summary: ModeSummary): string {
  return document(
    `# ${summary.mode} (${summary.kind}): ${standing(summary)}`,
    table(
      ["Check", "Result"],
      summary.checks.map((check) => [check.name, standing(check)]),
    ),
    list(remarks(summary)),
  );
}

export function comparisonNote({ withSkill }: ModeComparison): string {
  return (
    withSkill.verdict ??
    "These are static checks of the eval files. No agent ran, so they say nothing about whether the skill helps; `eval --run-group` does."
  );
}

export function comparisonRows({ withSkill, withoutSkill, checks }: ModeComparison): string[][] {
  return [{ name: "overall", withSkill, withoutSkill }, ...checks].map((row) => [
    row.name,
    standing(row.withoutSkill),
    standing(row.withSkill),
  ]);
}

export function comparisonMarkdown(comparison: ModeComparison): string {
  return document(
    `# Run group ${plain(comparison.group)}`,
    plain(comparisonNote(comparison)),
    table(["Check", "Without the skill", "With the skill"], comparisonRows(comparison)),
    section("Without the skill", list(remarks(comparison.withoutSkill))),
    section("With the skill", list(remarks(comparison.withSkill))),
  );
}
