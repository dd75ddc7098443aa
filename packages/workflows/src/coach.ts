import { join, relative } from "node:path";
import { type Arm, type CoachResult, count, type Failure, type Skill, shellQuote } from "@skills-coach/core";
import { decide } from "@skills-coach/evaluator";
import { analyzeFailures, repairSkill } from "@skills-coach/failure-analyzer";
import { redactDeep } from "@skills-coach/redactor";
import type { Run } from "@skills-coach/run-manager";
import { diffTrees, hashSkill, wholeTree } from "@skills-coach/skill-files";
import { repairSettings } from "./config/settings.js";
import { inRun, keepingNotices } from "./in-run.js";
import { learn, noLearning } from "./learn.js";
import type { CoachOptions } from "./options.js";
import { type Preparation, prepare } from "./prepare.js";
import { compareWithPrevious, recordOf, saveInputs, saveResults } from "./run-files.js";
import { inSession, type Session } from "./session.js";

async function improve(
  context: { preparation: Preparation; session: Session; run: Run },
  options: CoachOptions,
) {
  const { preparation, session } = context;
  const { skill, commands, inspect, capabilities } = preparation;
  const { config, signal, onEvent } = options;
  const found = `${count(capabilities.scripts.length, "script")}, ${count(commands.length, "command and probe", "commands and probes")}`;
  onEvent?.({ type: "stage", title: `Checking and repairing ${skill.name}: ${found}` });
  const repaired = await repairSkill(
    { skill, tasks: commands, settings: repairSettings(config) },
    {
      model: config.auto_fix.use_llm_for_fixes ? session.model : null,
      inspect,
      rollout: session.testing,
      signal,
      onEvent,
    },
  );
  const learning = repaired.stopped
    ? noLearning(repaired.stopped)
    : await learn(repaired.skill, context, options);
  const decision = decide({ ...repaired, ...learning });

  const withLessons = learning.optimization?.skill ?? repaired.skill;
  const keepsLessons = decision.keep !== null && decision.keep !== "repairs";
  const agentFailures = (arm: Arm, version: Skill): Failure[] =>
    analyzeFailures({ skill: version, capabilities, findings: [], attempts: learning.attempts[arm] });
  const failures = {
    baseline: [...repaired.failures.baseline, ...agentFailures("baseline", repaired.skill)],
    candidate: [
      ...repaired.failures.candidate,
      ...agentFailures(keepsLessons ? "candidate" : "baseline", withLessons),
    ],
  };
  return {
    repaired,
    learning,
    decision,
    failures,
    withLessons,
    final: keepsLessons ? withLessons : repaired.skill,
  };
}

/** Repairs and optimizes a copy of a skill, and says whether the copy is proven better. The original is only read. */
export async function coach(given: CoachOptions): Promise<CoachResult> {
  const started = performance.now();
  const { options, notices } = keepingNotices(given);
  const { config } = options;
  const preparation = await prepare(options);
  const { skill, models, commands } = preparation;

  async function work(session: Session, run: Run): Promise<CoachResult> {
    const { environment } = session;
    saveInputs(run, preparation);
    const { repaired, learning, decision, failures, withLessons, final } = await improve(
      { preparation, session, run },
      options,
    );

    const optimized = decision.keep && { folder: `${skill.folder}-optimized`, hash: hashSkill(final) };
    if (optimized) run.writeFiles(optimized.folder, wholeTree(final));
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
      notices,
      repairs: repaired.repairs,
      exact: repaired.exact,
      optimization: "method" in optimization ? optimization : null,
      gate: learning.gate,
      failures,
      diff: diffTrees(skill.files, final.files),
      droppedDiff: diffTrees(final.files, withLessons.files),
      previous: compareWithPrevious(run, record, session.runsDir, config),
      durationMs,
    };
    const paths = { runDir, optimizedDir: result.optimizedDir, applyCommand: result.applyCommand };
    const shown = { ...redactDeep(result, environment.secrets), ...paths };
    saveResults(run, shown, { preparation, learning, config });
    run.end(learning.stopped ? "stopped" : "finished", { ...record, summary: shown.summary });
    return shown;
  }

  return inSession({ skill, models, runsCommands: commands.length > 0 }, options, (session) =>
    inRun({ skill, kind: "coach", session }, options, (run) => work(session, run)),
  );
}

function nearest(path: string): string {
  const route = relative(".", path) || ".";
  return route.length < path.length ? route : path;
}
