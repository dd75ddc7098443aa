import {
  type CheckFinding,
  CoachError,
  type RuleGroup,
  type RuleSummary,
  type Severity,
  type SkillAgent,
  skillAgents,
} from "@skills-coach/core";
import { evidentSpelling } from "@skills-coach/skill-files";
import type { Observation } from "./rule.js";

/** `agents` are those that then don't load the skill as it was written. */
type Entry = readonly [severity: Severity, title: string, agents?: readonly SkillAgent[]];

const groups = {
  frontmatter: {
    unreadable: ["error", "The skill can't be read, or is over a limit", skillAgents],
    "file-name": ["error", "The file is not named SKILL.md in capitals", ["codex", "openclaw"]],
    "byte-order-mark": ["error", "A byte order mark precedes the frontmatter", ["codex"]],
    encoding: ["error", "SKILL.md is not UTF-8"],
    "file-too-large": ["error", "SKILL.md is over 256,000 bytes", ["openclaw"]],
    "frontmatter-missing": ["error", "There is no frontmatter", skillAgents],
    "frontmatter-unclosed": ["error", "The frontmatter is never closed", skillAgents],
    "frontmatter-not-first": ["error", "The frontmatter does not start on line 1", skillAgents],
    "frontmatter-invalid": ["error", "The frontmatter is YAML beyond repair", skillAgents],
    "unquoted-value": ["error", "A value needs quotes; a warning where every agent mends it"],
    "description-missing": ["error", "There is no description", skillAgents],
    "description-cut": ["warning", "A # makes the rest of the description a comment"],
    "description-too-long": ["warning", "The description is over 1,024 characters"],
    "description-brackets": ["warning", "The description holds < or >, which uploads refuse"],
    "name-missing": ["warning", "There is no name"],
    "name-too-long": ["error", "The name is over 64 characters", ["codex"]],
    "name-format": ["warning", "The name is not lowercase words joined by hyphens"],
    "name-mismatch": ["warning", "The name differs from the folder's"],
    "agent-key": ["warning", "A key is one agent's extension of the specification"],
    "unknown-key": ["warning", "A key is unknown to Claude Code, Codex and OpenClaw"],
    "field-value": ["warning", "A field's value has the wrong type or length"],
    "legacy-metadata": ["warning", "Requirements stand under a name that OpenClaw has dropped"],
    template: ["info", "The file is a template for skills, not a skill"],
  },
  links: {
    "broken-link": ["error", "A Markdown link leads to no file"],
    "missing-file": ["error", "A path in the text names no file of the skill"],
    "stale-reference": [
      "warning",
      "A picture, a link in a README or sample, or a path in passing names no file",
    ],
    "outside-link": ["warning", "A Markdown link leads out of the skill's folder"],
    "dead-outside-link": ["warning", "A Markdown link leads out of the skill, to no file"],
    "unknown-import": ["warning", "A sample imports a name that the skill's module lacks"],
    "unreadable-file": ["error", "A file is unreadable, a pipe, or a link that loops or dangles"],
  },
  commands: {
    "missing-script": ["error", "A documented command runs a script that is not there"],
    "script-folder": ["warning", "A documented command works only from the script's own folder"],
    "unknown-argument": ["error", "A script lacks a documented flag, subcommand or value"],
    "missing-argument": ["warning", "A documented command lacks a required argument"],
    "ignored-arguments": ["error", "A script reads none of its documented arguments"],
    "syntax-error": ["error", "A Python script does not parse"],
    "script-cannot-start": ["error", "A script's shebang, line ends or run bit keep it from starting"],
  },
  dependencies: {
    "undeclared-dependency": ["warning", "A script imports a package that the skill never names"],
    "bad-requirement": ["warning", "requirements.txt lists a module's name, which pip can't use"],
    "undeclared-variable": ["warning", "A script reads a key from a variable that the skill never names"],
  },
  safety: {
    secret: ["error", "A file holds a provider's key or a private key"],
    "possible-secret": ["warning", "A .env file holds what may be a secret"],
    "download-and-run": ["warning", "A download is run unseen"],
    "encoded-command": ["warning", "Encoded text is decoded and run"],
    "credential-access": ["warning", "The user's credentials are read or sent"],
    "hidden-unicode": ["warning", "Characters that a reader can't see"],
    "hidden-instruction": ["warning", "An instruction stands where rendered Markdown hides it"],
    "instruction-override": ["warning", "The agent is told to drop its other instructions"],
    "symlink-out": ["warning", "A symbolic link leads out of the skill's folder"],
    "unchecked-code": ["warning", "A compiled program, which can't be checked, is bundled"],
    "runs-on-load": ["info", "Commands run by themselves when the skill is used"],
  },
  content: {
    "thin-instructions": ["info", "The instructions say little that is particular to the job"],
    "keyword-stuffing": ["info", "Keywords or repeated lines stand in place of sentences"],
    "description-vague": ["info", "The description names nothing that a request could match"],
    "description-no-trigger": ["info", "The description does not say when to use the skill"],
    "long-instructions": ["info", "SKILL.md is over 500 lines or 5,000 tokens"],
    "placeholder-text": ["info", "A to-do mark or dummy text is left in the instructions"],
    "personal-path": ["warning", "A path exists on the author's machine only"],
    "empty-file": ["info", "A script or reference has nothing in it"],
    "unused-file": ["info", "Nothing leads an agent to a script or reference"],
    "untested-scripts": ["info", "No test exercises the scripts"],
  },
  collection: {
    "duplicate-name": ["warning", "Two skills have the same name"],
    "similar-description": ["warning", "Two descriptions are so alike that they compete for a request"],
    "nested-skill": ["warning", "A skill lies inside another, where OpenClaw does not look"],
    "linked-skill": ["warning", "A skill's folder is a link that OpenClaw may refuse"],
  },
} as const satisfies Record<RuleGroup, Record<string, Entry>>;

