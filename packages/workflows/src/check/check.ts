import { type Dirent, existsSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import {
  type CheckedSkill,
  type CheckFinding,
  type CheckReport,
  CoachError,
  groupBy,
  isCoachError,
  messageOf,
  type Skill,
  type SkillAgent,
  type StageContext,
  skillAgents,
  sum,
} from "@skills-coach/core";
import { type FoundSkill, isWithin } from "@skills-coach/skill-files";
import { type CollectionMember, checkCollection, selectRules } from "@skills-coach/skill-reviewer";
import { skillsHolding, skillsUnder } from "./find.js";
import { folderOf, inspect, surroundingsOf } from "./inspect.js";
import { globMatcher, isSuppressed, type Policy, severityRules, slashed } from "./policy.js";

export interface CheckOptions extends StageContext, Policy {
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
  /** First makes the repairs that have one possible meaning, in the skills themselves. */
  fix?: boolean;
  /** A file of known findings, which are left out. With `updateBaseline` it is first written anew. */
  baseline?: string;
  updateBaseline?: boolean;
  /** A git ref. Only the findings that came since the branch left it are given. */
  changedSince?: string;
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

const findingsIn = (skills: readonly CheckedSkill[]) => sum(skills.map(({ findings }) => findings.length));

/** A SKILL.md with no frontmatter that its parent leads to is a page of the parent, and no skill. */
function isPage({ findings }: CheckedSkill, dir: string, parent?: Skill & { dir: string }): boolean {
  if (!parent || !findings.some(({ rule }) => rule === "frontmatter-missing")) return false;
  return parent.body.includes(`${slashed(relative(parent.dir, dir))}/SKILL.md`);
}

/** Applies the rules to each skill by itself and then to all together. With `changed`, the others are only compared. */
async function checkAll(options: CheckOptions, changed?: readonly string[]) {
  const { agents = skillAgents, signal } = options;
  const selection = selectRules(options);
  const forComparing = selectRules({ only: ["collection"] });
  const weigh = await severityRules(options);
  const author = { allowedKeys: options.allowedKeys, isProjectPath: await globMatcher(options.projectPaths) };
  const paths = options.containing ? skillsHolding(options.paths) : options.paths;
  const listings = new Map<string, Dirent[]>();
  const all = await skillsUnder(paths, options.ignore, { ...options, listings });
  const found = options.containing ? all.filter(({ path }) => paths.includes(path)) : all;
  const children = groupBy(all, ({ parent }) => parent);
  options.onEvent?.({ type: "progress", remaining: found.length });
  const members = new Map<string | null, CollectionMember>();
  const parents = new Map<string | null, Skill & { dir: string }>();
  const fixed: string[] = [];

  /** Gives whether anything was written. A skill that can't be written to does not stop the rest. */
  async function fix(path: string, skill: Skill & { dir: string }): Promise<boolean> {
    const { fixSkill } = await import("./fix.js");
    const isWanted = (current: Skill, finding: CheckFinding) =>
      selection.rules.has(finding.rule) && Boolean(weigh(path, finding)) && !isSuppressed(current, finding);
    const files = await fixSkill(path, { skill, ...surroundingsOf(skill.dir, author) }, isWanted).catch(
      (error) => {
        if (!isCoachError(error, "input") && !("syscall" in error)) throw error;
        options.onEvent?.({ type: "notice", message: `${path} is not fixed: ${messageOf(error)}` });
        return [];
      },
    );
    fixed.push(...files);
    return files.length > 0;
  }

  for (const item of found) {
    signal?.throwIfAborted();
    const nested = children.get(item.dir)?.map(({ dir }) => dir) ?? [];
    const isTouched = changed?.some((file) => file.startsWith(item.dir + sep)) ?? true;
    const rules = isTouched ? selection : forComparing;
    let { skill, checked } = await inspect(item.path, rules, { apart: nested, listings }, author);
    if (options.fix && skill && checked.findings.length > 0 && (await fix(item.path, skill)))
      ({ skill, checked } = await inspect(item.path, rules, { apart: nested }, author));
    if (isPage(checked, item.dir, parents.get(item.parent))) continue;
    if (skill && nested.length > 0) parents.set(item.dir, skill);
    const findings = checked.findings.filter((finding) => !(skill && isSuppressed(skill, finding)));
    members.set(item.dir, {
      checked: { ...checked, findings },
      file: skill?.entry ?? "SKILL.md",
      isRepository: nested.length > 0 && existsSync(join(item.dir, ".git")),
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
    findings: skill.findings.flatMap((finding) => weigh(skill.path, forAgents(finding)) ?? []),
  }));
  return { found: findingsIn(skills), skills, fixed };
}

async function checkChanges(options: CheckOptions, ref: string) {
  if (options.containing || options.fix || options.updateBaseline)
    throw new CoachError(
      "input",
      "--changed-since does not go with --containing, --fix or --update-baseline.",
    );
  const { findingsSince } = await import("./earlier.js");
  const { all, fresh } = await findingsSince(
    ref,
    options.paths.map(folderOf),
    async (paths, changed) => (await checkAll({ ...options, paths }, changed)).skills,
  );
  return { found: findingsIn(all), skills: fresh, fixed: [] };
}

/** Checks every skill under the paths. It runs nothing, and writes only with `fix` or `updateBaseline`. */
export async function checkSkills(options: CheckOptions): Promise<CheckReport> {
  const { strict, baseline, changedSince } = options;
  if (options.updateBaseline && !baseline)
    throw new CoachError("input", "--update-baseline needs --baseline, with the file to write.");
  const result = changedSince ? await checkChanges(options, changedSince) : await checkAll(options);
  let { skills } = result;
  if (baseline) {
    const { withoutBaseline, writeBaseline } = await import("./baseline-file.js");
    if (options.updateBaseline) writeBaseline(skills, baseline, selectRules(options).rules);
    skills = withoutBaseline(skills, baseline);
  }
  const totals = totalsOf(skills);
  return {
    version: 1,
    passed: totals.error === 0 && !(strict && totals.warning > 0),
    totals,
    skills,
    ...((baseline || changedSince) && { known: result.found - findingsIn(skills) }),
    ...(options.fix && { fixed: result.fixed }),
  };
}
