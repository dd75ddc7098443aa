import { realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { count, isCoachError, shellQuote } from "@skills-coach/core";
import { comparisonNote, comparisonRows } from "@skills-coach/report";
import { findSkills } from "@skills-coach/skill-files";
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

function printPreflight({ checks, savedTo }: ReturnType<typeof runPreflight>): void {
  for (const { name, passed, errors, notes } of checks) {
    print(`${passed ? "pass" : "FAIL"}  ${name}`, passed ? "green" : "red");
    for (const line of [...errors, ...notes.map((note) => `note: ${note}`)]) print(`      ${line}`);
  }
  if (savedTo) print(`Saved in ${savedTo}`, "dim");
}

export function preflightCommand(path: string, { check, mode, runGroup, json }: Flags): void {
  const run = (skill: string) => runPreflight({ path: skill, checks: check, mode, runGroup });
  const found = statSync(path, { throwIfNoEntry: false })?.isDirectory() ? findSkills([path]) : [];
  if (found.length === 0 || found.some(({ dir }) => dir === realpathSync(path))) {
    const result = run(path);
    if (!result.passed) process.exitCode = 1;
    (json ? printJson : printPreflight)(result);
    return;
  }
  const skills = found.map(({ path }) => {
    try {
      return { path, ...run(path) };
    } catch (error) {
      if (!isCoachError(error, "input")) throw error;
      return { path, passed: false, error: error.message };
    }
  });
  const passed = skills.every((skill) => skill.passed);
  if (!passed) process.exitCode = 1;
  if (json) printJson({ version: 1, passed, skills });
  for (const skill of json ? [] : skills) {
    print(skill.path, "bold");
    if ("checks" in skill) printPreflight(skill);
    else print(`FAIL  ${skill.error}`, "red");
  }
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
