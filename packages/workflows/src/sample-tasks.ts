import { existsSync, readdirSync } from "node:fs";
import { CoachError, type Skill, type TaskSet } from "@skills-coach/core";
import { solutionAgent } from "@skills-coach/executor";
import { writeTree } from "@skills-coach/skill-files";
import { createSampler, type Sampler, tasksToFiles } from "@skills-coach/task-sampler";
import { keepRunnable } from "./load-evals.js";
import { outsideSkill } from "./locations.js";
import type { CoachOptions } from "./options.js";
import { type Preparation, prepare } from "./prepare.js";
import { inSession, type Session } from "./session.js";

/** Tasks that the user gave are used as they are. Otherwise the author's evals come first and the model fills up. */
export async function openSampler(
  skill: Skill,
  preparation: Preparation,
  session: Session,
  options: CoachOptions,
): Promise<Sampler> {
  const { given, inspect } = preparation;
  const { tasks: authored } = await keepRunnable(skill, preparation.authored, session, options);
  if (given) {
    return {
      training: async () => given.train,
      draw: async (split, total) => (split === "train" ? given.train : given.test.slice(0, total)),
      mostSealed: given.test.length,
      harder: async () => [],
    };
  }
  const { capabilities } = await inspect(skill);
  return createSampler(
    {
      skill,
      capabilities,
      authored,
      isSpent: preparation.isSpent,
      hasTools: Boolean(session.agent?.skillsFolder),
      settings: preparation.sampling,
    },
    {
      model: session.model,
      trySolution: (task, solution) => session.attempt(skill, task, solutionAgent(solution, task)),
      signal: options.signal,
      onEvent: options.onEvent,
    },
  );
}

/** The tasks that `coach` would use. With `out`, they are written there to be corrected. */
export async function sampleTasks(options: CoachOptions & { out?: string }): Promise<TaskSet> {
  const preparation = await prepare(options);
  const { skill, commands, models } = preparation;
  const out = options.out && outsideSkill(skill.dir, options.out);
  if (out && existsSync(out) && readdirSync(out).length > 0) {
    throw new CoachError(
      "input",
      `${options.out} is not empty. Choose a new folder, so that no corrected task is lost.`,
    );
  }
  const tasks: TaskSet = { train: [], test: [], commands };
  const save = (split: keyof TaskSet) => out && writeTree(out, tasksToFiles(tasks[split]));
  if (models) {
    await inSession(preparation, options, async (session) => {
      const sampler = await openSampler(skill, preparation, session, options);
      const { test, fixed } = preparation.sampling;
      const sealed = fixed.test || !Number.isFinite(sampler.mostSealed) ? test : sampler.mostSealed;
      for (const split of ["train", "test"] as const) {
        options.onEvent?.({ type: "stage", title: `Writing ${split} tasks` });
        tasks[split] = await (split === "train" ? sampler.training() : sampler.draw(split, sealed));
        save(split);
      }
    });
  }
  save("commands");
  return tasks;
}
