import type { Script } from "@skills-coach/core";
import { inNestedSkill } from "@skills-coach/skill-files";
import type { ReviewInput } from "./rule.js";

const sample = /(^|\/)(assets|templates?|examples?|references?)\//;

/** The code that the skill runs: not its tests, its samples for the user's project, or a nested skill's. */
export function ownScripts({ skill, capabilities }: ReviewInput): Script[] {
  const isNested = inNestedSkill(skill);
  return capabilities.scripts.filter(
    ({ role, path }) => role !== "test" && !sample.test(path) && !isNested(path),
  );
}
