import { statSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";
import { type CheckReport, count, digits, type Severity } from "@skills-coach/core";
import { githubAnnotations, sarif } from "@skills-coach/report/check";
import type { Config } from "@skills-coach/workflows";
import { checkSkills, explainRule, listRules } from "@skills-coach/workflows/check";
import { findingLines, listed, ruleChoices } from "../check-findings.js";
import { print, printColumns, printJson, say } from "../terminal.js";

import { tierUpFor } from "../tier-up.js";

export interface CheckFlags {
  json?: boolean;
  config?: string;
  strict?: boolean;
  format?: "text" | "json" | "sarif" | "github";
  quiet?: boolean;
  tokens?: boolean;
  only?: string[];
  disable?: string[];
  for?: string[];
  ignore?: string[];
  containing?: boolean;
  listRules?: boolean;
  explain?: string;
  changedSince?: string;
  baseline?: string;
  updateBaseline?: boolean;
  fix?: boolean;
  summary?: boolean;
  cache?: boolean;
}

/** A longer list of findings ends with their count by rule. */
const longList = 30;

function printRules(asJson: boolean): void {
  const rules = listRules();
  const rows = rules.map(({ rule, group, severity, title }) => [rule, group, severity, title]);
  if (asJson) printJson({ rules });
  else printColumns([["Rule", "Group", "Severity", "Finds"], ...rows]);
}

function printExplanation(name: string, asJson: boolean): void {
  const explanation = explainRule(name);
  if (asJson) {
    printJson(explanation);
    return;
  }
  const { rule, group, severity, title, reason, points } = explanation;
  print(`${rule} (${group}, ${severity})`, "bold");
  print(`${title}. ${reason}`);
  if (points > 0) print(`In review it costs ${count(points, "point")} or more.`);
  const inline =
    group === "safety" ? [] : [["On one line", `<!-- skills-coach-disable-next-line ${rule} -->`]];
  print("\nTo turn it off:");
  printColumns([
    ...inline,
    ["In a folder", `check.overrides: [{ paths: [FOLDER], severity: { ${rule}: off } }]`],
    ["Everywhere", `--disable ${rule}`],
  ]);
}

function printByRule({ skills }: CheckReport): void {
  const found = skills.flatMap(({ path, findings }) => findings.map((finding) => ({ ...finding, path })));
  const rows = [...Map.groupBy(found, ({ rule, severity }) => `${rule} ${severity}`)]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([name, alike]) => [
      digits(alike.length),
      digits(new Set(alike.map(({ path }) => path)).size),
      ...name.split(" "),
    ]);
  if (rows.length === 0) return;
  printColumns([["Findings", "Skills", "Rule", "Severity"], ...rows]);
  print();
}

function printTokens({ skills }: CheckReport): void {
  const rows = skills
    .toSorted((a, b) => b.tokens.always - a.tokens.always)
    .map(({ path, tokens }) => [digits(tokens.always), digits(tokens.loaded), path]);
  printColumns([["Always", "When loaded", "Skill"], ...rows]);
  print();
}

function printSummary({ totals, passed, known, fixed }: CheckReport): void {
  if (fixed) print(fixed.length > 0 ? `Fixed ${fixed.join(", ")}.` : "Nothing could be fixed safely.");
  if (known) print(`${count(known, "known finding is", "known findings are")} left out.`, "dim");
  const { skills, error, warning, info, tokens } = totals;
  const found = `${count(error, "error")}, ${count(warning, "warning")}, ${count(info, "piece of advice", "pieces of advice")}`;
  print(`${count(skills, "skill")}: ${found}.`, passed ? "green" : "red");
  const loaded = `${digits(tokens.loaded)} more when ${skills === 1 ? "it is" : "all are"} loaded`;
  print(`About ${count(tokens.always, "token")} in every request, and ${loaded}.`, "dim");
}

function showing(report: CheckReport, severities: Severity[]): CheckReport {
  const skills = report.skills.map((skill) => ({
    ...skill,
    findings: skill.findings.filter(({ severity }) => severities.includes(severity)),
  }));
  return { ...report, skills };
}

/** Each install or build of the program writes this file anew, and so starts a new cache. */
function usersCache() {
  const { ino, ctimeMs } = statSync(import.meta.filename);
  const base = process.env.XDG_CACHE_HOME ?? "";
  const dir = join(isAbsolute(base) ? base : join(homedir(), ".cache"), "skills-coach");
  return { dir, build: `${process.version} ${ino} ${ctimeMs}` };
}

export async function checkCommand(
  paths: string[],
  flags: CheckFlags,
  settings?: Config["check"],
): Promise<void> {
  const format = flags.json ? "json" : (flags.format ?? "text");
  if (flags.listRules) return printRules(format === "json");
  if (flags.explain) return printExplanation(flags.explain, format === "json");
  const strict = flags.strict || settings?.strict;
  const whole = await checkSkills({
    ...ruleChoices(flags, settings),
    paths: paths.length > 0 || flags.containing ? paths : ["."],
    containing: flags.containing,
    only: listed(flags.only),
    ignore: [...(settings?.ignore ?? []), ...(flags.ignore ?? [])],
    strict,
    severity: settings?.severity,
    overrides: settings?.overrides,
    allowedKeys: settings?.allowed_keys,
    projectPaths: settings?.project_paths,
    fix: flags.fix,
    baseline: flags.baseline,
    updateBaseline: flags.updateBaseline,
    changedSince: flags.changedSince,
    cache: flags.cache === false ? undefined : usersCache(),
    onEvent(event) {
      if (event.type === "notice") say(`note: ${event.message}`);
      if (event.type === "progress") tierUpFor(event.remaining);
    },
  });
  if (!whole.passed) process.exitCode = 1;
  const report = flags.quiet ? showing(whole, strict ? ["error", "warning"] : ["error"]) : whole;
  const root = process.env.GITHUB_WORKSPACE || ".";
  if (format === "json") return printJson(report);
  if (format === "sarif") return printJson(sarif(report, listRules(), root));
  if (flags.containing && report.skills.length === 0) return;
  if (format === "github") {
    for (const line of githubAnnotations(report, root)) print(line);
  } else {
    // The worst come last, beside the summary, where a long list leaves them in view.
    const lines = (["info", "warning", "error"] as const)
      .flatMap((severity) => showing(report, [severity]).skills)
      .flatMap(({ path, findings }) => findings.map((finding) => findingLines(path, finding)));
    if (lines.length > 0 && !flags.summary) process.stdout.write(`${lines.join("")}\n`);
    if (flags.summary || lines.length > longList) printByRule(report);
    if (flags.tokens) printTokens(report);
  }
  printSummary(report);
}
