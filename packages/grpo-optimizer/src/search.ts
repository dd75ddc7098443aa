import {
  type Attempt,
  CoachError,
  isCoachError,
  type Lesson,
  type Model,
  mean,
  type Optimization,
  type Recollection,
  type RunRollout,
  type ScoredRollout,
  type SearchStep,
  type Skill,
  type StageContext,
  settleAll,
  type Task,
} from "@skills-coach/core";
import { ask, type Prompt } from "@skills-coach/models";
import { hashSkill } from "@skills-coach/skill-files";
import { renderLessons } from "./editor/render.js";
import { noEvidence } from "./evidence.js";

export interface OptimizerSettings {
  method: Optimization["method"];
  groupSize: number;
  epochs: number;
  /** In each domain. */
  maxLessons: number;
  temperature: number;
  /** A domain that is null is turned off. Code covers scripts, config files, or both. */
  markdown: { focusAreas: readonly string[] } | null;
  code: { focusAreas: readonly string[]; scripts: boolean; config: boolean } | null;
  vanilla: { variants: number; minIterations: number; maxIterations: number; patience: number };
}

export interface SearchInput {
  skill: Skill;
  tasks: readonly Task[];
  settings: OptimizerSettings;
  earlier?: Recollection;
}

export interface OptimizerDependencies extends StageContext {
  model: Model;
  rollout: RunRollout;
  /** Gives the reason when the search has to leave the rest of the budget to the gate. */
  shouldStop?(): string | undefined;
  /** Gives what an edited skill breaks, if anything. Without it, no script is edited. */
  findDamage?(skill: Skill): Promise<string | undefined>;
  /** Gives new tasks, harder than these attempts or aimed at what failed in them. None when there are no more. */
  moreTasks?(around: readonly Attempt[], amount: number): Promise<Task[]>;
  /** Called with each version of the skill that is tried, and with each that the search moves to. */
  onVariant?(variant: { round: number; skill: Skill }): void;
  onAdopt?(skill: Skill): void;
}

export type Search = ReturnType<typeof createSearch>;

export function meanScore(rollouts: readonly ScoredRollout[]): number {
  return mean(rollouts.flatMap(({ score }) => score ?? []));
}

export const scoreOf = (attempts: readonly Attempt[]) => meanScore(attempts.map(({ rollout }) => rollout));
export const hasFailed = ({ score }: ScoredRollout) => score !== null && score < 1;

/** The tasks that score higher in the second sweep than in the first. */
export function improvedTasks(first: readonly Attempt[], second: readonly Attempt[]): Task[] {
  const before = new Map(first.map(({ task, rollout }) => [task, rollout.score ?? 1]));
  return second
    .filter(({ task, rollout }) => (rollout.score ?? 0) > (before.get(task) ?? 1))
    .map(({ task }) => task);
}

/** Lessons that were refused or did not hold. A later search is told of them, and may still try them again. */
export function rejectedSteps(steps: readonly SearchStep[]): SearchStep[] {
  return steps.filter(({ action, kept }) => !kept && action !== "skip");
}

const mostOutages = 3;

/** The state that the methods share, and the one place where their rollouts are counted. */
export function createSearch(input: SearchInput, deps: OptimizerDependencies) {
  const rollouts = new Map<string, Promise<ScoredRollout>>();
  const keyOf = (library: readonly Lesson[], task: Task, trial: number) =>
    `${hashSkill(search.render(library))} ${task.id} ${trial}`;
  let ids = 0;
  let latest: { library: Lesson[]; skill: Skill } | undefined;
  const search = {
    ...input,
    deps,
    /** The search may add to them. */
    tasks: [...input.tasks],
    round: 0,
    library: [] as Lesson[],
    steps: [] as SearchStep[],
    curve: [] as Optimization["curve"],
    outages: [] as string[],
    evidence: noEvidence(),
    /** Set once the model has shown that it can't use the full prompt. */
    asksSimply: false,

    spent: () => rollouts.size,
    nextId: () => `L${++ids}`,
    render(library: readonly Lesson[]): Skill {
      if (library.length === 0) return input.skill;
      if (
        latest?.library.length !== library.length ||
        latest.library.some((held, at) => held !== library[at])
      )
        latest = { library: [...library], skill: renderLessons(input.skill, library) };
      return latest.skill;
    },
    rejected: (): Recollection["rejected"] => [
      ...(input.earlier?.rejected ?? []),
      ...rejectedSteps(search.steps),
    ],

    adopt(library: Lesson[]): void {
      search.library = library;
      deps.onAdopt?.(search.render(library));
    },

    run(library: readonly Lesson[], task: Task, trial: number): Promise<ScoredRollout> {
      const key = keyOf(library, task, trial);
      const rollout = rollouts.get(key) ?? deps.rollout(search.render(library), task, trial);
      rollouts.set(key, rollout);
      return rollout;
    },

    /** A trial that has not been run yet. */
    runAgain(library: readonly Lesson[], task: Task): Promise<ScoredRollout> {
      let trial = 0;
      while (rollouts.has(keyOf(library, task, trial))) trial++;
      return search.run(library, task, trial);
    },

    /** Each training task once. Tasks that ended in an error are left out. */
    async sweep(library: readonly Lesson[]): Promise<Attempt[]> {
      const attempts = await settleAll(
        input.tasks.map(async (task) => ({ task, rollout: await search.run(library, task, 0) })),
      );
      const scored = attempts.filter(({ rollout }) => rollout.score !== null);
      if (scored.length > 0) return scored;
      throw new CoachError("outage", `No training task could be scored. ${attempts[0]?.rollout.error ?? ""}`);
    },

    /** Sweeps with the library as it stands, and adds the point to the curve if it is a new one. */
    async measure(): Promise<Attempt[]> {
      const spent = rollouts.size;
      deps.onEvent?.({ type: "progress", remaining: input.tasks.length });
      const attempts = await search.sweep(search.library);
      const score = scoreOf(attempts);
      if (rollouts.size > spent || score !== search.curve.at(-1)?.score)
        search.curve.push({ round: search.round, rollouts: rollouts.size, score });
      return attempts;
    },

    /** One outage or unusable reply costs the search a round, not the run. */
    async ask<T>(prompt: Prompt<T>): Promise<T | null> {
      let reason = "The model gave no usable reply.";
      try {
        const reply = await ask(deps.model, prompt, {
          temperature: input.settings.temperature,
          signal: deps.signal,
        });
        if (reply) return reply;
      } catch (error) {
        if (!isCoachError(error, "outage") || search.outages.push(error.message) >= mostOutages) throw error;
        reason = error.message;
      }
      search.skip([], reason);
      return null;
    },

    skip(taskIds: string[], reason: string): void {
      search.steps.push({
        round: search.round,
        domain: "markdown",
        action: "skip",
        taskIds,
        text: "",
        kept: false,
        reason,
      });
    },

    log(
      action: SearchStep["action"],
      { domain, taskIds, text }: Lesson,
      kept: boolean,
      reason: string,
      round?: number,
    ): void {
      search.steps.push({ round: round ?? search.round, domain, action, taskIds, text, kept, reason });
      if (kept) deps.onEvent?.({ type: "note", message: `${action === "cut" ? "Cut" : "Lesson"}: ${text}` });
    },
  };
  return search;
}
