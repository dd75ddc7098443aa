import { type CoachResult, fenced, percent } from "@skills-coach/core";
import { repairOutcome, stepOutcome } from "../wording.js";
import { document, list, plain, section, table } from "./syntax.js";

/** Everything that was tried, and why it stayed or went. */
export function optimizationLog({ skill, repairs, description, optimization, gate }: CoachResult): string {
  const { steps = [], curve = [], lessons = [] } = optimization ?? {};
  return document(
    `# Optimization log of ${plain(skill.name)}`,
    repairs.length === 0 && "No repair was tried.",
    section(
      "Repairs",
      ...repairs.flatMap((repair) => [
        `### ${repair.id} ${repairOutcome(repair)} in round ${repair.round}: ${plain(repair.problem)}`,
        list([`By ${repair.by}: ${repair.change}`, repair.evidence]),
        repair.diff && fenced(repair.diff.trimEnd(), "diff"),
      ]),
    ),
    section(
      "Description",
      table(
        ["Description", "Outcome", "Why"],
        description.steps.map((step) => [step.text, stepOutcome(step), step.reason]),
      ),
      description.gate && plain(description.gate.reason),
    ),
    optimization
      ? `## Search\n\nMethod: ${optimization.method}. ${plain(optimization.stopReason)}`
      : "No search for lessons took place.",
    table(
      ["Round", "Tasks", "Lesson", "Outcome", "Why"],
      steps.map((step) => [
        String(step.round),
        step.taskIds.join(", "),
        step.text,
        stepOutcome(step),
        step.reason,
      ]),
    ),
    section(
      "Training score",
      table(
        ["Rollouts", "Score"],
        curve.map(({ rollouts, score }) => [String(rollouts), percent(score)]),
      ),
    ),
    section(
      "Lessons put to the gate",
      table(
        ["Id", "Lesson", "Replaces", "Evidence"],
        lessons.map(({ id, text, edits, evidence }) => [
          id,
          text,
          edits.find(({ action }) => action === "replace")?.passage ?? "",
          evidence,
        ]),
      ),
      gate && plain(gate.reason),
    ),
  );
}
