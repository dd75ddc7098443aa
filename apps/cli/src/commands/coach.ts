import { join } from "node:path";
import { type CoachResult, clip, count, type GateResult, oneLine, totalTokens } from "@skills-coach/core";
import {
  describeGatePlan,
  duration,
  isObstacle,
  metricValue,
  nextSteps,
  spending,
  withInterval,
} from "@skills-coach/report";
import { type CoachOptions, coach, type Plan, planCoaching } from "@skills-coach/workflows";
import type { Command } from "commander";
import type { Flags } from "../flags.js";
import { agreeToSpend, describeEstimate, withProgress } from "../long-run.js";
import { asTyped } from "../resuming.js";
import { type RunFlags, startRun } from "../start-run.js";
import { print, printJson } from "../terminal.js";
import { printVerdict } from "../verdict.js";

function describePlan({ skill, scripts, commands, findings, learning }: Plan): string {
  const first = `Plan for ${skill} (${count(scripts, "script")}): run ${count(commands, "command and probe", "commands and probes")}, and try to repair what fails and ${count(findings, "static finding")}.`;
  if (!learning) return `${first}\nNo model is named, so nothing is sent or spent.`;
  const { model, agent, agentModel, train, authored, searchRollouts, gate } = learning;
  return [
    first,
    `Then ${model} learns from ${train} training tasks, in up to ${count(searchRollouts, "rollout")}. The evals hold ${count(authored, "case")}. The ${agent} agent runs on ${agentModel}.`,
    describeGatePlan(gate),
    describeEstimate(learning),
  ].join("\n");
}

function printResult(result: CoachResult): void {
  const { verdict, baseline, candidate, previous } = result;
  printVerdict(verdict, result.summary);
  if (verdict) print(`Score on ${result.basis}: ${withInterval(baseline)} → ${withInterval(candidate)}`);
  const open = result.failures.candidate.filter((failure) => !isObstacle(failure));
  for (const { rootCause, fix } of open.slice(0, 5))
    print(`  Still failing: ${clip(oneLine(`${rootCause} ${fix}`), 300)}`);
  const last = previous?.changes.find(({ metric }) => metric === "final_score");
  if (last) print(`The previous run ended at ${metricValue(last.metric, last.before)}.`, "dim");
  print(
    `${totalTokens(result.usage) > 0 ? spending(result) : "No model answered, nothing spent"}, ${duration(result.durationMs)}.`,
    "dim",
  );
  print();
  print(`Report: ${join(result.runDir, "report.html")}`);
  for (const { text, command } of nextSteps(result))
    print(command ? `- ${text}\n    ${asTyped(command)}` : `- ${text}`);
}

function withoutRollouts(gate: GateResult | null) {
  return (
    gate && {
      ...gate,
      tasks: gate.tasks.map(({ task, scores }) => ({ id: task.id, title: task.title, scores })),
    }
  );
}

/** The evidence stays in the run folder. */
function toJson({ exact, gate, description, failures, ...result }: CoachResult) {
  return {
    ...result,
    exact: exact.map(({ title, source, baseline, candidate }) => ({
      ...{ title, source, baseline: baseline.status, candidate: candidate.status },
      detail: candidate.detail || baseline.detail,
    })),
    gate: withoutRollouts(gate),
    description: { ...description, gate: withoutRollouts(description.gate) },
    openFailures: failures.candidate.map(({ finding: _, ...failure }) => failure),
  };
}

async function coachOne(options: CoachOptions, flags: Flags): Promise<boolean> {
  if (flags.dryRun) {
    const plan = await withProgress(options, planCoaching);
    if (flags.json) printJson(plan);
    else print(describePlan(plan));
    return false;
  }
  if (!(await agreeToSpend(options, flags, async () => describePlan(await planCoaching(options)))))
    return false;
  const result = await withProgress(options, coach);
  if (flags.json) printJson(toJson(result));
  else printResult(result);
  if (result.stopped) process.exitCode = 5;
  return result.unfinished;
}

export function coachCommand(path: string, given: RunFlags, command: Command): Promise<void> {
  return startRun({ kind: "coach", path }, given, command, coachOne);
}
