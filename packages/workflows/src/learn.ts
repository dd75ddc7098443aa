import {
  type Arm,
  type Arms,
  type Attempt,
  CoachError,
  count,
  type GateResult,
  isCoachError,
  type Optimization,
  percent,
  type RunRollout,
  type Skill,
  type Task,
} from "@skills-coach/core";
import { type GateSettings, planGate, runGate } from "@skills-coach/evaluator";
import { damageFinder, type RepairOutcome } from "@skills-coach/failure-analyzer";
import { optimize } from "@skills-coach/grpo-optimizer";
import { describeGatePlan } from "@skills-coach/report";
import type { Run } from "@skills-coach/run-manager";
import { hashSkill } from "@skills-coach/skill-files";
import type { Sampler } from "@skills-coach/task-sampler";
import { gateSettings, optimizerSettings } from "./config/settings.js";
import { levelFor } from "./earlier-tests.js";
import { fitToBudget, reasonToStopSearch } from "./gate-budget.js";
import type { CoachOptions } from "./options.js";
import type { Preparation } from "./prepare.js";
import { type Revision, withProseRepairs } from "./prose-repairs.js";
import { openSampler } from "./sample-tasks.js";
import { savingTasks, variantSaver } from "./save-progress.js";
import type { Session } from "./session.js";
import { type Tuning, tuneDescription, untuned } from "./tune-description.js";

export interface Learning {
  /** Its skill is the gate's baseline: the author's prose, with only what is proven so far. */
  tuning: Tuning;
  /** Where the search starts. */
  revision: Revision;
  train: Task[];
  test: Task[];
  optimization: Optimization | null;
  gate: GateResult | null;
  /** What each arm did on the sealed tasks, or without a gate, on the training tasks. */
  attempts: Arms<Attempt[]>;
  stopped: string | null;
}

export interface RunContext {
  preparation: Preparation;
  session: Session;
  run: Run;
}

interface Search {
  skill: Skill;
  sampler: Sampler;
  shouldStop(): string | undefined;
  /** Is told of the unedited skill's first rollout on each task. */
  onAttempt(attempt: Attempt): void;
}

async function search(
  { skill, sampler, shouldStop, onAttempt }: Search,
  { preparation, session, run }: RunContext,
  { config, signal, onEvent }: CoachOptions,
): Promise<Optimization | null> {
  const { model } = session;
  const { memory, commands, inspect } = preparation;
  const settings = optimizerSettings(config);
  if (!model) return null;

  onEvent?.({ type: "stage", title: "Preparing tasks" });
  const tasks = await sampler.training();
  onEvent?.({ type: "note", message: count(tasks.length, "training task") });

  const goal = settings.method === "shorter" ? "cuts" : "lessons";
  onEvent?.({ type: "stage", title: `Searching for ${goal}` });
  const unedited = hashSkill(skill);
  const rollout: RunRollout = async (version, task, trial) => {
    const result = await session.training(version, task, trial);
    if (trial === 0 && hashSkill(version) === unedited) onAttempt({ task, rollout: result });
    return result;
  };
  const onVariant = config.output.save_intermediate_variants ? variantSaver(run, skill) : undefined;
  const findDamage = damageFinder(skill, commands, { inspect, rollout: session.testing, signal });
  return optimize(
    { skill, tasks, settings, earlier: memory },
    { model, rollout, shouldStop, moreTasks: sampler.harder, findDamage, onVariant, signal, onEvent },
  );
}

/** Why a search that found nothing says nothing about the skill, if that is so. */
function faultOfSearch(
  { curve, stopReason }: Optimization,
  { budget }: Session,
  shouldStop: Search["shouldStop"],
): string | null {
  const { rollouts, errors } = budget.spend();
  if (errors > rollouts / 10)
    return `${percent(errors / rollouts)} of the rollouts ended in errors, which is too many for a verdict.`;
  if (curve[0]?.score !== 1 && shouldStop())
    return `${stopReason} It had found no lesson; raise the cap (--max-rollouts, --max-cost or --max-tokens).`;
  return null;
}

