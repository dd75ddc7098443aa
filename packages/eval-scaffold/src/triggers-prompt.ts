import { clip, fenced, type Skill } from "@skills-coach/core";
import type { Prompt } from "@skills-coach/models";
import * as z from "zod";

const system = `You write requests that test whether an agent picks up a skill at the right times.

Write twenty requests that the skill is for. Vary them: terse and rambling, formal and casual, with and without the obvious keywords. Give them the concrete details that real people include.

Then write twenty near misses: requests that share the skill's words or subject but need something that it does not do. An unrelated request tests nothing.

No request names the skill.`;

const schema = z.object({ should_trigger: z.array(z.string()), should_not_trigger: z.array(z.string()) });

export function triggersPrompt({ name, description, body }: Skill): Prompt<z.infer<typeof schema>> {
  return {
    name: "triggers",
    system,
    user: `The skill, ${name}: ${description}\n${fenced(clip(body, 20_000))}`,
    schema,
    maxTokens: 4000,
  };
}
