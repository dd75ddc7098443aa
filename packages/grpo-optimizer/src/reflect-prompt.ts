import { clip, fenced, type Skill } from "@skills-coach/core";
import type { Prompt } from "@skills-coach/models";
import * as z from "zod";

const instructions = `You improve the instructions of an agent skill. You will see tasks on which the agent failed, with each failure numbered F1, F2 and so on.

Sort the failures by cause, and write one lesson for each cause, the most common first. Give each lesson the numbers of all the failures that it should remove: it will be tested on them, and dropped if they stay.

A lesson is a direct instruction to the agent, usually one sentence, that would work on other tasks too. Say when it applies and exactly what to do. Never give the answer to a task, and do not mention the checks.

If a passage of the instructions is wrong or vague, copy that passage into "replaces", and the lesson will stand in its place; otherwise "replaces" is null. To correct or merge lessons that are in force, put their ids in "supersedes". An empty lesson just deletes them.`;

export const failureNumbers = z.array(z.int()).describe("Such as [1, 4] for F1 and F4.");

const schema = z.object({
  lessons: z.array(
    z.object({
      failures: failureNumbers,
      cause: z.string(),
      lesson: z.string(),
      replaces: z.string().nullable(),
      supersedes: z.array(z.string()),
    }),
  ),
});

export function reflectPrompt(
  skill: Skill,
  focusAreas: readonly string[],
  failures: string,
): Prompt<z.infer<typeof schema>> {
  const focus = focusAreas.length > 0 ? `\n\nThe author cares most about: ${focusAreas.join(", ")}.` : "";
  const system = `${instructions}${focus}\n\nThe skill's instructions:\n${fenced(clip(skill.body, 60_000))}`;
  return { name: "lessons", system, user: failures, schema, maxTokens: 1500 };
}
