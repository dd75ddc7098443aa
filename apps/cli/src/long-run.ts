import { setMaxListeners } from "node:events";
import { count, digits, type StageContext } from "@skills-coach/core";
import { dollars } from "@skills-coach/report";
import { type CoachOptions, chooseModels, type Estimate, isPaid } from "@skills-coach/workflows";
import type { Command } from "commander";
import { configFrom, type Flags } from "./flags.js";
import { showProgress } from "./progress.js";
import { canAsk, confirm, say } from "./terminal.js";

export function optionsFrom(path: string, flags: Flags, command: Command): CoachOptions {
  // An address in the environment or in a file is for local models. Only the flag can redirect a hosted one.
  const providerUrl = command.getOptionValueSource("baseUrl") === "cli" ? flags.baseUrl : undefined;
  const config = configFrom(flags, path);
  return { path, config, tasksDir: flags.tasks, evalsPath: flags.evals, trust: flags.trust, providerUrl };
}

export function describeCap({ costUsd, tokens }: { costUsd: number; tokens?: number }): string {
  return tokens ? `${dollars(costUsd)}, or ${count(tokens, "token")}` : dollars(costUsd);
}

export function describeEstimate(estimate: Estimate): string {
  const { rollouts, tokens, costUsd, paid, caps } = estimate;
  const between = (ends: string[]) => [...new Set(ends)].join(" to ");
  const thousands = tokens.map((amount) => `${digits(Math.ceil(amount / 1000))}k`);
  const cost = paid ? between((costUsd ?? [null]).map(dollars)) : "no cost";
  const stops = [
    paid && dollars(caps.costUsd),
    caps.tokens && count(caps.tokens, "token"),
    count(caps.rollouts, "rollout"),
  ]
    .filter(Boolean)
    .join(", or ");
  const guess =
    paid && !costUsd ? " Towards that, a cautious price counts unless budget.prices gives the true one." : "";
  return `Estimate: ${between(rollouts.map(String))} rollouts, ${between(thousands)} tokens, ${cost}. It stops at ${stops}.${guess}`;
}

/** A paid run shows its estimate before anything is spent, and on a terminal waits for a yes. */
export async function agreeToSpend(
  options: CoachOptions,
  flags: Flags,
  describe: () => Promise<string>,
): Promise<boolean> {
  const models = chooseModels(options);
  return !models || !isPaid(models, options) || confirmSpending(flags, await describe());
}

export async function confirmSpending(flags: Flags, estimate: string): Promise<boolean> {
  say(estimate);
  if (flags.yes || !canAsk() || (await confirm("Go ahead?"))) return true;
  say("Nothing was spent.");
  return false;
}

/** Runs work with progress on stderr. Ctrl-C ends its commands and removes its workspaces. */
export async function withProgress<Options extends StageContext, T>(
  options: Options,
  work: (options: Options) => Promise<T>,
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
