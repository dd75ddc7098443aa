import { basename, join, relative, resolve } from "node:path";
import {
  type BatchResult,
  type BatchSkill,
  type CoachEvent,
  count,
  isCoachError,
  mean,
  noUsage,
  settleAll,
} from "@skills-coach/core";
import { batchHtml, batchMarkdown, batchSummary, cellText, junit, verdictSuite } from "@skills-coach/report";
import type { Run } from "@skills-coach/run-manager";
import { hashTree, readSkill, wholeTree } from "@skills-coach/skill-files";
import pLimit from "p-limit";
import { copyReports, saveReports } from "../eval-files.js";
import { inRun } from "../in-run.js";
import { openPool, type Pool } from "../pool.js";
import { inputsOf, runToResume } from "../resuming.js";
import { type BatchOptions, type BatchPlan, memberOptions } from "./members.js";
import { noOutcome, type Outcome, runMember } from "./run-member.js";

/** Each run that is open holds its skill and its rollouts in memory. */
const mostOpenRuns = 16;
/** After this many runs in a row that errors stopped, their provider is taken to be down. */
const mostErredRuns = 3;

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

async function runMembers(
  options: BatchOptions,
  plan: BatchPlan,
  names: string[],
  { pool, run }: { pool: Pool; run: Run },
) {
  const { kind, signal, onEvent } = options;
  const { skills, setups } = plan;
  const lanes = pLimit(Math.min(pool.limit.concurrency, mostOpenRuns));
  onEvent?.({
    type: "stage",
    title: `Running ${count(skills.length, "skill")}${setups.length > 1 ? ` on ${setups.length} setups` : ""}`,
  });
  onEvent?.({ type: "progress", remaining: skills.length * setups.length });

  const erredInARow = setups.map(() => 0);
  const members = skills.map((skill, row) =>
    setups.map((setup, column) =>
      lanes(async () => {
        signal?.throwIfAborted();
        const title = `${names[row]}${setups.length > 1 ? `, ${setup.title}` : ""}`;
        const name = `${row * setups.length + column + 1}-${basename(skill.dir)
          .slice(0, 60)
          .replace(/[^\w.-]/g, "_")}`;
        function onMemberEvent(event: CoachEvent): void {
          if (event.type === "spend") onEvent?.(event);
          if (event.type === "notice") onEvent?.({ ...event, message: `${title}: ${event.message}` });
        }
        const isDown = (erredInARow[column] ?? 0) >= mostErredRuns;
        const outcome = isDown
          ? noOutcome("stopped", `It was not run: errors stopped the ${mostErredRuns} runs before it.`)
          : await runMember(kind, {
              ...memberOptions(options, plan, skill, setup),
              member: { pool, name, startedAt: run.record.startedAt, dir: join(run.record.dir, name) },
              onEvent: onMemberEvent,
            });
        if (outcome.erred) erredInARow[column] = (erredInARow[column] ?? 0) + 1;
        else if (outcome.status === "finished") erredInARow[column] = 0;
        if (outcome.status !== "skipped")
          onEvent?.({ type: "note", message: `${title}: ${cellText(outcome)}` });
        onEvent?.({ type: "step" });
        const suite = { ...(outcome.suite ?? verdictSuite(title, outcome)), name: title };
        return { ...outcome, suite, setup: setup.title };
      }),
    ),
  );
  return settleAll(members.map((row) => settleAll(row)));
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
  const dir = resolve(path.replace(/skill\.md$/i, "."));
  const subject = { skill: { name: basename(dir), dir, hash: "" }, members: skills.length * setups.length };
  try {
    if (setups[0]?.models) await pool.dispatcher();
    return await inRun({ ...subject, kind: runKind, inputs, pool }, { ...options, config }, async (run) => {
      const names = identities.map(({ name }) => name);
      const rows = await runMembers(options, plan, names, { pool, run });
      const suites = rows.flat().map(({ suite }) => suite);
      const ranked = rows.map((outcomes, row): BatchSkill => {
        const results = outcomes.map(({ suite: _, erred: __, ...cell }) => cell);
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
