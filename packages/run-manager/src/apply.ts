import { existsSync } from "node:fs";
import { join } from "node:path";
import { CoachError } from "@skills-coach/core";
import { diffTrees, hashSkill, readSkill, writeChanges } from "@skills-coach/skill-files";
import { type StoredRun, writeRecord } from "./record.js";

export interface Application {
  skillDir: string;
  diff: string;
  /** False for lessons that were only ahead, and for a copy that was edited after the run. */
  proven: boolean;
  /** Writes the changes to the skill, and returns the paths that it touched. */
  apply(): string[];
}

/** Works out what applying a run would do. It refuses if the skill is no longer what the run started from. */
export function planApplication(run: StoredRun): Application {
  const { id, skill, result } = run;
  const folder = result?.optimized && join(run.dir, result.optimized.folder);
  if (!folder)
    throw new CoachError(
      "input",
      `${id} has no changes to apply. ${result?.summary ?? "It did not finish."}`,
    );
  if (!existsSync(folder)) throw new CoachError("input", `${folder} is gone, so there is nothing to apply.`);
  const optimized = readSkill(folder);

  function readUnchanged() {
    const original = readSkill(skill.dir);
    if (hashSkill(original) === skill.hash) return original;
    if (hashSkill(original) === hashSkill(optimized))
      throw new CoachError("input", `${id} is applied already.`);
    throw new CoachError(
      "input",
      `${skill.dir} has changed since ${id}, and applying it would undo that. Run coach again.`,
    );
  }

  return {
    skillDir: skill.dir,
    diff: diffTrees(readUnchanged().files, optimized.files),
    proven: result?.verdict === "better" && hashSkill(optimized) === result.optimized?.hash,
    apply() {
      // The skill may have been edited while the question waited for its answer.
      const paths = writeChanges(skill.dir, readUnchanged().files, optimized.files);
      writeRecord({ ...run, appliedAt: new Date().toISOString() });
      return paths;
    },
  };
}
