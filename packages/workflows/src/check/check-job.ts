import { relative, sep } from "node:path";
import { type CheckedSkill, escapeRegExp } from "@skills-coach/core";
import type { Listings } from "@skills-coach/skill-files";
import { descriptionTerms, selectRules } from "@skills-coach/skill-reviewer";
import { type Answers, notingDisk } from "./disk-answers.js";
import { inspect } from "./inspect.js";
import { globMatcher, isSuppressed } from "./policy.js";

/** One skill to check. A job, its settings and its outcome are plain data, which a thread or a cache can take. */
export interface CheckJob {
  path: string;
  dir: string;
  /** The real paths of the skills inside it. */
  nested: string[];
  /** It is unchanged, and is only compared with the others. */
  isCompared: boolean;
}

/** All the settings that an outcome depends on. */
export interface JobSettings {
  only?: readonly string[];
  disable?: readonly string[];
  allowedKeys?: readonly string[];
  projectPaths?: readonly string[];
}

export interface JobOutcome {
  checked: CheckedSkill;
  /** The name of its SKILL.md. Null when that can't be read. */
  entry: string | null;
  /** The nested skills in whose folder its text names a SKILL.md, as `rules/NAME/SKILL.md` does for all in rules/. */
  pages: string[];
  terms: string[];
  answers: Answers;
}

const namesPageIn = (folder: string, body: string) =>
  new RegExp(`${escapeRegExp(folder)}/(?:\\S{1,200}/)?SKILL\\.md`).test(body);

export async function jobRunner(settings: JobSettings, listings?: Listings) {
  const selection = selectRules(settings);
  const forComparing = selectRules({ only: ["collection"] });
  const author = {
    allowedKeys: settings.allowedKeys,
    isProjectPath: await globMatcher(settings.projectPaths),
  };
  const noteAnswers = notingDisk();
  return async ({ path, dir, nested, isCompared }: CheckJob): Promise<JobOutcome> => {
    const { disk, answers } = noteAnswers();
    const rules = isCompared ? forComparing : selection;
    const { skill, checked } = await inspect(path, rules, { ...author, apart: nested, listings, disk });
    const findings = checked.findings.filter((finding) => !(skill && isSuppressed(skill, finding)));
    return {
      checked: { ...checked, findings },
      entry: skill?.entry ?? null,
      pages: nested.filter((inner) =>
        namesPageIn(relative(dir, inner).split(sep)[0] ?? "", skill?.body ?? ""),
      ),
      terms: descriptionTerms(checked.description),
      answers,
    };
  };
}
