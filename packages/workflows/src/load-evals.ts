import { statSync } from "node:fs";
import { basename, dirname } from "node:path";
import { CoachError, type Skill, type StageContext, type Task } from "@skills-coach/core";
import { type EvalSource, evalsOf, readEvals, type Suite } from "@skills-coach/eval-scaffold";
import { readTree } from "@skills-coach/skill-files";
import type { Session } from "./session.js";

export interface Evals {
  tasks: Task[];
  triggers: Suite["triggers"];
  leftOut: { id: string; reason: string }[];
}

function sourceAt(path: string): EvalSource {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new CoachError("input", `${path} does not exist.`);
  const label = stats.isDirectory() ? path : dirname(path);
  const { files: tree } = readTree(label, (name) =>
    /^(\.git|\.env|node_modules|skills-coach-runs)$/.test(name) ? "no eval" : undefined,
  );
  return { label, tree, candidates: stats.isDirectory() ? [...tree.keys()] : [basename(path)] };
}

/** The skill's own evals, or those at `path`. Whatever can't be used is said aloud. */
export function loadEvals(skill: Skill, path: string | undefined, { onEvent }: StageContext): Evals {
  const suite = readEvals(path ? sourceAt(path) : evalsOf(skill));
  const leftOut = suite.cases
    .filter(({ problems }) => problems.length > 0)
    .map(({ task, problems }) => ({
      id: task.id,
      reason: problems.map(({ message }) => message).join("; "),
    }));
  const notices = [
    ...suite.notices,
    ...suite.unread.map(({ file, reason }) => `Not read from ${file}: ${reason}.`),
    ...leftOut.map(({ id, reason }) => `Case ${id} is left out: ${reason}.`),
  ];
  for (const message of notices) onEvent?.({ type: "notice", message });
  const tasks = suite.cases.filter(({ problems }) => problems.length === 0).map(({ task }) => task);
  return { tasks, triggers: suite.triggers, leftOut };
}

/** Leaves out the tasks that can't run here, and throws if the skill itself can't. Nothing has been spent by then. */
export async function keepRunnable(
  skill: Skill,
  tasks: readonly Task[],
  session: Session,
  { onEvent }: StageContext,
) {
  const unmet = (await session.performer?.findUnmetNeeds(skill, tasks)) ?? { skill: [], tasks: [] };
  if (unmet.skill.length > 0)
    throw new CoachError("sandbox", `${skill.name} can't run here: ${unmet.skill.join("; ")}.`);
  const leftOut = tasks.flatMap(({ id }, index) =>
    unmet.tasks[index] ? [{ id, reason: `it can't run here: ${unmet.tasks[index]}` }] : [],
  );
  for (const { id, reason } of leftOut)
    onEvent?.({ type: "notice", message: `Case ${id} is left out: ${reason}.` });
  return { tasks: tasks.filter((_, index) => !unmet.tasks[index]), leftOut };
}
