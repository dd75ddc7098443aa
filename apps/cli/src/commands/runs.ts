import { existsSync } from "node:fs";
import { join } from "node:path";
import { CoachError, count, percent } from "@skills-coach/core";
import { duration, metricValue } from "@skills-coach/report";
import {
  cleanupRuns,
  clearCache,
  compareRuns,
  findRun,
  isActive,
  listRuns,
  type StoredRun,
} from "@skills-coach/run-manager";
import { runsDirectory } from "@skills-coach/workflows";
import { configFrom, type Flags } from "../flags.js";
import { print, printColumns, printJson, say } from "../terminal.js";

function verdictOf(run: StoredRun): string {
  const { result, status, appliedAt, members } = run;
  if (status === "running") return isActive(run) ? "running" : "unfinished";
  if (members) return `${count(members, "run")}${status === "stopped" ? ", stopped" : ""}`;
  return `${result?.verdict ?? "stopped"}${appliedAt ? ", applied" : ""}`;
}

const scoresOf = ({ result }: StoredRun) =>
  result?.verdict ? `${percent(result.baselineScore)} → ${percent(result.finalScore)}` : "";

export function listCommand(flags: Flags): void {
  const dir = runsDirectory(configFrom(flags));
  const { runs, unreadable } = listRuns(dir);
  for (const message of unreadable) say(`note: ${message}`);
  const row = (run: StoredRun) => [
    run.id,
    run.skill.name,
    verdictOf(run),
    scoresOf(run),
    run.result ? duration(run.result.durationSeconds * 1000) : "",
  ];
  if (flags.json) printJson({ runs });
  else if (runs.length === 0) print(`There are no runs in ${dir}.`);
  else printColumns([["Run", "Skill", "Verdict", "Score", "Time"], ...runs.map(row)]);
}

export function showCommand(reference: string, flags: Flags): void {
  const run = findRun(runsDirectory(configFrom(flags)), reference);
  if (flags.json) {
    printJson(run);
    return;
  }
  const { result, dir } = run;
  print(`${run.id}: ${verdictOf(run)}`, "bold");
  if (result) print(result.summary);
  print(`Skill: ${run.skill.dir}`);
  if (result?.verdict) print(`Score on ${result.basis}: ${scoresOf(run)}`);
  if (result?.optimized) print(`Optimized copy: ${join(dir, result.optimized.folder)}`);
  print(existsSync(join(dir, "report.html")) ? `Report: ${join(dir, "report.html")}` : `Folder: ${dir}`);
}

export function compareCommand(firstReference: string, secondReference: string, flags: Flags): void {
  const config = configFrom(flags);
  const { enable_comparison_tool: enabled, comparison_metrics: metrics } = config.comparison;
  if (!enabled)
    throw new CoachError("input", "Comparing is turned off by comparison.enable_comparison_tool.");
  const [first, second] = [
    findRun(runsDirectory(config), firstReference),
    findRun(runsDirectory(config), secondReference),
  ];
  const changes = compareRuns(first, second, metrics);
  if (flags.json) {
    printJson({ first: first.id, second: second.id, changes });
    return;
  }
  printColumns([
    ["", first.id, second.id],
    ["skill", first.skill.name, second.skill.name],
    ["verdict", verdictOf(first), verdictOf(second)],
    ["scored on", first.result?.basis ?? "", second.result?.basis ?? ""],
    ...changes.map(({ metric, before, after }) => [
      metric.replace("_", " "),
      metricValue(metric, before),
      metricValue(metric, after),
    ]),
  ]);
}

export function cleanupCommand(keep: number | undefined, flags: Flags): void {
  if (keep !== undefined && !(Number.isInteger(keep) && keep >= 0))
    throw new CoachError("input", "The number to keep must be 0 or more.");
  const config = configFrom(flags);
  const outcome = cleanupRuns(runsDirectory(config), {
    keep: keep ?? config.output.max_runs_to_keep,
    force: flags.force,
  });
  if (flags.json) {
    printJson(outcome);
    return;
  }
  print(`Removed ${count(outcome.removed.length, "run")}.`);
  for (const id of outcome.removed) print(`  ${id}`);
  for (const { id, reason } of outcome.spared) print(`Kept ${id}: ${reason}.`);
}

export function clearCacheCommand(flags: Flags): void {
  const bytes = clearCache(runsDirectory(configFrom(flags)));
  if (flags.json) printJson({ bytes });
  else print(`Cleared the cache, which held ${(bytes / 2 ** 20).toFixed(1)} MB.`);
}
