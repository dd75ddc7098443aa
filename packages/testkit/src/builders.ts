import { blankRollout, type Rollout, type ScoredRollout, type Task } from "@skills-coach/core";

export function aTask(fields: Partial<Task> = {}): Task {
  return {
    id: "train/task_001",
    title: "A task",
    kind: "standard",
    origin: "author",
    prompt: "Do the job.",
    files: new Map(),
    checks: [{ type: "contains", value: "done" }],
    ...fields,
  };
}

export function aRollout(fields: Partial<Rollout> = {}): Rollout {
  return { ...blankRollout("train/task_001", 0), skillLoaded: true, ...fields };
}

/** A rollout of the task with the given score; null makes it an error. */
export function aScoredRollout(
  task: Task,
  score: number | null,
  fields: Partial<Rollout> = {},
): ScoredRollout {
  const results = task.checks.map((check) => ({ check, passed: score === 1, evidence: "" }));
  const status = score === null ? "error" : "finished";
  return {
    ...aRollout({ taskId: task.id, status, ...fields }),
    score,
    results: score === null ? [] : results,
  };
}

/** A reflector's idea as its reply has it: a new sentence or, with a passage, a replacement. */
export function anIdea(text: string, { passage = "", ...fields }: Record<string, unknown> = {}) {
  const edits = [{ action: passage ? "replace" : "insert", passage, text }];
  return { failures: [1, 2], cause: "A rule is missing.", known: null, fault: "skill", edits, ...fields };
}
