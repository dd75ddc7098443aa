import { realpathSync, statSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import { CoachError } from "@skills-coach/core";
import { claudeCode } from "./claude-code.js";
import { codex } from "./codex.js";
import { openclaw } from "./openclaw.js";

export const clis = { "claude-code": claudeCode, codex, openclaw };
export type CliName = keyof typeof clis;
export const cliNames = Object.keys(clis) as CliName[];

export const isCliName = (name: string): name is CliName => Object.hasOwn(clis, name);

/** Where a CLI is installed, and what has to be readable for it to start. */
export function findCli(name: CliName, env: NodeJS.ProcessEnv): { path: string; readable: string[] } {
  const { program, install } = clis[name];
  const folders = (env.PATH ?? "").split(delimiter).filter(isAbsolute);
  const found = folders
    .map((folder) => join(folder, program))
    .find((path) => statSync(path, { throwIfNoEntry: false })?.isFile());
  if (!found) throw new CoachError("model", `${program} is not on the PATH. Install it: ${install}`);
  const path = realpathSync(found);
  return { path, readable: [/^.*?\/node_modules(?=\/)/.exec(path)?.[0] ?? path] };
}
