import { type Failure, type Repair, range, type ScoredRollout } from "@skills-coach/core";
import { hashTree } from "@skills-coach/skill-files";
import type { Examination, Examiner } from "./examine.js";

const slowMs = 1000;
const timings = 5;
const leastSaving = 0.2;

function documentedRuns({ outcomes }: Examination) {
  return [...outcomes.values()].flatMap(({ status, task, rollout }) =>
    status === "passed" && task?.origin === "documented" && rollout ? [{ task, rollout }] : [],
  );
}

/** The two slowest scripts whose documented commands take long enough for an agent's user to notice. */
export function slowScripts(examination: Examination): Failure[] {
  const slow = documentedRuns(examination)
    .filter(({ rollout }) => rollout.durationMs >= slowMs)
    .sort((a, b) => b.rollout.durationMs - a.rollout.durationMs);
  return [...Map.groupBy(slow, ({ task }) => task.script ?? "")].slice(0, 2).map(([script, runs]) => ({
    category: "slow",
    rootCause: `${script} is slow.`,
    fix: "Make it faster by a better algorithm or by caching within a run, with exactly the same output.",
    ...{
      difficulty: "hard",
      confidence: 0.5,
      affectedFiles: [script],
      evidence: `It takes ${runs[0]?.rollout.durationMs} ms.`,
    },
    taskIds: runs.slice(0, 1).map(({ task }) => task.id),
  }));
}

const productOf = ({ answer, outputs }: ScoredRollout) => answer + hashTree(outputs);

/** An edit for speed has to leave every documented command's output as it was, and win each of five timings by a fifth. */
export async function proveFaster(
  failure: Failure,
  before: Examination,
  after: Examination,
  deps: Examiner,
): Promise<Pick<Repair, "proven" | "evidence">> {
  for (const { task, rollout } of documentedRuns(before)) {
    const now = after.outcomes.get(task.id)?.rollout;
    if (!now || productOf(now) !== productOf(rollout))
      return { proven: false, evidence: `The output of ${task.title} changed.` };
  }
  const task = before.outcomes.get(failure.taskIds[0] ?? "")?.task;
  if (!task) return { proven: false, evidence: "There is no command to time." };
  const times: [old: number[], edited: number[]] = [[], []];
  // One at a time and by turns, so that a busy machine slows both alike.
  for (const trial of range(timings)) {
    times[0].push((await deps.rollout(before.skill, task, trial + 2)).durationMs);
    times[1].push((await deps.rollout(after.skill, task, trial + 2)).durationMs);
  }
  const [old, edited] = [Math.min(...times[0]), Math.max(...times[1])];
  const measured = `its slowest of ${timings} runs took ${edited} ms, and the original's fastest ${old} ms`;
  const proven = edited <= old * (1 - leastSaving);
  return {
    proven,
    evidence: proven ? `The output is the same, and ${measured}.` : `It is not clearly faster: ${measured}.`,
  };
}
