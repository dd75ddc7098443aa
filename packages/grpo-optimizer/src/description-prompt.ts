import { clip, fenced, type Skill } from "@skills-coach/core";
import type { Prompt } from "@skills-coach/models";
import * as z from "zod";

const system = `You write the description of an agent skill. An agent sees only the skill's name and description when it decides whether to load the skill for a request.

Say what the skill does and when to use it, in terms of what users want. If it loads too often, say what it is not for. Describe kinds of request: do not list or quote the examples. Promise nothing that the instructions do not deliver. Stay under 600 characters.`;

const schema = z.object({ description: z.string() });

export function descriptionPrompt(
  skill: Skill,
  seen: { missed: string[]; falseAlarms: string[]; tried: string[] },
): Prompt<z.infer<typeof schema>> {
  const list = (title: string, items: string[]) =>
    items.length > 0 ? [`${title}\n- ${items.join("\n- ")}`] : [];
  const sections = [
    `The skill, ${skill.name}:\n${fenced(clip(skill.body, 8000))}`,
    `Its description now: ${skill.description}`,
    ...list("It should have loaded for these, and did not:", seen.missed),
    ...list("It loaded for these, and should not have:", seen.falseAlarms),
    ...list("These descriptions did no better:", seen.tried),
  ];
  return { name: "description", system, user: sections.join("\n\n"), schema, maxTokens: 500 };
}
