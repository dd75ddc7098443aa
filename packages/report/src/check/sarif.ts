import type { CheckReport, RuleSummary } from "@skills-coach/core";
import { pathFrom } from "./place.js";

const levels = { error: "error", warning: "warning", info: "note" };

/** In a SARIF message, square brackets make a link. */
const literal = (text: string) => text.replace(/[\\[\]]/g, "\\$&");

/** SARIF 2.1.0, as GitHub code scanning takes it. Paths count from `root`. */
export function sarif({ skills }: CheckReport, rules: readonly RuleSummary[], root: string) {
  const driver = {
    name: "skills-coach",
    rules: rules.map(({ rule, group, severity, title }) => ({
      id: rule,
      shortDescription: { text: title },
      defaultConfiguration: { level: levels[severity] },
      properties: { tags: [group] },
    })),
  };
  const results = skills.flatMap((skill) =>
    skill.findings.map((finding) => {
      const uri = pathFrom(root, skill, finding).split("/").map(encodeURIComponent).join("/");
      return {
        ruleId: finding.rule,
        level: levels[finding.severity],
        message: { text: literal(`${finding.message} ${finding.fix}`) },
        locations: [{ physicalLocation: { artifactLocation: { uri }, region: { startLine: finding.line } } }],
      };
    }),
  );
  return {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [{ tool: { driver }, results }],
  };
}
