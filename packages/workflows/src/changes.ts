import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import {
  type Change,
  CoachError,
  isCoachError,
  type Lesson,
  lessonSchema,
  parseJsonInput,
  type Skill,
} from "@skills-coach/core";
import { renderLessons } from "@skills-coach/grpo-optimizer";
import { type Application, planApplication, type Run, type StoredRun } from "@skills-coach/run-manager";
import { applyEdits, type FileChange, rebaseChange, textTree } from "@skills-coach/skill-files";
import * as z from "zod";

const changesFile = "changes.json";
const text = z.string();
const changeSchema = z.object({
  id: text,
  kind: z.enum(["repair", "description", "lesson", "cut"]),
  summary: text,
  evidence: text,
  files: z
    .array(z.object({ path: text, before: text.nullable(), after: text.nullable(), executable: z.boolean() }))
    .optional(),
  lesson: lessonSchema.optional(),
});
const fileSchema = z.object({
  version: z.literal([1, 2]),
  changes: z.array(changeSchema),
  suggestions: z.array(changeSchema).default([]),
});

/** A change with what it takes to make it by itself. */
export type StoredChange = Change & { files?: FileChange[]; lesson?: Lesson };

export function saveChanges(run: Run, changes: StoredChange[], suggestions: StoredChange[]): void {
  // Like the optimized copy, this has to be exact, so it is not redacted.
  run.writeFiles(".", textTree({ [changesFile]: JSON.stringify({ version: 2, changes, suggestions }) }));
}

function readFile({ dir }: StoredRun): Record<"changes" | "suggestions", StoredChange[]> {
  const file = join(dir, changesFile);
  if (!existsSync(file)) return { changes: [], suggestions: [] };
  return parseJsonInput(fileSchema, readFileSync(file, "utf8"), file);
}

export const readChanges = (run: StoredRun) => readFile(run).changes;

/** The repairs that nothing proves. They are in no copy, and are applied only when they are named. */
export const readSuggestions = (run: StoredRun) => readFile(run).suggestions;

function withChanges(original: Skill, changes: StoredChange[]): Skill {
  const dependent = (id: string) =>
    new CoachError(
      "input",
      `${id} builds on a change that you left out. Take that one too, or leave ${id} out.`,
    );
  let skill = original;
  for (const { id, files } of changes) {
    const edits = files ? rebaseChange(skill, files) : [];
    if (!edits) throw dependent(id);
    skill = applyEdits(skill, edits);
  }
  const lessons = changes.flatMap(({ lesson }) => lesson ?? []);
  for (const lesson of lessons) {
    try {
      renderLessons(skill, [lesson]);
    } catch (error) {
      throw isCoachError(error, "input") ? dependent(lesson.id) : error;
    }
  }
  return renderLessons(skill, lessons);
}

/** Plans to apply a run, or only the changes with these ids. Lessons were proven together, so a part of them is unproven. */
export function planChanges(
  run: StoredRun,
  choice: { only?: readonly string[]; skip?: readonly string[] } = {},
): Application {
  const { changes, suggestions } = readFile(run);
  const all = [...changes, ...suggestions];
  const [only, skip = []] = [choice.only, choice.skip].map((ids) => ids?.map((id) => id.toUpperCase()));
  const unknown = [...(only ?? []), ...skip].find((id) => !all.some((change) => change.id === id));
  if (unknown)
    throw new CoachError(
      "input",
      `${run.id} has no change ${unknown}. It has: ${all.map(({ id }) => id).join(", ") || "none"}.`,
    );
  const wanted = only ? all.filter(({ id }) => only.includes(id)) : changes;
  const chosen = wanted.filter(({ id }) => !skip.includes(id));
  const hasSuggestion = chosen.some((change) => suggestions.includes(change));
  if (!hasSuggestion && chosen.length === changes.length) return planApplication(run);
  if (chosen.length === 0)
    throw new CoachError("input", "Every change is left out, so there is nothing to apply.");
  const application = planApplication(run, (original) => withChanges(original, chosen));
  const unprovenAlone = run.result?.optimized?.unprovenAlone ?? [];
  const proven = !hasSuggestion && !chosen.some(({ id, lesson }) => lesson || unprovenAlone.includes(id));
  return { ...application, proven };
}
