import { join } from "node:path";
import { count, shellQuote } from "@skills-coach/core";
import { comparisonNote, comparisonRows } from "@skills-coach/report";
import { compareRunGroup, init, planCoaching, runPreflight } from "@skills-coach/workflows";
import type { Command } from "commander";
import type { Flags } from "../flags.js";
import { agreeToSpend, describeCap, optionsFrom, withProgress } from "../long-run.js";
import { print, printColumns, printJson } from "../terminal.js";

export async function initCommand(path: string, flags: Flags, command: Command): Promise<void> {
  const options = optionsFrom(path, flags, command);
  async function describe(): Promise<string> {
    const { learning } = await planCoaching(options);
    return learning
      ? `${learning.model} drafts the evals in about five requests. It stops at ${describeCap(learning.caps)}.`
      : "";
  }
  if (!(await agreeToSpend(options, flags, describe))) return;
  const result = await withProgress(options, init);
  if (flags.json) return printJson(result);
  for (const file of result.created) print(`Created ${join(path, file)}`);
  for (const file of result.kept) print(`Kept ${join(path, file)}`, "dim");
  if (result.created.length === 0) return;
  const drafted = `Read the ${count(result.cases, "case")} and ${count(result.triggers, "trigger case")} that the model drafted`;
  const next =
    result.cases + result.triggers > 0
      ? drafted
      : "Replace the placeholders (or pass --model to have them drafted)";
  print(`\n${next}, then run: skills-coach preflight ${shellQuote(path)}`);
}

export function preflightCommand(path: string, { check, mode, runGroup, json }: Flags): void {
  const result = runPreflight({ path, checks: check, mode, runGroup });
  if (!result.passed) process.exitCode = 1;
  if (json) {
    printJson(result);
    return;
  }
  for (const { name, passed, errors, notes } of result.checks) {
    print(`${passed ? "pass" : "FAIL"}  ${name}`, passed ? "green" : "red");
    for (const line of [...errors, ...notes.map((note) => `note: ${note}`)]) print(`      ${line}`);
  }
  if (result.savedTo) print(`Saved in ${result.savedTo}`, "dim");
}

export function compareCommand(path: string, { runGroup, json }: Flags): void {
  const comparison = compareRunGroup({ path, runGroup });
  if (json) {
    printJson(comparison);
    return;
  }
  printColumns([["Check", "Without the skill", "With the skill"], ...comparisonRows(comparison)]);
  print(`\n${comparisonNote(comparison)}`);
  print(`Saved in ${join(comparison.dir, "comparison.md")}`, "dim");
}
