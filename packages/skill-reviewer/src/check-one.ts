import { type CheckedSkill, type CheckFinding, type RuleGroup, skillAgents } from "@skills-coach/core";
import { redactDeep } from "@skills-coach/redactor";
import { requirementsOf, triggersByItself } from "@skills-coach/skill-files";
import { complete, type Selection, selectRules } from "./catalog.js";
import type { Observation, ReviewInput } from "./rule.js";
import { artifacts } from "./rules/artifacts.js";
import { filesOfSamples, namesOfSamples } from "./rules/code-samples.js";
import { commands } from "./rules/commands.js";
import { dependencies } from "./rules/dependencies.js";
import { fields, templateNote } from "./rules/fields.js";
import { frontmatter } from "./rules/frontmatter.js";
import { outsideLinks, sharedFiles, unreadableFiles } from "./rules/leaving.js";
import { optionTables } from "./rules/option-tables.js";
import { paths } from "./rules/paths.js";
import { badRequirements } from "./rules/requirements.js";
import { safety } from "./rules/safety.js";
import { scriptStart } from "./rules/script-start.js";
import { syntaxErrors } from "./rules/syntax.js";
import { variables } from "./rules/variables.js";
import { writing } from "./rules/writing.js";
import { tokenCost } from "./tokens.js";

/** In this order: the advice heeds earlier findings, and a file is known to be unreadable once a rule has tried it. */
const finders: [RuleGroup, (input: ReviewInput, earlier: CheckFinding[]) => Observation[] | null][] = [
  ["frontmatter", frontmatter.find],
  ["frontmatter", fields],
  ["links", paths.find],
  ["links", filesOfSamples],
  ["links", namesOfSamples],
  ["links", outsideLinks],
  ["links", sharedFiles],
  ["commands", commands.find],
  ["commands", optionTables],
  ["commands", syntaxErrors],
  ["commands", scriptStart.find],
  ["dependencies", dependencies.find],
  ["dependencies", badRequirements],
  ["dependencies", variables],
  ["safety", safety],
  ["content", writing],
  ["content", artifacts],
  ["links", unreadableFiles],
];

/** Whether any of the rules looks at what the scripts accept and need, which is the slow part of a check. */
export function needsScripts({ groups }: Selection): boolean {
  return groups.has("commands") || groups.has("dependencies") || groups.has("content");
}

const rank = { error: 0, warning: 1, info: 2 };

export function inOrder(findings: CheckFinding[]): CheckFinding[] {
  const byFile = (a: string, b: string) => Number(a > b) - Number(a < b);
  return findings.sort(
    (a, b) => rank[a.severity] - rank[b.severity] || byFile(a.file, b.file) || a.line - b.line,
  );
}

/** Applies the rules to one skill. It runs nothing. */
export function checkOne(input: ReviewInput & { path: string }, selection = selectRules()): CheckedSkill {
  const { skill, path } = input;
  const template = templateNote(skill);
  // A template is not meant to load, but calling a file one must not hide what is unsafe in it.
  const applies = (group: RuleGroup) =>
    template ? group === "safety" : group === "frontmatter" || selection.groups.has(group);
  const findings = template ? [complete(template)] : [];
  for (const [group, find] of finders) {
    for (const observation of (applies(group) && find(input, findings)) || [])
      findings.push(complete(observation));
  }
  const checked: CheckedSkill = {
    path,
    name: skill.name,
    description: skill.description,
    loadsIn: skillAgents.filter(
      (agent) => !template && !findings.some(({ agents }) => agents?.includes(agent)),
    ),
    manualOnly: !triggersByItself(skill),
    requires: requirementsOf(skill),
    tokens: tokenCost(skill),
    findings: inOrder(findings.filter(({ rule }) => selection.rules.has(rule))),
  };
  return findings.some(({ rule }) => rule === "secret") ? { ...redactDeep(checked), path } : checked;
}

/** The result for a skill that could not be opened. No rule was applied, so this finding can't be turned off. */
export function unreadableSkill(path: string, name: string, message: string): CheckedSkill {
  const fix = "Correct that, and check again.";
  return {
    path,
    name,
    description: "",
    loadsIn: [],
    manualOnly: false,
    requires: { bins: [], env: [] },
    tokens: { always: 0, loaded: 0 },
    findings: [complete({ rule: "unreadable", message, file: "SKILL.md", line: 1, fix })],
  };
}
