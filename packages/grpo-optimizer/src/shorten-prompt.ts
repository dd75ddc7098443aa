import { clip, fenced, type Skill } from "@skills-coach/core";
import type { Prompt } from "@skills-coach/models";
import * as z from "zod";

const system = `You make the instructions of an agent skill shorter, without changing what the agent does.

Propose cuts. Each copies one passage, which stands in the text exactly once, and gives what takes its place. Passages must not overlap. The best cuts remove what a capable agent knows already, what is said twice, and what only motivates or explains.

- To delete a passage, give an empty replacement.
- To condense it, give the shorter wording.
- To move material that only some requests need into a file of its own, set "move" to true, and give as the replacement a few words on when to read it.

Keep every rule, exact format, number, path and command. Each cut is tested by itself, so prefer several small cuts to one large one.`;

const schema = z.object({
  cuts: z.array(z.object({ passage: z.string(), replacement: z.string(), move: z.boolean() })),
});

export function shortenPrompt(skill: Skill, tried: string[]): Prompt<z.infer<typeof schema>> {
  const earlier =
    tried.length > 0 ? `\n\nThese passages are dealt with, so choose others:\n- ${tried.join("\n- ")}` : "";
  return { name: "cuts", system, user: fenced(clip(skill.body, 100_000)) + earlier, schema, maxTokens: 6000 };
}
