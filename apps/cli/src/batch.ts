import { join } from "node:path";
import { type BatchResult, count } from "@skills-coach/core";
import { batchCost, batchHeader, batchRemarks, batchRows, batchSummary } from "@skills-coach/report";
import { isPaid } from "@skills-coach/workflows";
import { type BatchOptions, estimateBatch, planBatch, runBatch } from "@skills-coach/workflows/batch";
import type { Flags } from "./flags.js";
import { confirmSpending, describeEstimate, withProgress } from "./long-run.js";
import { asTyped } from "./resuming.js";
import { print, printColumns, printJson, say } from "./terminal.js";

function printBatch(result: BatchResult): void {
  const rows = batchRows(result);
  print();
  if (rows.length > 0) printColumns([batchHeader(result), ...rows]);
  print(`${rows.length > 0 ? "\n" : ""}${batchSummary(result)}`, "bold");
  for (const remark of batchRemarks(result)) print(`- ${remark}`);
  if (!result.runDir) return;
  print(`\n${batchCost(result)}`, "dim");
  print(`Report: ${join(result.runDir, "report.html")}`);
  const commands = result.skills.flatMap(({ results }) =>
    results.flatMap(({ applyCommand }) => applyCommand ?? []),
  );
  if (commands.length > 0) print("Read each diff, then write it to its skill:");
  for (const command of commands) print(`    ${asTyped(command)}`);
}

/** The gravest outcome decides. */
function exitCodeOf({ skills, changedSince }: BatchResult): number {
  const cells = skills.flatMap(({ results }) => results);
  if (cells.some(({ status }) => status === "stopped")) return 5;
  if (cells.some(({ failures }) => failures.length > 0)) return 1;
  // A pull request may well touch no skill with evals, but a whole folder with none is a mistake.
  const ranNothing = !changedSince && cells.every(({ status }) => status === "skipped");
  return ranNothing || cells.some(({ status }) => status === "invalid") ? 3 : 0;
}

/** `coach` or `eval` on many skills, many setups or both. Returns whether any run did not get to its end. */
export async function batchCommand(options: BatchOptions, flags: Flags): Promise<boolean> {
  const plan = await planBatch({
    ...options,
    onEvent: (event) => event.type === "notice" && say(`note: ${event.message}`),
  });
  const setups = plan.setups.map(({ title }) => title);
  async function describe(): Promise<string> {
    const estimate = await estimateBatch(options, plan);
    const scope = `${count(plan.skills.length, "skill")}${setups[0] ? `, with ${setups.join("; ")}` : ""}.`;
    return `${scope}\n${estimate ? describeEstimate(estimate) : "Nothing is sent or spent."}`;
  }
  if (flags.dryRun) {
    const skills = plan.skills.map(({ path }) => path);
    if (flags.json) printJson({ skills, setups, estimate: await estimateBatch(options, plan) });
    else print([...skills, await describe()].join("\n"));
    return false;
  }
  const isFree = plan.skills.length === 0 || !plan.setups.some(({ models }) => models && isPaid(models));
  if (!isFree && !(await confirmSpending(flags, await describe()))) return false;

  const result = await withProgress(options, (given) => runBatch(given, plan));
  if (flags.json) printJson(result);
  else printBatch(result);
  process.exitCode = exitCodeOf(result);
  return process.exitCode === 5;
}
