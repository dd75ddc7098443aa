import { isCoachError, type Skill } from "@skills-coach/core";
import { evalsOf, readEvals } from "./read-evals.js";
import { type EvalCase, isPlaceholder, type Suite } from "./suite.js";

export const preflightChecks = ["readiness", "triggers", "artifacts", "files"] as const;
type Name = (typeof preflightChecks)[number];

export interface PreflightCheck {
  name: string;
  passed: boolean;
  errors: string[];
  notes: string[];
}

function problemsAbout(suite: Suite, about: EvalCase["problems"][number]["about"]): string[] {
  return suite.cases.flatMap(({ task, file, problems }) =>
    problems
      .filter((problem) => problem.about === about)
      .map(({ message }) => `${file}, case ${task.id}: ${message}.`),
  );
}

const isDummy = (text: string) => /^(?:(\w)\1+$|lorem ipsum\b)/i.test(text.trim());

function coverage(suite: Suite): string[] {
  const triggers = suite.triggers.filter(({ prompt }) => !isDummy(prompt));
  return [true, false]
    .filter((wanted) => !triggers.some(({ shouldTrigger }) => shouldTrigger === wanted))
    .map(
      (wanted) =>
        `There is no real request that should ${wanted ? "" : "not "}trigger the skill. Add one to evals/triggers.json.`,
    );
}

const isAboutTriggers = ({ reason }: Suite["unread"][number]) => reason.startsWith("trigger case");
const describe = ({ file, reason }: Suite["unread"][number]) => `${file}: ${reason}.`;

const rules: Record<
  Name,
  (skill: Skill, suite: Suite, isVague: boolean) => { errors: string[]; notes?: string[] }
> = {
  readiness: (skill, suite, isVague) => ({
    errors: [
      ...(isVague || isPlaceholder(skill.description)
        ? [`${skill.entry} has no real description, which says what the skill is for and when to use it.`]
        : []),
      ...(suite.cases.some(({ task }) => !isPlaceholder(task.prompt))
        ? []
        : [
            `There is no real case. ${suite.cases.length > 0 ? "Fill in a placeholder" : "Run `skills-coach init`, and add one"} in evals/evals.json.`,
          ]),
      ...coverage(suite),
    ],
    notes: [...suite.unread.filter((item) => !isAboutTriggers(item)).map(describe), ...suite.notices],
  }),
  triggers(_, suite) {
    const negative = new Set(
      suite.triggers.filter(({ shouldTrigger }) => !shouldTrigger).map(({ prompt }) => prompt),
    );
    const contradictions = suite.triggers.filter(
      ({ shouldTrigger, prompt }) => shouldTrigger && negative.has(prompt),
    );
    return {
      errors: [
        ...coverage(suite),
        ...suite.unread.filter(isAboutTriggers).map(describe),
        ...contradictions.map(({ id }) => `Trigger case ${id} is in both lists.`),
      ],
    };
  },
  artifacts: (_, suite) => ({
    errors:
      suite.cases.length === 0
        ? ["There are no cases."]
        : [...problemsAbout(suite, "placeholder"), ...problemsAbout(suite, "checks")],
  }),
  files: (_, suite) => ({ errors: problemsAbout(suite, "files") }),
};

/** The static checks of a skill's evals. Nothing is run. `isVague` says that no request could match the description. */
export function preflight(
  skill: Skill,
  names: readonly Name[] = preflightChecks,
  { isVague = false } = {},
): PreflightCheck[] {
  try {
    const suite = readEvals(evalsOf(skill));
    return names.map((name) => {
      const { errors, notes = [] } = rules[name](skill, suite, isVague);
      return { name, passed: errors.length === 0, errors, notes };
    });
  } catch (error) {
    if (!isCoachError(error, "input")) throw error;
    // A malformed file is one of the things that a preflight is there to find.
    return names.map((name) => ({ name, passed: false, errors: [error.message], notes: [] }));
  }
}
