import {
  type CatalogTask,
  clip,
  mean,
  messageOf,
  type SelfTestFindings,
  type SelfTestTask,
  type SkillDecision,
} from "@skills-coach/core";
import { outcomeOf, runTask, type TaskDependencies, type TaskRecord, type TaskSettings } from "./run-task.js";

const selfCorrectionBelow = 50;

function averageOf(tasks: readonly SelfTestTask[]): number | null {
  const scores = tasks.flatMap(({ score }) => score ?? []);
  return scores.length > 0 ? mean(scores) : null;
}

/** The skills that proved themselves, then what the judge missed in the weakest answers. */
function insightsOf(tasks: readonly SelfTestTask[], skills: readonly SkillDecision[]): string[] {
  const gains = tasks.flatMap(({ id, title }) =>
    skills
      .filter(({ kept, taskId }) => kept && taskId === id)
      .map((skill) => `${skill.id} helps with "${title}": ${skill.reason}.`),
  );
  const lessons = tasks
    .flatMap(({ title, status, answers }) => {
      const judged = answers.findLast(
        ({ score, unfinished, skill }) => score !== null && !unfinished && !skill,
      );
      return status === "fail" && judged?.feedback ? [{ title, ...judged }] : [];
    })
    .sort((a, b) => Number(a.score) - Number(b.score))
    .map(({ title, feedback }) => `On "${title}": ${clip(feedback, 300)}`);
  return [...gains, ...lessons].slice(0, 3);
}

/** The user chose these skills, so they are vetted and counted like any other but need no trial. */
async function installRequired(ids: readonly string[], decisions: SkillDecision[], deps: TaskDependencies) {
  const { installer, onEvent } = deps;
  const missing = ids.filter((id) => !installer.has(id));
  if (missing.length > 0)
    onEvent?.({ type: "stage", title: "Installing the skills that IDENTITY.md requires" });
  for (const id of missing) {
    const staged = await installer.stage(id);
    const refusal = "refusal" in staged ? staged.refusal : installer.keep(staged);
    decisions.push({ id, taskId: null, kept: !refusal, reason: refusal ?? "IDENTITY.md requires it" });
    onEvent?.({ type: "note", message: refusal ? `rejected ${id}: ${refusal}` : `kept ${id}` });
  }
}

/**
 * Runs the tasks in turn, so that a skill that one of them proves is there for the next.
 * It never rejects: a run that fails or is interrupted gives what it found, with the reason in `stopped`.
 */
export async function selfTest(
  input: TaskSettings & { tasks: readonly CatalogTask[]; required: readonly string[] },
  deps: TaskDependencies,
): Promise<SelfTestFindings> {
  const records: TaskRecord[] = [];
  const corrections: SkillDecision[] = [];
  const outcomes = () => records.flatMap((record) => outcomeOf(record, input.threshold));
  let selfCorrected = false;
  let stopped: string | null = null;
  try {
    for (const task of input.tasks) {
      deps.onEvent?.({ type: "stage", title: `${task.id} (${task.difficulty}): ${task.title}` });
      const record = { task, answers: [], standing: [], skills: [] };
      records.push(record);
      await runTask(record, input, deps);
    }
    // An answer that ran out of time shows no lack of a skill.
    const answered = outcomes().filter(({ answers }) => answers.some(({ unfinished }) => !unfinished));
    const average = averageOf(answered);
    selfCorrected = average !== null && average < selfCorrectionBelow;
    if (selfCorrected) await installRequired(input.required, corrections, deps);
  } catch (error) {
    stopped = deps.signal?.aborted ? "It was interrupted." : deps.mask(messageOf(error));
  }

  const tasks = outcomes();
  const average = averageOf(tasks);
  const skills = [...records.flatMap((record) => record.skills), ...corrections];
  return {
    ...{ tasks, skills, selfCorrected, stopped },
    passed: tasks.filter(({ status }) => status === "pass").length,
    average: average === null ? null : Math.round(average * 10) / 10,
    installed: skills.filter(({ kept }) => kept).map(({ id }) => id),
    insights: insightsOf(tasks, skills),
  };
}
