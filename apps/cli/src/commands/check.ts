import { type CheckReport, count, digits, type Severity } from "@skills-coach/core";
import { githubAnnotations, sarif } from "@skills-coach/report/check";
import type { Config } from "@skills-coach/workflows";
import { checkSkills, listRules } from "@skills-coach/workflows/check";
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
}

function printRules(asJson: boolean): void {
  const rules = listRules();
  const rows = rules.map(({ rule, group, severity, title }) => [rule, group, severity, title]);
  if (asJson) printJson({ rules });
  else printColumns([["Rule", "Group", "Severity", "Finds"], ...rows]);
}

function printTokens({ skills }: CheckReport): void {
  const rows = skills
    .toSorted((a, b) => b.tokens.always - a.tokens.always)
    .map(({ path, tokens }) => [digits(tokens.always), digits(tokens.loaded), path]);
  printColumns([["Always", "When loaded", "Skill"], ...rows]);
  print();
}

function printSummary({ totals, passed }: CheckReport): void {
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

export async function checkCommand(
  paths: string[],
  flags: CheckFlags,
  settings?: Config["check"],
): Promise<void> {
  const format = flags.json ? "json" : (flags.format ?? "text");
  if (flags.listRules) return printRules(format === "json");
  const strict = flags.strict || settings?.strict;
  const whole = await checkSkills({
    ...ruleChoices(flags, settings),
    paths: paths.length > 0 || flags.containing ? paths : ["."],
    containing: flags.containing,
    only: listed(flags.only),
    ignore: [...(settings?.ignore ?? []), ...(flags.ignore ?? [])],
    strict,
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
    if (lines.length > 0) process.stdout.write(`${lines.join("")}\n`);
    if (flags.tokens) printTokens(report);
  }
  printSummary(report);
}
