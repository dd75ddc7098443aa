import { count, type TaskHistory } from "@skills-coach/core";
import { spending } from "@skills-coach/report";
import { selfCorrectionAdvice, selfTestRows } from "@skills-coach/report/self-qa";
import {
  estimateSelfQa,
  findOpenRouterKey,
  needsOpenRouterKey,
  planSelfQa,
  type SelfQaOptions,
  type SelfQaOutcome,
  type SelfQaPlan,
  selfQa,
  selfQaHistory,
} from "@skills-coach/workflows/self-qa";
import type { Command } from "commander";
import type { Flags } from "../flags.js";
import { describeEstimate, optionsFrom, withProgress } from "../long-run.js";
import { canAsk, confirm, print, printColumns, printJson, say } from "../terminal.js";

interface SelfQaFlags
  extends Omit<Flags, "tasks">,
    Pick<SelfQaOptions, "domain" | "maxTasks" | "rounds" | "threshold" | "judgeModel">,
    Pick<SelfQaOptions, "tasks" | "catalog" | "registry" | "web" | "post"> {
  workspace?: string;
  timeout?: number;
  history?: boolean;
}

const scoresShown = 12;

function optionsOf(flags: SelfQaFlags, command: Command): SelfQaOptions {
  const { tasks, workspace = ".", timeout, ...shared } = flags;
  const { domain, maxTasks, rounds, threshold, judgeModel, catalog, registry, web, post } = flags;
  return {
    // The workspace is the user's own, unlike a skill under test, so a config in it is read.
    ...optionsFrom("", shared, command),
    ...{ domain, maxTasks, rounds, threshold, judgeModel, catalog, registry, web, post },
    path: workspace,
    tasks: tasks?.flatMap((list) => list.split(",")),
    timeoutSeconds: timeout,
    confirm: async (question) => flags.yes || (canAsk() && confirm(question)),
    onEvent: (event) => event.type === "notice" && say(`note: ${event.message}`),
  };
}

function printHistory(history: TaskHistory[]): void {
  const rows = history.map(({ id, title, runs }) => {
    const scores = runs.slice(-scoresShown).map(({ score }) => score ?? "error");
    const days = new Set([runs[0], runs.at(-1)].map((run) => run?.time.slice(0, 10)));
    const shown = [...(runs.length > scoresShown ? ["…"] : []), ...scores];
    return [id ?? "", title, String(runs.length), [...days].join(" to "), shown.join(" → ")];
  });
  if (rows.length > 0) printColumns([["Task", "Title", "Runs", "When", "Scores"], ...rows]);
  else print("No scores yet. Each run adds its own to memory/qa-eval-YYYY-MM-DD.md.");
}

function describePlan({ domain, tasks, models, judgeModel, judgeUrl, rounds }: SelfQaPlan): string {
  return [
    `Plan for the ${domain} domain: ${tasks.map(({ id }) => id).join(", ")}, with up to ${count(rounds, "round")} each.`,
    `The ${models.agent} agent answers on ${models.agentModel}, and ${judgeModel} at ${new URL(judgeUrl).host} judges.`,
  ].join("\n");
}

async function askForKey(): Promise<string | undefined> {
  const prompts = await import("@clack/prompts");
  const message = "The judge needs an OpenRouter key. It is used for this run and not saved:";
  const key = await prompts.password({ message, output: process.stderr });
  return typeof key === "string" ? key : undefined;
}

function printResult(result: SelfQaOutcome): void {
  const { tasks, passed, average, skills, post } = result;
  if (tasks.length > 0) printColumns(selfTestRows(result));
  const scored = average === null ? "no scores" : `an average of ${average}`;
  print(`\n${passed} of ${count(tasks.length, "task")} passed, with ${scored}.`, "bold");
  for (const { id, kept, reason } of skills) print(`${kept ? "Installed" : "Rejected"} ${id}: ${reason}`);
  const advice = selfCorrectionAdvice(result);
  if (advice) print(advice);
  if (post) print(post.posted ? `Posted to ${post.detail} on BotLearn.` : `Not posted: ${post.detail}`);
  print(`${spending(result.spend)}.`, "dim");
  print(`Log: ${result.logFile}`);
}

function describeReach({ web = true, config }: SelfQaOptions): string {
  if (!web) return "The agent has the workspace's skills and identity files, and no web.";
  const reach = config.sandbox.hosts.join(", ") || "the public web";
  return `The agent has the workspace's skills and identity files, and can reach ${reach}. A downloaded skill on trial can reach that too, and so gets none of those files.`;
}

function exitCodeOf({ stopped, tasks, passed }: SelfQaOutcome): number {
  if (stopped || tasks.some(({ status }) => status === "error")) return 5;
  return passed === tasks.length ? 0 : 1;
}

export async function selfQaCommand(flags: SelfQaFlags, command: Command): Promise<void> {
  const options = optionsOf(flags, command);
  if (flags.history) {
    const tasks = selfQaHistory(options);
    return flags.json ? printJson({ version: 1, tasks }) : printHistory(tasks);
  }
  const plan = planSelfQa(options);
  const estimate = await estimateSelfQa(plan, options);
  const description = `${describePlan(plan)}\n${describeReach(options)}\n${describeEstimate(estimate)}`;
  if (flags.dryRun) {
    const { domain, tasks, rounds, threshold } = plan;
    return flags.json
      ? printJson({ version: 1, domain, tasks, rounds, threshold, estimate })
      : print(description);
  }
  say(description);
  const mayAsk = canAsk() && !flags.yes;
  if (mayAsk && estimate.paid && !(await confirm("Go ahead?"))) return say("Nothing was spent.");
  if (mayAsk && needsOpenRouterKey(options) && !findOpenRouterKey(options))
    options.openRouterKey = await askForKey();

  const { result, interrupted } = await withProgress(options, async (running) => ({
    result: await selfQa(running, plan),
    interrupted: running.signal?.aborted,
  }));
  if (flags.json) printJson(result);
  else printResult(result);
  if (result.stopped) say(`error: The run stopped early. ${result.stopped}`);
  process.exitCode = interrupted ? 130 : exitCodeOf(result);
}