/** Comes before the search, so that nothing is spent on edits that no task could judge. */
function checkSealedSupply(settings: GateSettings, { onEvent }: CoachOptions): void {
  if (settings.mostTasks === 0)
    throw new CoachError("model", "There are no unused test tasks. Add cases to evals/evals.json.");
  const plan = planGate(settings);
  if (plan.detectableGain === null) onEvent?.({ type: "notice", message: describeGatePlan(plan) });
}

function judge(
  input: Arms<Skill> & { settings: GateSettings },
  sampler: Sampler,
  session: Session,
  { signal, onEvent }: CoachOptions,
): Promise<GateResult> {
  const settings = fitToBudget(input.settings, session);
  onEvent?.({ type: "stage", title: "Running both versions on the sealed tasks" });
  onEvent?.({ type: "note", message: describeGatePlan(planGate(settings)) });
  return runGate(
    { ...input, settings },
    { rollout: session.testing, drawTasks: (total) => sampler.draw("test", total), signal, onEvent },
  );
}

function attemptsIn({ tasks }: GateResult): Arms<Attempt[]> {
  const of = (arm: Arm) => tasks.flatMap((row) => row[arm].map((rollout) => ({ task: row.task, rollout })));
  return { baseline: of("baseline"), candidate: of("candidate") };
}

/** Tunes the description, searches for lessons or cuts on the training tasks, and puts every edit of prose to the sealed ones. */
export async function learn(
  repaired: RepairOutcome,
  context: RunContext,
  options: CoachOptions,
): Promise<Learning> {
  const { preparation, session, run } = context;
  const { config } = options;
  const settings = optimizerSettings(config);
  const canEditCode = settings.code && session.agent?.skillsFolder && preparation.commands.length > 0;
  const searches = Boolean(settings.markdown || canEditCode);

  // What each step has found stands when a later one is stopped.
  let tuning = untuned(repaired.skill);
  let revision = withProseRepairs(tuning.skill, repaired);
  let optimization: Optimization | null = null;
  const drawn: Pick<Learning, "train" | "test"> = { train: [], test: [] };
  const trained: Attempt[] = [];
  function end(stopped: string | null, gate: GateResult | null = null): Learning {
    const attempts = gate ? attemptsIn(gate) : { baseline: trained, candidate: trained };
    return { ...drawn, tuning, revision, optimization, gate, attempts, stopped };
  }
  if (repaired.stopped || !session.model) return end(repaired.stopped);

  let gate = gateSettings(config, preparation.given?.test.length);
  const { shouldStop, commit } = session.recorder.recordingStops(() => reasonToStopSearch(session, gate));
  try {
    if (settings.method !== "shorter") {
      tuning = await tuneDescription(tuning.skill, shouldStop, context, options);
      revision = withProseRepairs(tuning.skill, repaired);
    }
    if (!searches && revision.repairIds.length === 0) return end(null);

    // Tasks are written from the author's prose, or they could not show what a repair has lost.
    const sampler = savingTasks(await openSampler(tuning.skill, preparation, session, options), run, drawn);
    const level = levelFor("instructions", preparation.skill, options, run.record.startedAt);
    gate = { ...gate, mostTasks: sampler.mostSealed, level };
    checkSealedSupply(gate, options);

    if (searches) {
      const onAttempt = (attempt: Attempt) => trained.push(attempt);
      optimization = await search(
        { skill: revision.skill, sampler, shouldStop, onAttempt },
        context,
        options,
      );
    }
    if (!optimization?.lessons.length) {
      const fault = optimization && faultOfSearch(optimization, session, shouldStop);
      if (fault || revision.repairIds.length === 0) return end(fault);
      // With no cut, being no worse is no gain.
      gate = { ...gate, margin: undefined, subject: "The repaired text" };
    }

    commit();
    const arms = { baseline: tuning.skill, candidate: optimization?.skill ?? revision.skill };
    const result = await judge({ ...arms, settings: gate }, sampler, session, options);
    return end(result.verdict === null ? result.reason : null, result);
  } catch (error) {
    if (!isCoachError(error, "outage", "model", "budget", "sandbox")) throw error;
    return end(error.message);
  }
}
