import {
  type Attempt,
  CoachError,
  type Lesson,
  type Model,
  mean,
  type Optimization,
  type RunRollout,
  range,
  type ScoredRollout,
  type SearchStep,
  type Skill,
  type StageContext,
  settleAll,
  type Task,
} from "@skills-coach/core";
import { hashSkill } from "@skills-coach/skill-files";
import { render } from "./library.js";

export interface OptimizerSettings {
  method: Optimization["method"];
  groupSize: number;
  epochs: number;
  maxLessons: number;
  temperature: number;
  focusAreas: readonly string[];
  vanilla: { variants: number; minIterations: number; maxIterations: number; patience: number };
}

export interface OptimizerDependencies extends StageContext {
  model: Model;
  rollout: RunRollout;
  /** Gives the reason when the search has to leave the rest of the budget to the gate. */
  shouldStop?(): string | undefined;
  /** Gives the defect that an edited skill has and the original lacks, if there is one. */
  findDefect?(skill: Skill): Promise<string | undefined>;
  /** Called with each version of the skill that is tried. */
  onVariant?(variant: { round: number; skill: Skill }): void;
}

export type Search = ReturnType<typeof createSearch>;

export function meanScore(rollouts: readonly ScoredRollout[]): number {
  return mean(rollouts.flatMap(({ score }) => score ?? []));
}

export const hasFailed = ({ score }: ScoredRollout) => score !== null && score < 1;

/** The tasks that score higher in the second sweep than in the first. */
export function improvedTasks(first: readonly Attempt[], second: readonly Attempt[]): Task[] {
  const before = new Map(first.map(({ task, rollout }) => [task, rollout.score ?? 1]));
  return second
    .filter(({ task, rollout }) => (rollout.score ?? 0) > (before.get(task) ?? 1))
    .map(({ task }) => task);
}

/** Lessons that were refused, or were kept and later deleted. */
export function rejectedSteps(steps: readonly SearchStep[]): SearchStep[] {
  return steps.filter(({ action, kept }) => (action === "delete" ? kept : !kept && action !== "skip"));
}

/** The state that both methods share, and the one place where their rollouts are counted. */
export function createSearch(
  input: { skill: Skill; tasks: readonly Task[]; settings: OptimizerSettings },
  deps: OptimizerDependencies,
) {
  const rollouts = new Map<string, Promise<ScoredRollout>>();
  const search = {
    ...input,
    deps,
    round: 0,
    library: [] as Lesson[],
    steps: [] as SearchStep[],
    curve: [] as Optimization["curve"],
    outages: [] as string[],

    render: (library: readonly Lesson[]) => render(input.skill, library),

    run(library: readonly Lesson[], task: Task, trial: number): Promise<ScoredRollout> {
      const skill = search.render(library);
      const key = `${hashSkill(skill)} ${task.id} ${trial}`;
      const rollout = rollouts.get(key) ?? deps.rollout(skill, task, trial);
      rollouts.set(key, rollout);
      return rollout;
    },

    runTwice(library: readonly Lesson[], task: Task): Promise<ScoredRollout[]> {
      return settleAll(range(2).map((trial) => search.run(library, task, trial)));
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
      const score = meanScore(attempts.map(({ rollout }) => rollout));
      if (rollouts.size > spent || score !== search.curve.at(-1)?.score) {
        search.curve.push({ round: search.round, rollouts: rollouts.size, score });
      }
      return attempts;
    },

    log(step: Omit<SearchStep, "round">): void {
      search.steps.push({ round: search.round, ...step });
      if (!step.kept) return;
      deps.onEvent?.({
        type: "note",
        message: `${step.action === "delete" ? "Dropped" : "Lesson"}: ${step.text}`,
      });
    },
  };
  return search;
}
