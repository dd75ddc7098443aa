import { existsSync, lstatSync, rmSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { clearCache } from "./cache.js";
import { checkpointFile } from "./checkpoint.js";
import { listRuns, membersOf } from "./list-runs.js";
import { findUsersFile } from "./own-files.js";
import { isActive, type StoredRun } from "./record.js";

const awaitsApplying = ({ result, appliedAt }: StoredRun) =>
  result?.verdict === "better" && result.optimized && !appliedAt;

function reasonToSpare(run: StoredRun, force: boolean): string | undefined {
  if (basename(run.dir) !== run.id) return "it was renamed or copied by hand";
  if (isActive(run)) return "it is still running";
  const usersFile = [run, ...membersOf(run)].map(findUsersFile).find(Boolean);
  if (usersFile) return `it holds ${relative(run.dir, usersFile)}, which is not as the run left it`;
  if (force) return undefined;
  if (run.status !== "finished") return "it did not finish";
  if ([run, ...membersOf(run)].some(awaitsApplying)) return "its proven result has not been applied";
}

/** Removes the runs of each skill and kind past the newest `keep`. With `force`, unfinished and unapplied ones go too, and the cache. */
export function cleanupRuns(
  runsDir: string,
  options: { keep: number; force?: boolean /** A resumed run may be an old one. */; spare?: string },
): { removed: string[]; spared: { id: string; reason: string }[] } {
  const removed: string[] = [];
  const spared: { id: string; reason: string }[] = [];
  const bySkill = Map.groupBy(listRuns(runsDir).runs, ({ kind, skill }) => `${kind} ${skill.dir}`);
  for (const run of [...bySkill.values()].flatMap((runs) => runs.slice(options.keep))) {
    if (run.id === options.spare) continue;
    const reason = reasonToSpare(run, options.force ?? false);
    if (reason) spared.push({ id: basename(run.dir), reason });
    else {
      rmSync(run.dir, { recursive: true, force: true });
      if (run.resume) rmSync(checkpointFile(runsDir, run.resume.checkpoint), { force: true });
      removed.push(run.id);
    }
  }
  if (options.force) clearCache(runsDir);
  const latest = join(runsDir, "latest");
  if (!existsSync(latest) && lstatSync(latest, { throwIfNoEntry: false })) rmSync(latest, { force: true });
  return { removed, spared };
}
