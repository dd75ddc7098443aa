import type { Review } from "@skills-coach/core";
import type { ReviewInput } from "./rule.js";
import { commands } from "./rules/commands.js";
import { dependencies } from "./rules/dependencies.js";
import { frontmatter } from "./rules/frontmatter.js";
import { paths } from "./rules/paths.js";
import { scriptStart } from "./rules/script-start.js";

const rules = [frontmatter, paths, commands, scriptStart, dependencies];

/** Finds what is broken in a skill without running it. A finding with one evident repair carries the edits. */
export function reviewSkill(input: ReviewInput): Review {
  const review: Review = { rules: [], findings: [] };
  for (const { rule, title, find } of rules) {
    const found = find(input);
    if (!found) continue;
    review.rules.push({ rule, title });
    for (const finding of found)
      review.findings.push({ rule, severity: "error", edits: [], commands: [], ...finding });
  }
  return review;
}
