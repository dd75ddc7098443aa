import {
  type Attempt,
  type Capabilities,
  clip,
  type ExactComparison,
  type ExactOutcome,
  type ExactStatus,
  type Failure,
  type Finding,
  type Review,
  type RunRollout,
  type Skill,
  type StageContext,
  settleAll,
  type Task,
} from "@skills-coach/core";
import { changedPaths, levelOf } from "@skills-coach/skill-files";
import { analyzeFailures } from "./analyze.js";
import { printedError } from "./printed-error.js";

/** What can be known of a skill without running it. */
export interface Inspection {
  capabilities: Capabilities;
  review: Review;
  /** The skill's own tests, if it has any. */
  tests?: Task;
  /** A command task as this version of the skill documents it. Null if it can't be run as it stands. */
  follow(task: Task): Task | null;
}

export interface Examiner extends StageContext {
  inspect(skill: Skill): Promise<Inspection>;
  rollout: RunRollout;
}

/** Every exact check of one version of a skill. */
export interface Examination extends Inspection {
  skill: Skill;
  outcomes: Map<string, ExactOutcome>;
  failures: Failure[];
}

export const findingKey = ({ rule, subject, message }: Finding) => `${rule}\0${subject}\0${message}`;

const namesMarkdown = (text = "") => /\.md\b/i.test(text);

/** Whether only the instructions changed, in a skill whose other files name no Markdown file to read. */
function isUnseenByCode(changed: readonly string[], { entry, files }: Skill): boolean {
  if (changed.some((path) => path !== entry)) return false;
  return [...files].every(
    ([path, { content }]) => levelOf(path) === "markdown" || !namesMarkdown(content.toString("latin1")),
  );
}

export async function examine(
  skill: Skill,
  tasks: readonly Task[],
  deps: Examiner,
  earlier?: Examination,
  reused: readonly ExactStatus[] = ["blocked"],
): Promise<Examination> {
  const inspection = await deps.inspect(skill);
  const changed = earlier ? changedPaths(earlier.skill.files, skill.files) : [];
  const sameCode = changed.every((path) => levelOf(path) === "markdown");
  const unseen = earlier && isUnseenByCode(changed, skill);

  /** A command that would only do the same again is not run again. */
  function settled(task: Task) {
    const outcome = earlier?.outcomes.get(task.id);
    if (!outcome || outcome.task?.command !== task.command) return undefined;
    const stillPasses = outcome.status === "passed" && unseen && !namesMarkdown(task.command);
    return stillPasses || (sameCode && reused.includes(outcome.status)) ? outcome.rollout : undefined;
  }
  const current = tasks.flatMap((task) => inspection.follow(task) ?? []);
  deps.onEvent?.({ type: "progress", remaining: current.filter((task) => !settled(task)).length });
  const attempts: Attempt[] = await settleAll(
    current.map(async (task) => ({ task, rollout: settled(task) ?? (await deps.rollout(skill, task, 0)) })),
  );
  const { capabilities, review } = inspection;
  const failures = analyzeFailures({ skill, capabilities, findings: review.findings, attempts });

  function outcomeOf({ id }: Task): ExactOutcome {
    const attempt = attempts.find(({ task }) => task.id === id);
    if (!attempt) return { status: "blocked", detail: "It now has a value for the reader to fill in." };
    if (attempt.rollout.score === null)
      return { ...attempt, status: "blocked", detail: attempt.rollout.error ?? "" };
    const failure = failures.find(({ taskIds }) => taskIds.includes(id));
    const error = failure ? undefined : printedError(attempt);
    if (error)
      return { ...attempt, status: "blocked", detail: `It exits with 0, but says: ${clip(error, 200)}` };
    if (!failure) return { ...attempt, status: "passed", detail: "" };
    return {
      ...attempt,
      status: failure.category === "cannot_run_here" ? "blocked" : "failed",
      detail: failure.rootCause,
    };
  }
  return {
    ...inspection,
    skill,
    failures,
    outcomes: new Map(tasks.map((task) => [task.id, outcomeOf(task)])),
  };
}

/** One row for each rule that found nothing, each finding, each command and each probe. */
export function compareExaminations(
  tasks: readonly Task[],
  before: Examination,
  after: Examination,
): ExactComparison[] {
  const passed: ExactOutcome = { status: "passed", detail: "" };
  const statics = before.review.rules.flatMap(({ rule, title }): ExactComparison[] => {
    const findings = before.review.findings.filter((finding) => finding.rule === rule);
    if (findings.length === 0) return [{ title, source: "static", baseline: passed, candidate: passed }];
    return findings.map((finding) => {
      const isNew = (other: Finding) => !findings.map(findingKey).includes(findingKey(other));
      const left = after.review.findings.find(
        (other) =>
          findingKey(other) === findingKey(finding) || (other.subject === finding.subject && isNew(other)),
      );
      return {
        title: `${title} (${finding.file}:${finding.line})`,
        source: "static",
        baseline: { status: "failed", detail: finding.message },
        candidate: left ? { status: "failed", detail: left.message } : passed,
      };
    });
  });
  const runs = tasks.flatMap(({ id, title, origin }): ExactComparison[] => {
    const [baseline, candidate] = [before.outcomes.get(id), after.outcomes.get(id)];
    return baseline && candidate
      ? [{ title, source: origin === "probe" ? "probe" : "command", baseline, candidate }]
      : [];
  });
  return [...statics, ...runs];
}