export type RuleName = { [Group in RuleGroup]: keyof (typeof groups)[Group] }[RuleGroup];

const catalog = Object.fromEntries(
  Object.entries(groups).flatMap(([group, rules]) =>
    Object.entries<Entry>(rules).map(([rule, [severity, title, agents]]) => [
      rule,
      { rule, group, severity, title, agents },
    ]),
  ),
) as Record<RuleName, RuleSummary & Pick<CheckFinding, "agents">>;

export function listRules(): RuleSummary[] {
  return Object.values(catalog).map(({ rule, group, severity, title }) => ({ rule, group, severity, title }));
}

export function complete({ rule, message, file, line, fix, ...given }: Observation): CheckFinding {
  const { group, severity, agents } = catalog[rule];
  const finding = { rule, group, severity: given.severity ?? severity, message, file, line, fix };
  return (given.agents ?? agents) ? { ...finding, agents: given.agents ?? agents } : finding;
}

export interface Selection {
  rules: ReadonlySet<string>;
  groups: ReadonlySet<RuleGroup>;
}

/** The rules to apply. Each name is a rule's or a group's. */
export function selectRules(
  names: { only?: readonly string[]; disable?: readonly string[] } = {},
): Selection {
  const { only = [], disable = [] } = names;
  const known = [...Object.keys(groups), ...Object.keys(catalog)];
  const unknown = [...only, ...disable].find((name) => !known.includes(name));
  if (unknown !== undefined) {
    const meant = evidentSpelling(unknown, known);
    const advice = meant ? `Did you mean ${meant}?` : "`check --list-rules` lists them.";
    throw new CoachError("input", `There is no rule or group named ${unknown}. ${advice}`);
  }
  const isIn = (list: readonly string[], { rule, group }: RuleSummary) =>
    list.includes(rule) || list.includes(group);
  const chosen = listRules().filter(
    (rule) => (only.length === 0 || isIn(only, rule)) && !isIn(disable, rule),
  );
  return {
    rules: new Set(chosen.map(({ rule }) => rule)),
    groups: new Set(chosen.map(({ group }) => group)),
  };
}
