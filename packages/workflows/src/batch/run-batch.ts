import { basename, relative, resolve } from "node:path";
import { type BatchResult, type BatchSkill, isCoachError, mean, noUsage } from "@skills-coach/core";
import { batchHtml, batchMarkdown, batchSummary, junit } from "@skills-coach/report";
import { hashTree, readSkill, wholeTree } from "@skills-coach/skill-files";
import { copyReports, saveReports } from "../eval-files.js";
import { inRun } from "../in-run.js";
import { openPool } from "../pool.js";
import { folderOf, inputsOf, runToResume } from "../resuming.js";
import type { BatchOptions, BatchPlan } from "./members.js";
import type { Outcome } from "./run-member.js";
import { runMembers } from "./run-members.js";

function identify(path: string): { name: string; hash: string } {
  try {
    const skill = readSkill(path);
    return { name: skill.name, hash: hashTree(wholeTree(skill)) };
  } catch (error) {
    if (!isCoachError(error, "input") && !Object(error).syscall) throw error;
    return { name: basename(resolve(path)), hash: "" };
  }
}

function gainOf(outcomes: readonly Outcome[]): number | null {
  const gains = outcomes.flatMap(({ baseline, candidate }) =>
    candidate ? [candidate.score - (baseline?.score ?? 0)] : [],
  );
  return gains.length > 0 ? mean(gains) : null;
}

/** Runs each skill on each setup, with one pool of rollouts and one budget, and ranks the skills by their gain. */
export async function runBatch(options: BatchOptions, plan: BatchPlan): Promise<BatchResult> {
  const started = performance.now();
  const { kind, path, against, changedSince = null } = options;
  const { skills, setups, runsDir } = plan;
  const about = { kind, changedSince, setups: setups.map(({ title }) => title) };
  if (skills.length === 0) {
    const nothing = {
      ...about,
      runId: null,
      runDir: null,
      skills: [],
      rollouts: 0,
      errors: 0,
      usage: noUsage,
      durationMs: 0,
    };
    copyReports({ junit: junit([]), markdown: batchMarkdown(nothing) }, options);
    return nothing;
  }

  const runKind = kind === "coach" ? kind : "eval";
  const config = {
    ...options.config,
    output: { ...options.config.output, runs_directory: runsDir, use_versioned_runs: true },
  };
  const identities = skills.map((skill) => identify(skill.path));
  const inputs = inputsOf(config, {
    ...Object.fromEntries(
      skills.map((skill, row) => [
        `the skill ${relative(path, skill.path) || "itself"}`,
        identities[row]?.hash,
      ]),
    ),
    "the agents and models": about.setups,
    "what is compared": [kind, against, options.cases, options.beside, options.evalsPath, options.tasksDir],
  });
  const pool = openPool(runsDir, runToResume(runKind, { ...options, config }), options);
  const dir = folderOf(path);
  const subject = { skill: { name: basename(dir), dir, hash: "" }, members: skills.length * setups.length };
  try {
    if (setups[0]?.models) await pool.dispatcher();
    return await inRun({ ...subject, kind: runKind, inputs, pool }, { ...options, config }, async (run) => {
      const names = identities.map(({ name }) => name);
      const rows = await runMembers(options, plan, { names, pool, run });
      const suites = rows.flat().map(({ suite }) => suite);
      const ranked = rows.map((outcomes, row): BatchSkill => {
        const results = outcomes.map(({ suite: _, ...cell }) => cell);
        return { name: names[row] ?? "", path: skills[row]?.path ?? "", gain: gainOf(outcomes), results };
      });
      const result: BatchResult = {
        ...about,
        ...pool.budget.spend(),
        ...{ runId: run.record.id, runDir: run.record.dir },
        skills: ranked.sort((a, b) => (b.gain ?? -2) - (a.gain ?? -2)),
        durationMs: Math.round(performance.now() - started),
      };
      saveReports(
        run,
        { html: batchHtml(result), junit: junit(suites), markdown: batchMarkdown(result) },
        options,
      );
      run.writeJson("batch.json", { version: 1, ...result });
      run.end(rows.flat().some(({ status }) => status === "stopped") ? "stopped" : "finished", {
        ...{ verdict: null, summary: batchSummary(result), basis: "a batch", optimized: null },
        ...{ baselineScore: 0, finalScore: 0, durationSeconds: result.durationMs / 1000, iterations: 0 },
      });
      return result;
    });
  } finally {
    await pool.close();
  }
}
