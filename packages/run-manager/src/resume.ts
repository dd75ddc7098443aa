import { existsSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { CoachError, unique } from "@skills-coach/core";
import { hashSkill, readCopy } from "@skills-coach/skill-files";
import { checkpointFile } from "./checkpoint.js";
import { findRun, listRuns, membersOf } from "./list-runs.js";
import { isActive, type RunRecord, readRecord, recordFile, type StoredRun } from "./record.js";
import type { RunLayout } from "./run-folder.js";

export type Resumable = StoredRun & Required<Pick<RunRecord, "resume">>;

const refusal = ({ id }: StoredRun, reason: string) =>
  new CoachError("input", `${id} can't be resumed: ${reason}`);

function hasEditedCopy({ dir, result }: StoredRun): boolean {
  const folder = result?.optimized && join(dir, result.optimized.folder);
  return Boolean(folder && existsSync(folder) && hashSkill(readCopy(folder)) !== result.optimized?.hash);
}

export function checkIdle(run: StoredRun): void {
  if (isActive(run)) throw refusal(run, `it is still running, as process ${run.pid}.`);
}

/** The named run, or else the latest of this kind on this folder. Throws if there is none that could go on. */
export function findResumable(
  { runsDir, flatDir }: Omit<RunLayout, "linkLatest">,
  wanted: { reference?: string; kind: RunRecord["kind"]; dir: string },
): Resumable {
  const { reference, kind, dir } = wanted;
  const flat = flatDir && existsSync(join(flatDir, recordFile)) ? [readRecord(flatDir)] : [];
  const run =
    reference && reference !== "latest"
      ? (flat.find(({ id }) => id === reference) ?? findRun(runsDir, reference))
      : [...flat, ...listRuns(runsDir).runs].find((other) => other.kind === kind && other.skill.dir === dir);
  if (!run)
    throw new CoachError(
      "input",
      `${runsDir} holds no ${kind} run of ${basename(dir)} to resume. Leave out --resume to start one.`,
    );
  const { resume } = run;
  if (run.kind !== kind) throw refusal(run, `it is a run of \`${run.kind}\`.`);
  checkIdle(run);
  if (!resume)
    throw refusal(run, "it has no checkpoint of its own. If it is one of a batch, resume the batch.");
  if (!existsSync(checkpointFile(runsDir, resume.checkpoint)))
    throw refusal(run, `its checkpoint is not in ${join(runsDir, "checkpoints")}.`);
  const edited = [run, ...membersOf(run)].find(hasEditedCopy);
  if (edited)
    throw refusal(
      run,
      `the optimized copy in ${edited.dir} was edited, and would be replaced. Move it away first.`,
    );
  return { ...run, resume };
}

/** `inputs` holds a digest of each thing that the result depends on, by the name that a person knows it by. */
export function checkUnchanged(run: Resumable, inputs: Record<string, string>, mayChange?: RegExp): void {
  const earlier = run.resume.inputs;
  const names = unique([...Object.keys(inputs), ...Object.keys(earlier)]);
  const changed = names.filter((name) => inputs[name] !== earlier[name] && !mayChange?.test(name));
  if (changed.length === 0) return;
  const list = changed.slice(0, 6).join(", ") + (changed.length > 6 ? " and more" : "");
  throw refusal(
    run,
    `${list} changed since it started. Its settings are in ${run.dir}. Go back to them, or leave out --resume to start anew.`,
  );
}

/** What an earlier ending wrote may not be true of the next. */
export function clearEnding({ dir, result }: StoredRun): void {
  const written = ["exec_results", "changes.diff", "changes.json", "dropped.diff", result?.optimized?.folder];
  for (const name of written) if (name) rmSync(join(dir, name), { recursive: true, force: true });
}
