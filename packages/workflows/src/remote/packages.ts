import { existsSync } from "node:fs";
import { join } from "node:path";
import { CoachError, type FileTree, isCoachError } from "@skills-coach/core";
import { readTree } from "@skills-coach/skill-files";
import { ownNodeModules } from "../environment.js";

/** The Node packages that are installed in a skill, which its scripts need on a worker too. */
export function packagesOf(skillDir: string): FileTree {
  const folder = ownNodeModules(skillDir);
  if (!folder) return new Map();
  const refusal = (cause: string) =>
    new CoachError(
      "input",
      `${folder} can't be sent to workers: ${cause} Set execution.auto_install_deps, here and on the workers.`,
    );
  // A copy has no links, and pnpm's packages find each other by theirs.
  if (existsSync(join(folder, ".pnpm"))) throw refusal("it is made of links.");
  try {
    const { files, skipped } = readTree(folder, (name) => (name === ".bin" ? "links" : undefined));
    const missing = skipped.find(({ cause }) => cause !== "left-out");
    if (!missing) return files;
    throw new CoachError("input", `${missing.path} is ${missing.reason}.`);
  } catch (error) {
    throw isCoachError(error) ? refusal(error.message) : error;
  }
}
