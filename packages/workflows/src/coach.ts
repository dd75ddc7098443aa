import { join, relative } from "node:path";
import { type CoachResult, shellQuote } from "@skills-coach/core";
import { redactDeep } from "@skills-coach/redactor";
import type { Run } from "@skills-coach/run-manager";
import { diffTrees, hashSkill, wholeTree } from "@skills-coach/skill-files";
import { saveChanges } from "./changes.js";
import { improve } from "./improve.js";
import { inRun, keepingNotices } from "./in-run.js";
import { offerEvals } from "./offer-evals.js";
import type { CoachOptions } from "./options.js";
import { prepare } from "./prepare.js";
import { inputsOf, runToResume } from "./resuming.js";
import { compareWithPrevious, recordOf, saveInputs, saveResults } from "./run-files.js";
import { inSession, type Session } from "./session.js";

/** Repairs and optimizes a copy of a skill, and says whether the copy is proven better. The original is only read. */
export async function coach(given: CoachOptions): Promise<CoachResult> {
  const started = performance.now();
  const { options, notices } = keepingNotices(given);
  const { config } = options;
  const resumed = runToResume("coach", options);
  const preparation = await prepare(options, resumed?.startedAt ?? options.member?.startedAt);
  const { skill, models, commands } = preparation;

  async function work(session: Session, run: Run): Promise<CoachResult> {
    const { environment } = session;
    saveInputs(run, preparation);
    const {
      repairs,
      exact,
      learning,
      decision,
      failures,
      changes,
      suggestions,
      final,
      withUnproven,
      everything,
    } = await improve({ preparation, session, run }, options);

    const provenAlone = repairs.filter(({ proven, needsTasks }) => proven && !needsTasks).map(({ id }) => id);
    if (learning.tuning.gate?.verdict === "better") provenAlone.push("D1");
    const unprovenFolder = `${skill.folder}-unproven`;
    const optimized = decision.keep && {
      folder: `${skill.folder}-optimized`,
      hash: hashSkill(final),
      unprovenAlone: changes.map(({ id }) => id).filter((id) => !provenAlone.includes(id)),
      withUnproven: withUnproven ? unprovenFolder : undefined,
    };
    if (withUnproven) run.writeFiles(unprovenFolder, wholeTree(withUnproven));
    if (optimized) run.writeFiles(optimized.folder, wholeTree(final));
    if (optimized || suggestions.length > 0) saveChanges(run, optimized ? changes : [], suggestions);
    offerEvals(run, skill, learning.attempts, options);
    const { id: runId, dir: runDir } = run.record;
    const durationMs = Math.round(performance.now() - started);
    const record = recordOf(decision, learning, durationMs, optimized);
    const { skill: _, ...optimization } = learning.optimization ?? { skill };
    const result: CoachResult = {
      ...decision,
      ...session.budget.spend(),
      runId,
      runDir,
      optimizedDir: optimized && join(runDir, optimized.folder),
      applyCommand: `skills-coach apply ${shellQuote(nearest(runDir))}`,
      skill: { name: skill.name, dir: skill.dir, skipped: skill.skipped },
      models,
      sandbox: environment.kind(),
      stopped: learning.stopped,
      unfinished: Boolean(learning.stopped || learning.gate?.cutShort),
      notices,
      changes: changes.map(({ files: _, lesson: __, ...change }) => change),
      repairs,
      description: { steps: learning.tuning.steps, gate: learning.tuning.gate },
      exact,
      optimization: "method" in optimization ? optimization : null,
      gate: learning.gate,
      failures,
      diff: diffTrees(skill.files, final.files),
      droppedDiff: diffTrees(final.files, everything.files),
      previous: compareWithPrevious(run, record, session.runsDir, config),
      durationMs,
    };
    const paths = { runDir, optimizedDir: result.optimizedDir, applyCommand: result.applyCommand };
    const shown = { ...redactDeep(result, environment.secrets), ...paths };
    saveResults(run, shown, { preparation, learning, config });
    run.end(result.unfinished ? "stopped" : "finished", { ...record, summary: shown.summary });
    return shown;
  }

  const { authored, given: tasks, triggers } = preparation;
  const inputs = inputsOf(config, {
    "the skill": skill.files,
    "the tasks": [commands, authored, tasks, triggers],
    "the models": models,
  });
  return inSession({ skill, models, resumed, runsCommands: commands.length > 0 }, options, (session) => {
    const { pool, recorder } = session;
    return inRun({ skill, kind: "coach", inputs, pool, recorder }, options, (run) => work(session, run));
  });
}

function nearest(path: string): string {
  const route = relative(".", path) || ".";
  return route.length < path.length ? route : path;
}
