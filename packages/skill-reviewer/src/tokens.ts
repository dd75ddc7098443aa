import type { Skill, TokenCost } from "@skills-coach/core";
import { triggersByItself } from "@skills-coach/skill-files";

/** Each model counts differently. Four bytes a token is near enough for English, code and Chinese alike. */
const estimate = (text: string) => Math.ceil(Buffer.byteLength(text) / 4);

export function tokenCost(skill: Skill): TokenCost {
  const isListed = skill.description !== "" && triggersByItself(skill);
  return {
    always: isListed ? estimate(`${skill.name}: ${skill.description}`) : 0,
    loaded: estimate(skill.body),
  };
}
