import { estimateTokens, type Skill, type TokenCost } from "@skills-coach/core";
import { triggersByItself } from "@skills-coach/skill-files";

export function tokenCost(skill: Skill): TokenCost {
  const isListed = skill.description !== "" && triggersByItself(skill);
  return {
    always: isListed ? estimateTokens(`${skill.name}: ${skill.description}`) : 0,
    loaded: estimateTokens(skill.body),
  };
}
