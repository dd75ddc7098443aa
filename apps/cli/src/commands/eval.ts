import { join } from "node:path";
import {
  CoachError,
  clip,
  count,
  type EvalResult,
  percent,
  type TriggerResult,
  transcriptText,
} from "@skills-coach/core";
import {
  armRows,
  byChange,
  evalCost,
  observations,
  triggerOutcome,
  triggerSummary,
} from "@skills-coach/report";
import { type EvalOptions, evaluate, evaluateTriggers, planEvaluation } from "@skills-coach/workflows";
import type { Command } from "commander";
import type { Flags } from "../flags.js";
import { agreeToSpend, describeEstimate, withProgress } from "../long-run.js";
import { type RunFlags, startRun } from "../start-run.js";
import { print, printColumns, printJson } from "../terminal.js";
import { printVerdict } from "../verdict.js";

const mostRows = 20;

function printEnding(result: EvalResult | TriggerResult): void {
  print(`\n${evalCost(result)}`, "dim");
  print(`Report: ${join(result.runDir, "report.html")}`);
  for (const failure of result.failures) print(`Failed: ${failure}`, "red");
}

function printTranscripts({ tasks, names }: EvalResult): void {
  for (const row of tasks) {
    for (const arm of ["baseline", "candidate"] as const) {
      const [rollout] = row[arm];
      if (!rollout) continue;
      print(`\n${row.task.id}, ${names[arm]}`, "bold");
      print(rollout.error ?? transcriptText(rollout, 1000));
    }
  }
}

function printEvaluation(result: EvalResult, withTranscripts: boolean): void {
  const { names, tasks } = result;
  if (withTranscripts) printTranscripts(result);
  const rows = byChange(tasks)
    .slice(0, mostRows)
    .map(({ task, scores }) => [
      clip(`${task.id}: ${task.title}`, 50),
      ...(scores ? [percent(scores.baseline), percent(scores.candidate)] : ["error", "error"]),
    ]);
  if (tasks.length > mostRows) rows.push([`and ${tasks.length - mostRows} more`]);
  print();
  printColumns([
    ["Case", names.baseline, names.candidate],
    ...rows,
    ...(result.verdict ? [[], ...armRows(result)] : []),
  ]);
  printVerdict(result.verdict, result.reason);
  for (const line of observations(result)) print(`- ${line}`);
  printEnding(result);
}

function printTriggers(result: TriggerResult): void {
  print(`\n${triggerSummary(result)}`, "bold");
  for (const item of result.cases.filter(({ correct }) => !correct))
    print(`- ${clip(item.prompt, 100)}\n    ${item.id}: ${triggerOutcome(item)}`);
  printEnding(result);
}

/** The evidence stays in the run folder. */
function toJson({ tasks, regressions, ...result }: EvalResult) {
  return {
    ...result,
    cases: tasks.map(({ task, scores }) => ({ id: task.id, title: task.title, scores })),
    regressions: regressions.map(({ comparison, p, confirmed }) => ({
      id: comparison.task.id,
      p,
      confirmed,
    })),
  };
}

async function evalOne(options: EvalOptions, flags: Flags): Promise<boolean> {
  async function describe(): Promise<string> {
    const plan = await planEvaluation(options);
    return `The ${plan.agent} agent runs ${count(plan.cases, "case")} on ${plan.agentModel}; what is cached costs nothing.\n${describeEstimate(plan)}`;
  }
  if (flags.dryRun) {
    if (flags.json) printJson(await planEvaluation(options));
    else print(await describe());
    return false;
  }
  if (!(await agreeToSpend(options, flags, describe))) return false;

  const result = await withProgress<EvalOptions, EvalResult | TriggerResult>(
    options,
    options.triggers ? evaluateTriggers : evaluate,
  );
  if (flags.json) printJson("verdict" in result ? toJson(result) : result);
  else if ("verdict" in result) printEvaluation(result, flags.case !== undefined);
  else printTriggers(result);
  if (result.failures.length > 0) process.exitCode = 1;
  if ("verdict" in result && result.verdict === null) process.exitCode = 5;
  return "verdict" in result && (result.verdict === null || result.cutShort === true);
}

export function evalCommand(path: string, given: RunFlags, command: Command): Promise<void> {
  const { against, triggers, beside, keepWorkspace, minScore, runGroup } = given;
  if (minScore !== undefined && !(minScore >= 0 && minScore <= 1))
    throw new CoachError("input", "--min-score is a share from 0 to 1, such as 0.8.");
  if (beside && !triggers) throw new CoachError("input", "--beside goes with --triggers.");
  const own = {
    ...{ path, against, triggers, beside, keepWorkspace, minScore, runGroup },
    ...{ cases: given.case, junitFile: given.junit, summaryFile: given.summary },
  };
  return startRun({ ...own, kind: triggers ? "triggers" : "eval" }, given, command, evalOne);
}
