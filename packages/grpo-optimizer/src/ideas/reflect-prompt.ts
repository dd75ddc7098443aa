import type { Skill } from "@skills-coach/core";
import type { Prompt } from "@skills-coach/models";
import { showMarkdown } from "@skills-coach/skill-files";
import * as z from "zod";

const instructions = `You revise the instructions of an agent skill, as their author would. You will see tasks on which the agent failed, with each failure numbered F1, F2 and so on.

Sort the failures by cause, the most common first. For each cause, give the edits that would remove it on other tasks too. They will be tested. Where one attempt at a task passed and another failed, learn from what the better one did.

An edit has an action, a passage that you copy from the skill's files, and a text:
- replace: the text takes the passage's place, wherever it stands. Use it for what is wrong or vague, and leave nothing that contradicts it.
- delete: the passage goes.
- insert: the text follows the passage. Put a new rule beside the rules on its subject.
- rewrite_section: the passage is a heading, and the text is all that should stand under it.

Write direct instructions that say when they apply and exactly what to do. Never give the answer to a task, and do not mention the checks.

If a cause has an id already, give it as "known". Your edits are then a rival to the ones tried for it, so make them whole, and different; give none if the one in force is right. If an edit in force causes a failure, replace that edit's text with a narrower one.

The checks say what the author wants. Where they and the skill disagree, the skill is at fault, unless the task is marked as generated. If a check fails right work or the environment is broken, say so in "fault" and give no edits.`;

/** What every idea of the reflector starts with. */
export const diagnosis = {
  failures: z.array(z.int()).describe("Such as [1, 4] for F1 and F4."),
  cause: z.string(),
  known: z.string().nullable().describe("Such as C2."),
};

const schema = z.object({
  lessons: z.array(
    z.object({
      ...diagnosis,
      fault: z.enum(["skill", "check", "environment"]),
      edits: z.array(
        z.object({
          action: z.enum(["replace", "delete", "insert", "rewrite_section"]),
          passage: z.string(),
          text: z.string(),
        }),
      ),
    }),
  ),
});

export function reflectPrompt(
  skill: Skill,
  focusAreas: readonly string[],
  failures: { shown: string; amount: number },
): Prompt<z.infer<typeof schema>> {
  const focus = focusAreas.length > 0 ? `\n\nThe author cares most about: ${focusAreas.join(", ")}.` : "";
  const files = showMarkdown(skill, 120_000);
  const system = `${instructions}${focus}\n\nThe skill, without any of the edits:\n${files}`;
  // A small model may go on until it is cut off, so the room is no more than the job can need.
  const maxTokens = Math.min(4000, 400 + 60 * failures.amount + Math.ceil(files.length / 4));
  return { name: "lessons", system, user: failures.shown, schema, maxTokens };
}
