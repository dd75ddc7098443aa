import { existsSync, readdirSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { CoachError, messageOf, only } from "@skills-coach/core";
import { readRecord, recordFile, type StoredRun } from "./record.js";

/** The runs in a folder, newest first. One that can't be read is named, and does not stop the rest. */
export function listRuns(runsDir: string): { runs: StoredRun[]; unreadable: string[] } {
  const runs: StoredRun[] = [];
  const unreadable: string[] = [];
  for (const entry of existsSync(runsDir) ? readdirSync(runsDir, { withFileTypes: true }) : []) {
    const dir = join(runsDir, entry.name);
    if (!entry.isDirectory()) continue;
    try {
      runs.push(readRecord(dir));
    } catch (error) {
      // A folder with no record is no run, or one that is being made or removed just now.
      if (Object(error).code !== "ENOENT") unreadable.push(messageOf(error));
    }
  }
  runs.sort((a, b) => (a.startedAt + a.id < b.startedAt + b.id ? 1 : -1));
  return { runs, unreadable };
}

/** Finds a run by its folder, its id, the end of its id, or `latest`. */
export function findRun(runsDir: string, reference: string): StoredRun {
  const folder = [join(runsDir, reference), reference].find((dir) => existsSync(join(dir, recordFile)));
  if (folder) return readRecord(realpathSync(folder));
  const { runs } = listRuns(runsDir);
  const run =
    reference === "latest"
      ? (runs.find(({ kind }) => kind === "coach") ?? runs[0])
      : only(runs.filter(({ id }) => id.endsWith(reference)));
  if (run) return run;
  const advice =
    runs.length === 0
      ? "It holds no runs; --runs-dir names another folder."
      : "`skills-coach runs list` shows what is.";
  throw new CoachError("input", `No run "${reference}" is in ${runsDir}. ${advice}`);
}

/** The runs of a batch, or none for any other run. */
export function membersOf({ dir, members }: StoredRun): StoredRun[] {
  return members ? listRuns(dir).runs : [];
}
