import { existsSync, lstatSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { groupBy } from "@skills-coach/core";
import { clearCache } from "./cache.js";
import { listRuns } from "./list-runs.js";
import { isActive, type StoredRun } from "./record.js";

function reasonToSpare(run: StoredRun, force: boolean): string | undefined {
  if (basename(run.dir) !== run.id) return "it was renamed or copied by hand";
  if (isActive(run)) return "it is still running";
  if (force) return undefined;
  if (run.status !== "finished") return "it did not finish";
  if (run.result?.verdict === "better" && run.result.optimized && !run.appliedAt)
    return "its proven result has not been applied";
}

/** Removes the runs of each kind past the newest `keep`. With `force`, unfinished and unapplied ones go too, and the cache. */
export function cleanupRuns(
  runsDir: string,
  options: { keep: number; force?: boolean },
): { removed: string[]; spared: { id: string; reason: string }[] } {
  const removed: string[] = [];
  const spared: { id: string; reason: string }[] = [];
  const byKind = groupBy(listRuns(runsDir).runs, ({ kind }) => kind);
  for (const run of [...byKind.values()].flatMap((runs) => runs.slice(options.keep))) {
    const reason = reasonToSpare(run, options.force ?? false);
    if (reason) spared.push({ id: basename(run.dir), reason });
    else {
      rmSync(run.dir, { recursive: true, force: true });
      removed.push(run.id);
    }
  }
  if (options.force) clearCache(runsDir);
  const latest = join(runsDir, "latest");
  if (!existsSync(latest) && lstatSync(latest, { throwIfNoEntry: false })) rmSync(latest);
  return { removed, spared };
}
