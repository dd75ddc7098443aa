import type { Prompt } from "@skills-coach/models";
import * as z from "zod";

const system = `An agent followed some instructions and made mistakes. You correct one paragraph of the instructions, so that it will not make such mistakes again.

Say what the mistakes have in common. Then write the paragraph again, with the rule that was missing or wrong. Keep what was right in it. Write a general rule, and not the answer to a task.`;

const schema = z.object({ mistake: z.string(), corrected_paragraph: z.string() });

/** For a model that can't sort failures or quote a passage: it gets one kind of failure, and one paragraph. */
export function paragraphPrompt(paragraph: string, mistakes: string): Prompt<z.infer<typeof schema>> {
  return {
    name: "paragraph",
    system,
    user: `${mistakes}\n\nThe paragraph to correct:\n${paragraph}`,
    schema,
    maxTokens: 200 + Math.ceil(paragraph.length / 2),
  };
}
