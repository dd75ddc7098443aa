import { existsSync, readFileSync, renameSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { CoachError, type Inventory, type RetroReport, type StageContext } from "@skills-coach/core";
import {
  aggregate,
  draftSuggestions,
  findingsFrom,
  type Judgement,
  labelWithModel,
  sampleJudgement,
  scoresFromSignals,
  scoresTemplate,
} from "@skills-coach/session-retro";
import * as z from "zod";
import { adviceFor } from "./collect.js";
import { readInventory, readJson } from "./files.js";
import { writePrivate, writePrivateJson } from "./folder.js";
import { checkLocalModel, type LocalModel } from "./local-model.js";

export interface AggregateOptions extends StageContext {
  /** inventory.json, or its folder. */
  inventory: string;
  scores?: string;
  suggestions?: string;
  /** Take session_scores.json and suggestions.json from beside the inventory, where they exist. */
  findFiles?: boolean;
  /** The inventory is that of the sample, so take the sample's labels and suggestions. */
  sample?: boolean;
  /** Labels the sessions and drafts the edits, where no file gives them. */
  model?: LocalModel;
  out?: string;
  env?: NodeJS.ProcessEnv;
}

export type Aggregated =
  | { status: "validation_failed"; errors: string[]; warnings: string[] }
  | { status: "ok"; file: string; report: RetroReport };

function scorable(path: string) {
  const { file, inventory } = readInventory(path);
  if (!inventory.sessions.some(({ sampled }) => sampled)) throw new CoachError("input", adviceFor(inventory));
  return { folder: dirname(file), inventory };
}

export const retroTemplate = (inventory: string) => scoresTemplate(scorable(inventory).inventory);

async function judge(inventory: Inventory, folder: string, options: AggregateOptions): Promise<Judgement> {
  const given = (path: string | undefined, name: string) => {
    const file = path ?? (options.findFiles && existsSync(join(folder, name)) && join(folder, name));
    return file
      ? readJson(z.unknown(), file, "`retro aggregate --emit-template` prints a scores file to fill in.")
      : undefined;
  };
  const scores = given(options.scores, "session_scores.json");
  const suggestions = given(options.suggestions, "suggestions.json");
  const fromFile = scores === undefined ? undefined : { scores, suggestions, labelledBy: "scores file" };
  if (!fromFile && inventory.totals.tool_calls === 0) {
    throw new CoachError(
      "input",
      "This inventory holds no signals, so skill-retro wrote it. Give --scores, or run `retro collect`.",
    );
  }
  if (!options.model) {
    if (options.sample && !fromFile) return { ...sampleJudgement, labelledBy: "sample" };
    return fromFile ?? { scores: scoresFromSignals(inventory), suggestions, labelledBy: "signals" };
  }
  checkLocalModel(options.model);
  const { connectModel } = await import("@skills-coach/models");
  const model = await connectModel(options.model.id, {
    baseUrl: options.model.baseUrl,
    env: options.env,
    retries: 2,
  });
  const context = { model, signal: options.signal, onEvent: options.onEvent };
  const draft = async (findings: Parameters<typeof draftSuggestions>[0]["findings"]) =>
    suggestions ?? draftSuggestions({ inventory, findings, runFolder: folder }, context);
  if (!fromFile) {
    const { findings, ...labelled } = await labelWithModel(inventory, context);
    return { ...labelled, suggestions: await draft(findings), labelledBy: model.id };
  }
  const checked = aggregate(inventory, fromFile, folder);
  if (checked.status !== "ok") return fromFile;
  return { ...fromFile, suggestions: await draft(findingsFrom(checked.report.top_findings, inventory)) };
}

/** Gets the labels and suggestions, puts them through the gate, and writes report.json and proposed/ if they pass. */
export async function aggregateRetro(options: AggregateOptions): Promise<Aggregated> {
  const { folder, inventory } = scorable(options.inventory);
  const result = aggregate(inventory, await judge(inventory, folder, options), folder);
  if (result.status !== "ok") return result;
  const file = resolve(options.out ?? join(folder, "report.json"));
  for (const [path, text] of result.files) {
    const target = join(folder, path);
    // It may have been edited by hand.
    if (path.endsWith(".md") && existsSync(target) && readFileSync(target, "utf8") !== text)
      renameSync(target, `${target}.old`);
    writePrivate(target, text);
  }
  for (const proposal of result.report.proposals)
    proposal.proposed = relative(dirname(file), join(folder, proposal.proposed));
  writePrivateJson(file, result.report);
  return { status: "ok", file, report: result.report };
}
