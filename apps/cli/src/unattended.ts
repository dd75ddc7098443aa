import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { parseEnv } from "node:util";
import { CoachError, type LoopRun, totalTokens } from "@skills-coach/core";
import { spending } from "@skills-coach/report";
import { checkoutAround, decode } from "@skills-coach/skill-files";
import { chooseModels, isPaid } from "@skills-coach/workflows";
import type { AutoOptions } from "@skills-coach/workflows/auto";
import type { Command } from "commander";
import { configFrom, type Flags } from "./flags.js";
import { describeCap, withProgress } from "./long-run.js";
import { canAsk, confirm, print, printJson, say } from "./terminal.js";

export interface AutoFlags extends Flags {
  repo?: string;
  keys?: string;
  pr?: boolean;
}

/** From here on the repository is the working folder, so its config and the paths in it hold wherever a job starts. */
export function enterRepository(
  flags: AutoFlags,
  command: Command,
  more: Record<string, unknown> = {},
): AutoOptions {
  const named = resolve(flags.repo ?? ".");
  if (!existsSync(named)) throw new CoachError("input", `${named} does not exist.`);
  const repo = checkoutAround(named);
  if (!repo) throw new CoachError("input", `${named} is not in a git checkout. Name one with --repo.`);
  if (flags.keys) Object.assign(process.env, parseEnv(decode(readFileSync(flags.keys))));
  flags.keys &&= resolve(flags.keys);
  flags.config &&= resolve(flags.config);
  process.chdir(repo);
  const overrides = { ...more, "auto.pull_requests": flags.pr === false ? false : undefined };
  const config = configFrom(flags, existsSync("SKILL.md") ? repo : undefined, overrides);
  // An address in the environment or in a file is for local models. Only the flag can redirect a hosted one.
  const providerUrl = command.getOptionValueSource("baseUrl") === "cli" ? flags.baseUrl : undefined;
  return { repo, config, trust: flags.trust, providerUrl, dryRun: flags.dryRun };
}

/** What a run costs depends on what it finds, so the cap is all that can be told beforehand. */
async function agreeToCap(options: AutoOptions, flags: AutoFlags): Promise<boolean> {
  const models = chooseModels({ ...options, path: options.repo });
  if (options.dryRun || !models || !isPaid(models, options)) return true;
  const { max_cost: costUsd, max_tokens: tokens } = options.config.budget;
  say(`This run uses ${models.model}, and stops at ${describeCap({ costUsd, tokens })}.`);
  if (flags.yes || !canAsk() || (await confirm("Go ahead?"))) return true;
  say("Nothing was spent.");
  return false;
}

/** Runs a loop, and prints what all loops report around what `show` prints. */
export async function runLoop<Options extends AutoOptions, Run extends LoopRun>(
  { options, flags }: { options: Options; flags: AutoFlags },
  loop: (options: Options) => Promise<Run>,
  show: (run: Run) => void,
): Promise<Run | undefined> {
  if (!(await agreeToCap(options, flags))) return undefined;
  const run = await withProgress(options, loop);
  if (flags.json) printJson({ version: 1, ...run });
  else if (run.busy) print(`Another run of auto ${run.loop} is under way, so this one did nothing.`);
  else {
    for (const branch of run.deletedBranches)
      print(`${run.dryRun ? "Would delete" : "Deleted"} ${branch}, whose pull request is merged or closed.`);
    show(run);
    if (totalTokens(run.usage) > 0) print(`${spending(run)}.`, "dim");
    if (run.summaryFile) print(`Summary: ${run.summaryFile}`, "dim");
    if (run.dryRun) print("This was a dry run: no model was called, and nothing was changed.", "dim");
  }
  return run;
}
