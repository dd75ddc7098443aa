import type { Failure, Skill } from "@skills-coach/core";
import { changedPaths, levelOf, textOf } from "@skills-coach/skill-files";
import type { Examination } from "./examine.js";

const code = /^[ \t]*(`{3,}|~{3,})[^\n]*\n[\s\S]*?^[ \t]*\1|`[^`\n]+`/gm;

const proseOf = (skill: Skill, path: string) => textOf(skill.files, path)?.replace(code, "`");

/**
 * Whether a model's repair changes what an agent is told in a way that no exact check can vouch for. A check that
 * goes quiet shows nothing about Markdown. A command that now passes vouches for code in it, but not for prose.
 */
export function needsAgentTasks(failure: Failure, before: Examination, after: Examination): boolean {
  const edited = changedPaths(before.skill.files, after.skill.files).filter(
    (path) => levelOf(path) === "markdown",
  );
  const ran = failure.taskIds.some((id) => after.outcomes.get(id)?.status === "passed");
  return edited.some((path) => !ran || proseOf(before.skill, path) !== proseOf(after.skill, path));
}
