import { count, type Failure } from "@skills-coach/core";
import { document, list, plain, section } from "./syntax.js";

function describe(failure: Failure): string {
  const facts = [
    `Fix (${failure.difficulty}): ${failure.fix}`,
    `Files: ${failure.affectedFiles.join(", ") || "unknown"}`,
    `Evidence: ${failure.evidence}`,
    ...(failure.taskIds.length > 0 ? [`Tasks: ${failure.taskIds.join(", ")}`] : []),
  ];
  return `### ${plain(failure.rootCause)}\n\n${list(facts)}`;
}

export function failuresMarkdown(version: string, failures: readonly Failure[]): string {
  const groups = [...Map.groupBy(failures, ({ category }) => category)];
  return document(
    `# Failures of the ${version} skill`,
    failures.length === 0 ? "Nothing failed." : `${count(failures.length, "cause")}.`,
    ...groups.map(([category, group]) => section(category, ...group.map(describe))),
  );
}
