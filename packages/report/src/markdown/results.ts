import { type Arms, type CoachResult, fenced, percent, type TaskComparison } from "@skills-coach/core";
import {
  armNames,
  duration,
  gateDetails,
  isObstacle,
  method,
  metricValue,
  nextSteps,
  points,
  spending,
  statusWords,
  verdictTitle,
  withInterval,
} from "../wording.js";
import { document, list, plain, section, table } from "./syntax.js";

export function casesTable(tasks: readonly TaskComparison[], names: Arms<string>): string {
  const rows = tasks.map(({ task, scores }) => [
    task.id,
    task.title,
    ...(scores
      ? [percent(scores.baseline), percent(scores.candidate), points(scores.candidate - scores.baseline)]
      : ["error", "error", ""]),
  ]);
  return table(["Task", "Request", names.baseline, names.candidate, "Change"], rows);
}

function sealedSection(result: CoachResult): string {
  const { gate } = result;
  if (!gate) return "";
  const names = armNames({ ...result, basis: "sealed tasks" });
  return section("Sealed tasks", plain(`${gate.reason} ${gateDetails(gate)}`), casesTable(gate.tasks, names));
}

function descriptionSection(result: CoachResult): string {
  const { gate } = result.description;
  if (!gate) return "";
  const names = armNames({ ...result, basis: "held-out trigger cases" });
  return section("Description", plain(gate.reason), casesTable(gate.tasks, names));
}

export function resultsMarkdown(result: CoachResult): string {
  const { repairs, exact, failures, previous } = result;
  const names = armNames(result);
  const open = failures.candidate.filter((failure) => !isObstacle(failure));
  return document(
    `# ${plain(result.skill.name)}: ${verdictTitle(result.verdict)}`,
    plain(result.summary),
    table(
      ["Score on", names.baseline, names.candidate],
      [[result.basis, withInterval(result.baseline), withInterval(result.candidate)]],
    ),
    result.optimizedDir
      ? `The optimized copy is kept, with its ${result.keep}, in ${plain(result.optimizedDir)}.`
      : "No optimized copy is kept.",
    section(
      "What to do next",
      ...nextSteps(result).flatMap(({ text, command }) => [plain(text), command && fenced(command, "sh")]),
    ),
    section(
      "Changes",
      table(
        ["Id", "Kind", "Change", "Evidence"],
        result.changes.map(({ id, kind, summary, evidence }) => [id, kind, summary, evidence]),
      ),
    ),
    section(
      "Defects that were repaired",
      list(repairs.filter(({ proven }) => proven).map(({ id, problem }) => `${id}: ${problem}`)),
    ),
    sealedSection(result),
    descriptionSection(result),
    section(
      "Exact checks",
      table(
        ["Check", "Original", "After repairs", "Note"],
        exact.map(({ title, baseline, candidate }) => [
          title,
          statusWords[baseline.status],
          statusWords[candidate.status],
          candidate.detail || baseline.detail,
        ]),
      ),
    ),
    section(
      "Still open",
      table(
        ["Cause", "Fix", "Difficulty"],
        open.map(({ rootCause, fix, difficulty }) => [rootCause, fix, difficulty]),
      ),
    ),
    section("Diff", result.diff && fenced(result.diff.trimEnd(), "diff")),
    previous &&
      section(
        `Against ${previous.runId}`,
        table(
          ["Measure", "Then", "Now"],
          previous.changes.map(({ metric, before, after }) => [
            metric,
            metricValue(metric, before),
            metricValue(metric, after),
          ]),
        ),
      ),
    section(
      "Method and cost",
      plain(method(result)),
      `${spending(result)}, ${duration(result.durationMs)}.`,
      list(result.notices),
    ),
  );
}
