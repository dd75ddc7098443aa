import { join } from "node:path";
import {
  type Arms,
  type Attempt,
  count,
  mean,
  percent,
  type Skill,
  type StageContext,
} from "@skills-coach/core";
import { evalCaseOf } from "@skills-coach/eval-scaffold";
import type { Run } from "@skills-coach/run-manager";

const file = "tasks/suggested_evals.json";

function scoresByTask(attempts: readonly Attempt[]): Map<string, number> {
  const scored = attempts.filter(({ rollout }) => rollout.score !== null);
  const byTask = [...Map.groupBy(scored, ({ task }) => task.id)];
  return new Map(byTask.map(([id, trials]) => [id, mean(trials.map(({ rollout }) => rollout.score ?? 0))]));
}

/** What a task showed, if anything. */
function finding(baseline: number | undefined, candidate = baseline): string | undefined {
  if (baseline === undefined || candidate === undefined) return undefined;
  if (baseline !== candidate)
    return `The skill scored ${percent(baseline)}, and the edited copy ${percent(candidate)}.`;
  return baseline < 1 ? `The skill scored ${percent(baseline)}.` : undefined;
}

/** Saves the generated tasks that found a failure or told the arms apart, as cases that the author can adopt. */
export function offerEvals(
  run: Run,
  skill: Skill,
  attempts: Arms<Attempt[]>,
  { onEvent }: StageContext,
): void {
  const [baseline, candidate] = [scoresByTask(attempts.baseline), scoresByTask(attempts.candidate)];
  const tasks = new Map(attempts.baseline.map(({ task }) => [task.id, task]));
  const evals = [...tasks.values()]
    .filter(({ origin }) => origin === "generated")
    .sort((a, b) => a.id.localeCompare(b.id))
    .flatMap((task) => {
      const note = finding(baseline.get(task.id), candidate.get(task.id));
      if (!note) return [];
      // The run's id keeps a case apart from the author's, and from those of other runs.
      const id = `${run.record.id}-${task.id.replace("/task_", "-")}`;
      return { id, origin: "generated", note, ...evalCaseOf(task) };
    });
  if (evals.length === 0) return;
  run.writeJson(file, { skill_name: skill.name, evals });
  onEvent?.({
    type: "notice",
    message: `${count(evals.length, "generated task")} found a failure or told the two versions apart. Read ${join(run.record.dir, file)}, and copy the cases that you agree with to evals/evals.json.`,
  });
}
