import type { CommandLine, Skill, Task } from "@skills-coach/core";
import { changedPaths, levelOf } from "@skills-coach/skill-files";
import { diagnose } from "./diagnose.js";
import { type Examination, type Examiner, examine } from "./examine.js";

function namesIn({ parameters, subcommands }: CommandLine): string[] {
  return [
    ...parameters.flatMap(({ flags }) => flags),
    ...subcommands.flatMap((sub) => [sub.name, ...namesIn(sub)]),
  ];
}

/** What an edit broke, if anything. A new finding on something that was faulty already was only uncovered. */
export function findDamage(
  tasks: readonly Task[],
  before: Examination,
  after: Examination,
): string | undefined {
  const faulty = new Set(before.review.findings.map(({ subject }) => subject));
  const finding = after.review.findings.find(({ subject }) => !faulty.has(subject));
  if (finding) return `It causes a new defect: ${finding.message}`;
  if (after.capabilities.commands.length < before.capabilities.commands.length)
    return "It removes a documented command.";
  for (const script of before.capabilities.scripts) {
    const edited = after.capabilities.scripts.find(({ path }) => path === script.path);
    if (script.syntaxErrorLine === null && edited?.syntaxErrorLine)
      return `${script.path} no longer parses at line ${edited.syntaxErrorLine}.`;
    const lost = namesIn(script).find((name) => !edited || !namesIn(edited).includes(name));
    if (lost) return `${script.path} no longer accepts ${lost}.`;
  }
  const broken = tasks.find(
    ({ id }) => before.outcomes.get(id)?.status === "passed" && after.outcomes.get(id)?.status !== "passed",
  );
  return broken && `It breaks ${broken.title}: ${after.outcomes.get(broken.id)?.detail}`;
}

/** A model's edit to code must pass the skill's own tests, unless they failed before it too. */
export async function findTestDamage(
  before: Examination,
  after: Examination,
  deps: Examiner,
): Promise<string | undefined> {
  const task = before.tests;
  if (
    !task ||
    changedPaths(before.skill.files, after.skill.files).every((path) => levelOf(path) === "markdown")
  )
    return undefined;
  if ((await deps.rollout(after.skill, task, 0)).score === 1) return undefined;
  const rollout = await deps.rollout(before.skill, task, 0);
  if (rollout.score === 1) return "It breaks the skill's own tests.";
  const { category, rootCause } = diagnose({ task, rollout }, before.skill, before.capabilities);
  return category === "cannot_run_here"
    ? `The skill's own tests can't be run on it: ${rootCause}`
    : undefined;
}

/** Gives the function that says what a model's edit of `base` breaks. */
export function damageFinder(
  base: Skill,
  tasks: readonly Task[],
  { onEvent: _, ...deps }: Examiner,
): (edited: Skill) => Promise<string | undefined> {
  let examining: Promise<Examination> | undefined;
  return async (edited) => {
    examining ??= examine(base, tasks, deps);
    const before = await examining;
    const after = await examine(edited, tasks, deps, before, ["blocked", "passed", "failed"]);
    return findDamage(tasks, before, after) ?? findTestDamage(before, after, deps);
  };
}
