import { count } from "@skills-coach/core";
import { levelAfter } from "@skills-coach/evaluator";
import { countTests, type TestKind } from "@skills-coach/run-manager";
import { hashSkill } from "@skills-coach/skill-files";
import { runsDirectory } from "./locations.js";
import type { CoachOptions } from "./options.js";
import type { Preparation } from "./prepare.js";

/** Each try at the same skill is another chance to be fooled, so each gets a stricter level than the last. */
export function levelFor(
  kind: TestKind,
  skill: Preparation["skill"],
  { config, onEvent }: CoachOptions,
  startedAt?: string,
): number {
  const query = { kind, skillHash: hashSkill(skill), before: startedAt };
  const earlier = countTests(runsDirectory(config, skill.dir), skill.dir, query);
  if (config.optimization.memory) return levelAfter(earlier);
  if (earlier > 0) {
    const message = `${count(earlier, "earlier test")} of this skill's ${kind} ${earlier === 1 ? "is" : "are"} forgotten, so the chance of a false "better" is bounded for this run alone, and adds up over runs.`;
    onEvent?.({ type: "notice", message });
  }
  return levelAfter(0);
}
