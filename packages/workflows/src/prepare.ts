import { detectCapabilities } from "@skills-coach/capability-detector";
import { count, type Skill } from "@skills-coach/core";
import type { Inspection } from "@skills-coach/failure-analyzer";
import { readMemory } from "@skills-coach/run-manager";
import { hashSkill, surroundingsOf } from "@skills-coach/skill-files";
import { findDefects } from "@skills-coach/skill-reviewer";
import {
  commandTasks,
  dealSizes,
  followDocumentation,
  ownTests,
  readTasks,
  repeatsAny,
} from "@skills-coach/task-sampler";
import { globMatcher } from "./check/policy.js";
import { samplerSettings } from "./config/settings.js";
import { loadEvals } from "./load-evals.js";
import { runsDirectory } from "./locations.js";
import { chooseModels } from "./model-choice.js";
import type { CoachOptions } from "./options.js";
import { readSkillToUse } from "./skill-input.js";

export type Preparation = Awaited<ReturnType<typeof prepare>>;

/** Reads and checks every input. It runs nothing, writes nothing and spends nothing. A resumed run gives its start. */
export async function prepare(options: CoachOptions, startedAt?: string) {
  const notice = (message: string) => options.onEvent?.({ type: "notice", message });
  const skill = readSkillToUse(options.path, options);
  const models = chooseModels(options);
  const given = options.tasksDir ? readTasks(options.tasksDir) : undefined;
  // With no model the evals can't be run, so a fault in them should not stop the repairs.
  const evals = models && !given?.train.length ? loadEvals(skill, options.evalsPath, options) : undefined;
  if (!models && given?.train.length)
    notice("The training and test tasks need an agent. Name a model to run them.");
  const forget = options.config.optimization.memory ? undefined : hashSkill(skill);
  const memory = models
    ? readMemory(runsDirectory(options.config, skill.dir), skill.dir, forget, startedAt)
    : { lessons: [], rejected: [], spent: [] };
  const isSpent = repeatsAny(memory.spent);
  const spent = (given?.train.length ? given.test : (evals?.tasks ?? [])).filter(isSpent);
  if (spent.length > 0) {
    notice(
      `${count(spent.length, "task")} informed an earlier run's edits, and can only be trained on now. --fresh forgets runs that were not applied.`,
    );
  }
  if (given)
    Object.assign(given, {
      train: [...given.train, ...spent],
      test: given.test.filter((task) => !spent.includes(task)),
    });
  const capabilities = await detectCapabilities(skill);
  const around = {
    ...surroundingsOf(skill.dir),
    isProjectPath: await globMatcher(options.config.check.project_paths),
  };

  async function inspect(version: Skill): Promise<Inspection> {
    const found = version === skill ? capabilities : await detectCapabilities(version);
    return {
      capabilities: found,
      review: findDefects({ skill: version, capabilities: found, ...around }),
      tests: ownTests(version, found),
      follow: (task) => followDocumentation(task, capabilities, found, skill),
    };
  }

  const { num_training_tasks: train, num_test_tasks: test } = options.config.task_generation;
  const sampling = {
    ...samplerSettings(options.config),
    fixed: {
      train: train !== undefined,
      test: test !== undefined || options.config.optimization.goal === "shorter",
    },
  };
  // A value that the author never wrote must not reach a real service.
  const fill = options.config.sandbox.hosts.length === 0 && !options.trust;
  const commands = given?.commands.length
    ? given.commands
    : commandTasks(skill, capabilities, sampling.boundaryTypes, { fill });
  return {
    skill,
    models,
    capabilities,
    commands,
    inspect,
    memory,
    isSpent,
    sampling,
    /** How the author's cases are split, if all of them can run here. */
    dealSizes: () => dealSizes(evals?.tasks ?? [], sampling, isSpent),
    triggers: evals?.triggers ?? [],
    authored: evals?.tasks ?? [],
    given: given?.train.length ? given : undefined,
  };
}
