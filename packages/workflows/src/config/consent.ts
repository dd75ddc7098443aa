import { createHash } from "node:crypto";
import { existsSync, mkdirSync, realpathSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { isWithin } from "@skills-coach/skill-files";
import { configSchema, defaultMaxRollouts } from "./schema.js";

export type Entry = [key: string, value: unknown];

const grants =
  /^(model|agent_model|base_url|training_free_grpo\.llm_model|sandbox\..*|budget\.prices|execution\.auto_install_deps|auto\.(regenerate|run_hooks|projects))$/;
export const pathKeys = ["output.runs_directory", "paths.output_dir"];

/** Whether a setting spends, sends, runs or writes more than the defaults would. */
export function needsConsent([key, value]: Entry, file: string): boolean {
  if (value === false || value === "none" || (Array.isArray(value) && value.length === 0)) return false;
  if (key === "agent") return value !== "chat" && value !== "builtin";
  if (key === "budget.max_cost") return Number(value) > configSchema.parse({}).budget.max_cost;
  if (key === "budget.max_rollouts") return Number(value) > defaultMaxRollouts;
  if (pathKeys.includes(key)) return !isWithin(dirname(file), resolve(dirname(file), String(value)));
  return grants.test(key);
}

/** The same text in another place grants its rights to other skills, so the place counts too. */
function markOf(file: string, text: string): string {
  const state = process.env.XDG_STATE_HOME || join(homedir(), ".local/state");
  const digest = createHash("sha256")
    .update(`${realpathSync(file)}\0${text}`)
    .digest("hex");
  return join(state, "skills-coach/accepted-v1", digest);
}

export const isAccepted = (file: string, text: string) => existsSync(markOf(file, text));

export function accept(file: string, text: string): void {
  const mark = markOf(file, text);
  mkdirSync(dirname(mark), { recursive: true, mode: 0o700 });
  writeFileSync(mark, `${realpathSync(file)}\n`);
}
