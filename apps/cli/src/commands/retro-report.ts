import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { count, percent, type RetroReport, shellQuote } from "@skills-coach/core";
import { labelSource } from "@skills-coach/report/retro";
import {
  type AggregateOptions,
  aggregateRetro,
  checkLocalModel,
  renderRetro,
  retroTemplate,
} from "@skills-coach/workflows/retro";
import { showProgress } from "../progress.js";
import { collectFrom, type RetroFlags, required, wantsJson } from "../retro-flags.js";
import { print, printJson, say } from "../terminal.js";

function modelFrom({ model: id, baseUrl }: RetroFlags) {
  if (!id) return undefined;
  checkLocalModel({ id, baseUrl });
  return { id, baseUrl };
}

/** Gives nothing if the gate refused, and has then said why. */
async function passGate(options: AggregateOptions, flags: RetroFlags) {
  const progress = options.model && showProgress();
  const result = await aggregateRetro({
    ...options,
    sample: flags.sample,
    onEvent: progress?.onEvent,
  }).finally(progress?.stop);
  if (result.status === "ok") return result;
  process.exitCode = 4;
  if (wantsJson(flags)) printJson(result);
  else
    say(
      `${result.errors.map((error) => `error: ${error}`).join("\n")}\nNo report was written. Put these right and run it again.`,
    );
}

function summaryOf(
  file: string,
  { grade, scores, labelled_by, top_findings, suggestions, warnings }: RetroReport,
) {
  return {
    status: "ok",
    report: file,
    grade,
    scores,
    labelled_by,
    top_findings,
    suggestions: suggestions.length,
    warnings,
  };
}

function printReport(report: RetroReport): void {
  const { efficiency, code_quality, skill_coverage, overall } = report.scores;
  print(`Grade ${report.grade} (${percent(overall)})`, "bold");
  print(
    `Efficiency ${percent(efficiency)}, code quality ${percent(code_quality)}, skill coverage ${percent(skill_coverage)}.`,
  );
  print(`${labelSource(report)}\n`, "dim");
  for (const [index, finding] of report.top_findings.entries()) print(`${index + 1}. ${finding}`);
  print(`\n${count(report.suggestions.length, "suggested edit")}.`);
  for (const warning of report.warnings) say(`warning: ${warning}`);
}

export async function aggregateCommand(folder: string | undefined, flags: RetroFlags): Promise<void> {
  const model = modelFrom(flags);
  const inventory = flags.sample
    ? (await collectFrom(flags, undefined)).folder
    : required(flags.inventory ?? folder, "--inventory");
  if (flags.emitTemplate) return printJson(retroTemplate(inventory));
  const { scores, suggestions, out } = flags;
  const result = await passGate({ inventory, scores, suggestions, out, model, findFiles: true }, flags);
  if (!result) return;
  if (result.report.warnings.length > 0) process.exitCode = 2;
  if (wantsJson(flags)) return printJson(summaryOf(result.file, result.report));
  printReport(result.report);
  print(`Report  ${result.file}`);
}

export async function renderCommand(folder: string | undefined, flags: RetroFlags): Promise<void> {
  const sample =
    flags.sample && (await passGate({ inventory: (await collectFrom(flags, undefined)).folder }, flags));
  const { page, report } = renderRetro(
    sample ? sample.file : required(flags.report ?? folder, "--report"),
    flags.out,
    { quotes: flags.quotes },
  );
  if (wantsJson(flags)) printJson({ status: "ok", html: page, grade: report.grade });
  else print(`Report  ${pathToFileURL(page)}`);
}

export async function retroCommand(flags: RetroFlags): Promise<void> {
  const model = modelFrom(flags);
  const { folder, inventoryFile, inventory, advice } = await collectFrom(flags, flags.out);
  const paths = { out_dir: folder, inventory: inventoryFile, stats: inventory.stats };
  if (advice)
    return wantsJson(flags)
      ? printJson({ status: "no_sessions", grade: null, advice, ...paths })
      : print(advice);
  const result = await passGate({ inventory: inventoryFile, model }, flags);
  if (!result) return;
  const { page, report } = renderRetro(result.file);
  if (wantsJson(flags)) return printJson({ ...summaryOf(result.file, report), html: page, ...paths });
  printReport(report);
  print(`Report  ${pathToFileURL(page)}\n`);
  const next = (command: string) => `skills-coach retro ${command} ${shellQuote(folder)}`;
  if (report.suggestions.length > 0) print(`To apply the edits:          ${next("apply")}`, "dim");
  print(`To draft evals from these:   ${next("tasks")}`, "dim");
  if (report.labelled_by === "signals")
    print(`To have your agent judge:    point it at ${join(folder, "rubrics/README.md")}`, "dim");
}
