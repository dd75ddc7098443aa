import type { CheckFinding, Review } from "@skills-coach/core";
import { complete } from "./catalog.js";
import type { ReviewInput } from "./rule.js";
import { commands } from "./rules/commands.js";
import { dependencies } from "./rules/dependencies.js";
import { frontmatter } from "./rules/frontmatter.js";
import { paths } from "./rules/paths.js";
import { scriptStart } from "./rules/script-start.js";

/** The findings that a repair can remove, by topic. One with a single evident repair carries the edits. */
export function findDefects(
  input: ReviewInput,
  isWanted: (finding: CheckFinding) => boolean = () => true,
): Review {
  const review: Review = { rules: [], findings: [] };
  for (const { topic, title, find } of [frontmatter, paths, commands, scriptStart, dependencies]) {
    const found = find(input);
    if (!found) continue;
    review.rules.push({ rule: topic, title });
    for (const finding of found.filter((item) => isWanted(complete(item)))) {
      const { subject, category, message, file, line, fix, edits = [], commands = [] } = finding;
      const mechanical =
        edits.length > 0 &&
        (finding.mechanical ?? (topic === frontmatter.topic || topic === scriptStart.topic));
      const severity = complete(finding).severity === "error" ? "error" : "warning";
      // A path that may be another project's is no failing check, and nothing that a model should be set to mend.
      if (category === "file_not_found" && severity === "warning" && edits.length === 0) continue;
      review.findings.push({
        rule: topic,
        subject,
        severity,
        category,
        message,
        file,
        line,
        fix,
        edits,
        mechanical,
        commands,
      });
    }
  }
  return review;
}
