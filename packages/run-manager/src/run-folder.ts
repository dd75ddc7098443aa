import { existsSync, lstatSync, mkdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CoachError } from "@skills-coach/core";
import { coachEntries } from "./own-files.js";
import { isActive, readRecord, recordFile, writeRecord } from "./record.js";

export interface RunLayout {
  runsDir: string;
  /** With this set, the run is written straight into that folder. */
  flatDir?: string;
  linkLatest: boolean;
}

export function timestamp(date: Date): string {
  const local = new Date(date.getTime() - date.getTimezoneOffset() * 60_000);
  return local.toISOString().slice(0, 19).replace("T", "_").replaceAll(":", "-");
}

/** Logs and reports are not for committing, but a folder that was there already is the user's to rule. */
export function makeRunsFolder(runsDir: string, below = ""): void {
  if (mkdirSync(runsDir, { recursive: true })) writeFileSync(join(runsDir, ".gitignore"), "*\n");
  mkdirSync(join(runsDir, below), { recursive: true });
}

/** Making the folder is what claims the name, so runs that start in the same second can't collide. */
export function claimFolder(runsDir: string, base: string): string {
  makeRunsFolder(runsDir);
  for (let attempt = 1; ; attempt++) {
    const id = attempt === 1 ? base : `${base}_${attempt}`;
    try {
      mkdirSync(join(runsDir, id));
      return id;
    } catch (error) {
      if (Object(error).code !== "EEXIST") throw error;
    }
  }
}

/** A flat folder holds one run. The one before moves in among the versioned runs, and nothing else is touched. */
export function clearFlatFolder(dir: string, runsDir: string, optimizedFolder: string): void {
  mkdirSync(dir, { recursive: true });
  if (existsSync(join(dir, recordFile))) {
    const earlier = readRecord(dir);
    if (isActive(earlier)) throw new CoachError("input", `Another run is writing to ${dir}.`);
    const id = claimFolder(runsDir, earlier.id);
    for (const entry of [...coachEntries, earlier.result?.optimized?.folder]) {
      if (entry && existsSync(join(dir, entry))) renameSync(join(dir, entry), join(runsDir, id, entry));
    }
    writeRecord({ ...earlier, id, dir: join(runsDir, id) });
  }
  const taken = [...coachEntries, optimizedFolder].find((entry) => existsSync(join(dir, entry)));
  if (taken)
    throw new CoachError(
      "input",
      `${join(dir, taken)} exists and is not from a run. Set paths.output_dir to another folder.`,
    );
}

export function linkLatest(runsDir: string, id: string): void {
  const latest = join(runsDir, "latest");
  if (lstatSync(latest, { throwIfNoEntry: false })?.isSymbolicLink() === false) return;
  const draft = join(runsDir, `.latest-${id}`);
  rmSync(draft, { force: true });
  symlinkSync(id, draft, "junction");
  renameSync(draft, latest);
}
