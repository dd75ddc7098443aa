import { existsSync, lstatSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { listRuns } from "./list-runs.js";
import { isActive, type StoredRun } from "./record.js";

function reasonToSpare(run: StoredRun, force: boolean): string | undefined {
  if (basename(run.dir) !== run.id) return "it was renamed or copied by hand";
  if (isActive(run)) return "it is still running";
  if (force) return undefined;
  if (run.status !== "finished") return "it did not finish";
  if (run.result?.verdict === "better" && !run.appliedAt) return "its proven result has not been applied";
}

/** Removes the runs past the newest `keep`. With `force`, unfinished and unapplied ones go too. */
export function cleanupRuns(
  runsDir: string,
  options: { keep: number; force?: boolean },
): { removed: string[]; spared: { id: string; reason: string }[] } {
  const removed: string[] = [];
  const spared: { id: string; reason: string }[] = [];
  for (const run of listRuns(runsDir).runs.slice(options.keep)) {
    const reason = reasonToSpare(run, options.force ?? false);
    if (reason) spared.push({ id: basename(run.dir), reason });
    else {
      rmSync(run.dir, { recursive: true, force: true });
      removed.push(run.id);
    }
  }
  const latest = join(runsDir, "latest");
  if (!existsSync(latest) && lstatSync(latest, { throwIfNoEntry: false })) rmSync(latest);
  return { removed, spared };
}
