import { type Dirent, existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import {
  type CheckedSkill,
  type CheckFinding,
  type CheckReport,
  groupBy,
  type SkillAgent,
  type StageContext,
  skillAgents,
} from "@skills-coach/core";
import { type FoundSkill, isWithin } from "@skills-coach/skill-files";
import { type CollectionMember, checkCollection, selectRules } from "@skills-coach/skill-reviewer";
import { skillsHolding, skillsUnder } from "./find.js";
import { folderOf, inspect } from "./inspect.js";

export interface CheckOptions extends StageContext {
  paths: readonly string[];
  /** The paths are files, and the skills that hold them are to be checked. */
  containing?: boolean;
  /** Names of rules or of their groups. */
  only?: readonly string[];
  disable?: readonly string[];
  /** Glob patterns of folders, from the working folder. */
  ignore?: readonly string[];
  /** The agents that the skills are for. What breaks only in another is a warning. */
  agents?: readonly SkillAgent[];
  /** Warnings fail the check too. */
  strict?: boolean;
}

/** Every rule on one folder, the skills nested in it included. It runs nothing. */
export async function checkSkill(path: string): Promise<CheckedSkill> {
  return (await inspect(folderOf(path))).checked;
}

function isLinkedOut({ path, dir, linked }: FoundSkill): boolean {
  return (
    linked && !/(^|[/\\])\.(claude|codex)[/\\]/.test(resolve(path)) && !isWithin(dirname(resolve(path)), dir)
  );
}

function totalsOf(skills: CheckedSkill[]): CheckReport["totals"] {
  const totals = { skills: skills.length, error: 0, warning: 0, info: 0, tokens: { always: 0, loaded: 0 } };
  for (const { findings, tokens } of skills) {
    for (const { severity } of findings) totals[severity]++;
    totals.tokens.always += tokens.always;
    totals.tokens.loaded += tokens.loaded;
  }
  return totals;
}

/** Checks every skill under the paths, each by itself and then all together. It runs nothing. */
export async function checkSkills(options: CheckOptions): Promise<CheckReport> {
  const { agents = skillAgents, strict, signal } = options;
  const selection = selectRules(options);
  const paths = options.containing ? skillsHolding(options.paths) : options.paths;
  const listings = new Map<string, Dirent[]>();
  const all = await skillsUnder(paths, options.ignore, { ...options, listings });
  const found = options.containing ? all.filter(({ path }) => paths.includes(path)) : all;
  const children = groupBy(all, ({ parent }) => parent);
  options.onEvent?.({ type: "progress", remaining: found.length });
  const members = new Map<string | null, CollectionMember>();
  for (const item of found) {
    signal?.throwIfAborted();
    const nested = children.get(item.dir)?.map(({ dir }) => dir) ?? [];
    const { skill, checked } = await inspect(item.path, selection, { apart: nested, listings });
    const isRepository = nested.length > 0 && existsSync(join(item.dir, ".git"));
    members.set(item.dir, {
      checked,
      file: skill?.entry ?? "SKILL.md",
      isRepository,
      linkedOut: isLinkedOut(item),
    });
  }
  for (const { dir, parent } of found) Object.assign(members.get(dir) ?? {}, { parent: members.get(parent) });

  const forAgents = (finding: CheckFinding): CheckFinding =>
    finding.agents?.some((agent) => agents.includes(agent)) === false
      ? { ...finding, severity: "warning" }
      : finding;
  const skills = checkCollection([...members.values()], selection).map((skill) => ({
    ...skill,
    findings: skill.findings.map(forAgents),
  }));
  const totals = totalsOf(skills);
  return { version: 1, passed: totals.error === 0 && !(strict && totals.warning > 0), totals, skills };
}
