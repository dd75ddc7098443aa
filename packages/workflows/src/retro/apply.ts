import { dirname } from "node:path";
import { CoachError } from "@skills-coach/core";
import { planProposal } from "@skills-coach/session-retro";
import { readReport } from "./files.js";

/** A report's proposals, or those for some skills. `plan` throws for a skill that changed meanwhile. */
export function proposalsOf(path: string, skills?: readonly string[]) {
  const { file, report } = readReport(path);
  const { proposals, suggestions } = report;
  if (proposals.length === 0 && suggestions.length > 0) {
    throw new CoachError(
      "input",
      `The diffs in ${file} have not been checked against the skills. Run \`retro aggregate\` again.`,
    );
  }
  const unknown = skills?.find((name) => !proposals.some(({ skill }) => skill === name));
  if (unknown !== undefined) {
    const known = proposals.map(({ skill }) => skill).join(", ") || "none";
    throw new CoachError("input", `${file} has no suggestion for ${unknown}. Skills with one: ${known}.`);
  }
  return proposals
    .filter(({ skill }) => !skills || skills.includes(skill))
    .map((proposal) => ({
      skill: proposal.skill,
      path: proposal.path,
      plan: () => planProposal(proposal, dirname(file)),
    }));
}
