import { createHash } from "node:crypto";
import type { CheckReport, RuleSummary } from "@skills-coach/core";
import { identityOf } from "@skills-coach/core";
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
  const seen = new Map<string, number>();
  function fingerprint(identity: string): string {
    seen.set(identity, (seen.get(identity) ?? 0) + 1);
    return `${createHash("sha256").update(identity).digest("hex").slice(0, 32)}:${seen.get(identity)}`;
  }
  const results = skills.flatMap((skill) =>
    skill.findings.map((finding) => {
      const uri = pathFrom(root, skill, finding).split("/").map(encodeURIComponent).join("/");
      return {
        ruleId: finding.rule,
        level: levels[finding.severity],
        message: { text: literal(`${finding.message} ${finding.fix}`) },
        partialFingerprints: { "skillsCoach/v1": fingerprint(identityOf(uri, finding)) },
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
