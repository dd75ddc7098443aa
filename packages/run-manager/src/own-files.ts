import { existsSync, lstatSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { journalName } from "./apply-journal.js";
import { recordFile, type StoredRun } from "./record.js";

/** What a run of `coach` puts in its folder, besides the copies of the skill. */
export const coachEntries = [
  ...[
    "tasks",
    "exec_results",
    "optimization",
    "task_manifest.json",
    "code_capabilities.json",
    "code_capabilities.md",
  ],
  ...["original", "optimized"].flatMap((arm) => [
    `failure_analysis_${arm}.json`,
    `failure_analysis_${arm}.md`,
  ]),
  ...["optimization_log.md", "experience_library_markdown.json", "experience_library_code.json"],
  ...["results_report.md", "report.html", "changes.diff", "dropped.diff", "changes.json"],
  ...["journal.jsonl", "run_config.yaml", "metadata.json", journalName, recordFile],
];

const otherEntries = [
  "config.yaml",
  "junit.xml",
  "summary.md",
  "benchmark.json",
  "triggers.json",
  "batch.json",
  ".DS_Store",
];
const ownFolders = /^(eval-.+|.+-(optimized|unproven))$/;

/** Clocks of file systems are coarse. */
const slackMs = 2000;

function changedAfter(dir: string, time: number): string | undefined {
  for (const entry of readdirSync(dir, { withFileTypes: true })) {
    const path = join(dir, entry.name);
    if ([recordFile, journalName, ".DS_Store"].includes(entry.name)) continue;
    const found = entry.isDirectory() ? changedAfter(path, time) : lstatSync(path).mtimeMs > time && path;
    if (found) return found;
  }
}

/** A file in a run's folder that the run did not write, or that was edited after it ended. */
export function findUsersFile({ dir, endedAt, members }: StoredRun): string | undefined {
  const isOwn = (name: string) =>
    coachEntries.includes(name) ||
    otherEntries.includes(name) ||
    ownFolders.test(name) ||
    (members && /^\d+-/.test(name));
  const stranger = readdirSync(dir).find((name) => !isOwn(name) && !existsSync(join(dir, name, recordFile)));
  if (stranger) return join(dir, stranger);
  return endedAt && changedAfter(dir, Date.parse(endedAt) + slackMs);
}
