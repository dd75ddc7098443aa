import { CoachError, type Skill, type Task } from "@skills-coach/core";
import type { Run } from "@skills-coach/run-manager";
import { changedPaths } from "@skills-coach/skill-files";
import { type Sampler, tasksToFiles } from "@skills-coach/task-sampler";

type Split = "train" | "test";

/** The same sampler, which adds each task that it hands out to `drawn` and to the run folder. An empty split is an error. */
export function savingTasks(sampler: Sampler, run: Run, drawn: Record<Split, Task[]>): Sampler {
  function save(split: Split, tasks: Task[]): Task[] {
    const known = new Set(drawn[split].map(({ id }) => id));
    const fresh = tasks.filter(({ id }) => !known.has(id));
    run.writeFiles("tasks", tasksToFiles(fresh));
    drawn[split].push(...fresh);
    if (drawn[split].length > 0) return tasks;
    throw new CoachError(
      "model",
      `There are no unused ${split} tasks. Add cases to evals/evals.json, or name a stronger model.`,
    );
  }
  return {
    ...sampler,
    training: async () => save("train", await sampler.training()),
    draw: async (split, total) => save(split, await sampler.draw(split, total)),
    harder: async (around, amount) => save("train", await sampler.harder(around, amount)),
  };
}

/** Saves the files in which a variant differs from the skill. */
export function variantSaver(run: Run, base: Skill): (variant: { round: number; skill: Skill }) => void {
  const counts = new Map<number, number>();
  return ({ round, skill }) => {
    const index = counts.get(round) ?? 0;
    counts.set(round, index + 1);
    const name = index < 26 ? String.fromCharCode(97 + index) : String(index + 1);
    const changed = changedPaths(base.files, skill.files);
    const folder = `optimization/iteration_${String(round).padStart(3, "0")}/variant_${name}`;
    run.writeFiles(folder, new Map([...skill.files].filter(([path]) => changed.includes(path))));
  };
}
