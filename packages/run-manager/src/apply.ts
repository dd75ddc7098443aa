import { existsSync } from "node:fs";
import { join } from "node:path";
import { CoachError, type Skill } from "@skills-coach/core";
import {
  changedPaths,
  diffTrees,
  hashSkill,
  readCopy,
  readSkill,
  skillFromFiles,
  wholeTree,
  writeChanges,
} from "@skills-coach/skill-files";
import { startJournal, withoutUnfinished } from "./apply-journal.js";
import { type StoredRun, writeRecord } from "./record.js";

export interface Application {
  skillDir: string;
  diff: string;
  /** False for lessons that were only ahead, and for a copy that was edited after the run. */
  proven: boolean;
  /** Writes the changes to the skill, and returns the paths that it touched. */
  apply(): string[];
}

/** Works out what applying a run would do. `select` makes a part of its changes. A skill that has changed since is refused. */
export function planApplication(run: StoredRun, select?: (original: Skill) => Skill): Application {
  const { id, skill, result } = run;
  if (run.members)
    throw new CoachError(
      "input",
      `${id} is a batch. Name one of the runs in it, such as ${join(run.dir, "1-NAME")}.`,
    );
  const folder = result?.optimized && join(run.dir, result.optimized.folder);
  if (!folder && !select)
    throw new CoachError(
      "input",
      `${id} has no changes to apply. ${result?.summary ?? "It did not finish."}`,
    );
  if (folder && !existsSync(folder))
    throw new CoachError("input", `${folder} is gone, so there is nothing to apply.`);
  const optimized = folder ? readCopy(folder) : undefined;

  // The private files that the run was granted are in its copy.
  const readCurrent = () => readSkill(skill.dir, { granted: [...(optimized?.files.keys() ?? [])] });

  function readUnchanged(current = readCurrent()): Skill {
    const tree = withoutUnfinished(run.dir, wholeTree(current));
    const original = { ...skillFromFiles(current.folder, tree), skipped: current.skipped };
    if (hashSkill(original) === skill.hash) return original;
    if (optimized && hashSkill(original) === hashSkill(optimized))
      throw new CoachError("input", `${id} is applied already.`);
    throw new CoachError(
      "input",
      `${skill.dir} has changed since ${id}, and applying it would undo that. Run coach again.`,
    );
  }

  const original = readUnchanged();
  const wanted = select?.(original) ?? optimized ?? original;
  return {
    skillDir: skill.dir,
    diff: diffTrees(original.files, wanted.files),
    proven:
      result?.verdict === "better" &&
      optimized !== undefined &&
      hashSkill(optimized) === result.optimized?.hash,
    apply() {
      // The skill may have been edited while the question waited for its answer.
      const current = readCurrent();
      const { files } = readUnchanged(current);
      const endJournal = startJournal(run.dir, files, wanted.files);
      writeChanges(skill.dir, current.files, wanted.files);
      writeRecord({ ...run, appliedAt: new Date().toISOString() });
      endJournal();
      return changedPaths(files, wanted.files);
    },
  };
}

/** The same for the proven changes together with those that were only ahead. */
export function planWithUnproven(run: StoredRun): Application {
  const name = run.result?.optimized?.withUnproven;
  if (!name) return planApplication(run);
  const folder = join(run.dir, name);
  if (!existsSync(folder)) throw new CoachError("input", `${folder} is gone, so there is nothing to apply.`);
  return { ...planApplication(run, () => readCopy(folder)), proven: false };
}
