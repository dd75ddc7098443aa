import { existsSync, readdirSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { CoachError, type StageContext } from "@skills-coach/core";
import { draftCases } from "@skills-coach/session-retro";
import { readInventory } from "./files.js";
import { writePrivateJson } from "./folder.js";

/** Writes draft evals for each skill, in a folder that `eval --evals` and `coach --evals` take. */
export async function draftRetroTasks(options: { inventory: string; out?: string } & StageContext) {
  const { file, inventory } = readInventory(options.inventory);
  const folder = resolve(options.out ?? join(dirname(file), "tasks"));
  if (existsSync(folder) && readdirSync(folder).length > 0) {
    throw new CoachError(
      "input",
      `${folder} is not empty. Give --out a new folder, so that no corrected case is lost.`,
    );
  }
  const suites = (await draftCases(inventory, options)).map(({ skill, evals, triggers }) => {
    const dir = join(folder, skill?.replace(/[^\w-]/g, "_") ?? "_no-skill");
    const triggerCases = triggers.should_trigger.length + triggers.should_not_trigger.length;
    if (evals.length > 0) writePrivateJson(join(dir, "evals.json"), { version: 1, skill_name: skill, evals });
    if (triggerCases > 0) writePrivateJson(join(dir, "triggers.json"), { version: 1, ...triggers });
    const entry = inventory.skills.find(({ name }) => name === skill)?.path;
    return {
      skill: skill ?? null,
      skillDir: entry ? dirname(entry) : null,
      dir,
      cases: evals.length,
      triggerCases,
    };
  });
  return { folder, suites };
}
