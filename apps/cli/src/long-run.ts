import { setMaxListeners } from "node:events";
import { count } from "@skills-coach/core";
import { dollars } from "@skills-coach/report";
import { type CoachOptions, type Plan, planCoaching } from "@skills-coach/workflows";
import type { Command } from "commander";
import { configFrom, type Flags } from "./flags.js";
import { showProgress } from "./progress.js";
import { canAsk, confirm, say } from "./terminal.js";

export function optionsFrom(path: string, flags: Flags, command: Command): CoachOptions {
  // An address in the environment or in a file is for local models. Only the flag can redirect a hosted one.
  const providerUrl = command.getOptionValueSource("baseUrl") === "cli" ? flags.baseUrl : undefined;
  return { path, config: configFrom(flags, path), tasksDir: flags.tasks, trust: flags.trust, providerUrl };
}

export function describeCaps({ costUsd, caps }: NonNullable<Plan["learning"]>): string {
  return costUsd ? dollars(caps.max_cost) : `${count(caps.max_tokens, "token")}, since the price is unknown`;
}

/** Shows the estimate before anything is spent. On a terminal a paid run also waits for a yes. */
export async function agreeToSpend(
  options: CoachOptions,
  flags: Flags,
  describe: (plan: Plan) => string,
): Promise<boolean> {
  if (!options.config.model && !options.config.training_free_grpo.llm_model) return true;
  const plan = await planCoaching(options);
  if (plan.learning) say(describe(plan));
  if (!plan.learning?.paid || flags.yes || !canAsk() || (await confirm("Go ahead?"))) return true;
  say("Nothing was spent.");
  return false;
}

/** Runs work with progress on stderr. Ctrl-C ends its commands and removes its workspaces. */
export async function withProgress<T>(
  options: CoachOptions,
  work: (options: CoachOptions) => Promise<T>,
): Promise<T> {
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(name, () => controller.abort());
  const { onEvent, stop } = showProgress();
  try {
    return await work({ ...options, signal: controller.signal, onEvent });
  } finally {
    stop();
  }
}
