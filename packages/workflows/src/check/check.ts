import type { Dirent } from "node:fs";
import { sep } from "node:path";
import {
  type CheckedSkill,
  type CheckFinding,
  type CheckReport,
  CoachError,
  type SkillAgent,
  type StageContext,
  skillAgents,
  sum,
} from "@skills-coach/core";
import { isWithin } from "@skills-coach/skill-files";
import { checkCollection, selectRules } from "@skills-coach/skill-reviewer";
import { type CheckCache, throughCache } from "./cache.js";
import type { CheckJob, JobOutcome } from "./check-job.js";
import { skillsHolding, skillsUnder } from "./find.js";
import { folderOf, inspect } from "./inspect.js";
import { membersOf } from "./members.js";
import { type Policy, severityRules } from "./policy.js";
import { runJobs } from "./threads.js";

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
  /** Keeps each skill's findings, and checks it again only when it or what it refers to has changed. */
  cache?: CheckCache;
  /** How many threads share the skills. By default one for each core, where there are enough skills. */
  threads?: number;
}

/** Every rule on one folder, the skills nested in it included. It runs nothing. */
export async function checkSkill(path: string): Promise<CheckedSkill> {
  return (await inspect(folderOf(path))).checked;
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

/** Applies the rules to each skill by itself and then to all together. With `changed`, the others are only compared. */
async function checkAll(options: CheckOptions, changed?: readonly string[]) {
  const { agents = skillAgents, cache, only, disable, allowedKeys, projectPaths } = options;
  const settings = { only, disable, allowedKeys, projectPaths };
  const selection = selectRules(settings);
  const weigh = await severityRules(options);
  const paths = options.containing ? skillsHolding(options.paths) : options.paths;
  const listings = new Map<string, Dirent[]>();
  const all = await skillsUnder(paths, options.ignore, { ...options, listings });
  const found = options.containing ? all.filter(({ path }) => paths.includes(path)) : all;
  const children = Map.groupBy(all, ({ parent }) => parent);
  const jobs = found.map(({ path, dir }) => ({
    path,
    dir,
    nested: children.get(dir)?.map((child) => child.dir) ?? [],
    isCompared: changed !== undefined && !changed.some((file) => file.startsWith(dir + sep)),
  }));

  function run(some: readonly CheckJob[]): Promise<JobOutcome[]> {
    options.onEvent?.({ type: "progress", remaining: some.length });
    return runJobs(some, settings, { ...options, listings });
  }
  const outcomes = new Map<string | null, JobOutcome>();
  function keep(done: readonly CheckJob[], results: JobOutcome[]): void {
    for (const [index, outcome] of results.entries()) outcomes.set(done[index]?.dir ?? "", outcome);
  }
  keep(
    jobs,
    await (cache && !changed ? throughCache({ jobs, paths, settings, listings }, cache, run) : run(jobs)),
  );

  let fixed: string[] = [];
  if (options.fix) {
    const faulty = jobs.filter(
      ({ dir }) => outcomes.get(dir)?.entry && outcomes.get(dir)?.checked.findings.length,
    );
    fixed = await (await import("./fix.js")).fixSkills(faulty, options);
    const written = faulty.filter(({ path }) => fixed.some((file) => isWithin(path, file)));
    keep(written, await runJobs(written, settings, options));
  }

  const forAgents = (finding: CheckFinding): CheckFinding =>
    finding.agents?.some((agent) => agents.includes(agent)) === false
      ? { ...finding, severity: "warning" }
      : finding;
  const skills = checkCollection(membersOf(found, outcomes), selection).map((skill) => ({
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

/** Checks every skill under the paths. It runs nothing, and writes only with `fix`, `updateBaseline` or `cache`. */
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
