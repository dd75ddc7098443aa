import { join } from "node:path";
import { detectCapabilities } from "@skills-coach/capability-detector";
import {
  type CheckFinding,
  isCoachError,
  messageOf,
  type Skill,
  type StageContext,
} from "@skills-coach/core";
import { applyEdits, openSkill, surroundingsOf, writeChanges } from "@skills-coach/skill-files";
import { findDefects, type ReviewInput, selectRules } from "@skills-coach/skill-reviewer";
import type { CheckJob, JobSettings } from "./check-job.js";
import { globMatcher, isSuppressed, type Policy, severityRules } from "./policy.js";

/** One repair may uncover another, but not without end. */
const mostRepairs = 200;

/** Makes the repairs that have one possible meaning, in the skill's own folder. Gives the files that it wrote. */
async function fixSkill(
  path: string,
  input: Omit<ReviewInput, "capabilities"> & { skill: { dir: string } },
  isWanted: (skill: Skill, finding: CheckFinding) => boolean,
): Promise<string[]> {
  let skill: Skill = input.skill;
  const tried = new Set<string>();
  while (tried.size < mostRepairs) {
    const capabilities = await detectCapabilities(skill, { tests: false });
    const { findings } = findDefects({ ...input, skill, capabilities }, (finding) =>
      isWanted(skill, finding),
    );
    const nameOf = ({ file, subject, message }: (typeof findings)[number]) => `${file} ${subject} ${message}`;
    const next = findings.find((finding) => finding.mechanical && !tried.has(nameOf(finding)));
    if (!next) break;
    tried.add(nameOf(next));
    skill = applyEdits(skill, next.edits);
  }
  if (skill === input.skill) return [];
  return writeChanges(input.skill.dir, input.skill.files, skill.files).map((file) => join(path, file));
}

/** Gives the files that it wrote. A skill that can't be written to does not stop the rest. */
export async function fixSkills(
  jobs: readonly CheckJob[],
  options: JobSettings & Policy & StageContext,
): Promise<string[]> {
  const { rules } = selectRules(options);
  const weigh = await severityRules(options);
  const isProjectPath = await globMatcher(options.projectPaths);
  const fixed: string[] = [];
  for (const { path, nested } of jobs) {
    options.signal?.throwIfAborted();
    const isWanted = (current: Skill, finding: CheckFinding) =>
      rules.has(finding.rule) && Boolean(weigh(path, finding)) && !isSuppressed(current, finding);
    try {
      const skill = openSkill(path, { apart: nested });
      fixed.push(...(await fixSkill(path, { skill, isProjectPath, ...surroundingsOf(skill.dir) }, isWanted)));
    } catch (error) {
      if (!isCoachError(error, "input") && !(error instanceof Error && "syscall" in error)) throw error;
      options.onEvent?.({ type: "notice", message: `${path} is not fixed: ${messageOf(error)}` });
    }
  }
  return fixed;
}
