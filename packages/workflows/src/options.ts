import type { StageContext } from "@skills-coach/core";
import type { Budget } from "@skills-coach/models";
import type { Config } from "./config/schema.js";
import type { Pool } from "./pool.js";

export interface CoachOptions extends StageContext {
  /** The skill's folder. */
  path: string;
  config: Config;
  /** A folder of tasks to use in place of sampling. */
  tasksDir?: string;
  /** A file or folder of evals to use in place of the skill's own. */
  evalsPath?: string;
  /** Where no sandbox works, run the skill's commands unconfined. */
  trust?: boolean;
  /** Sends a hosted model's requests, and so its key, to this address. */
  providerUrl?: string;
  /** Where keys, the PATH and granted variables come from. */
  env?: NodeJS.ProcessEnv;
  /** Counts this run in a budget of the caller's, in place of one made from the config. */
  budget?: Budget;
  /** Goes on with this run, or with the latest of the skill. */
  resume?: string | true;
  /** Told the run's id as soon as there is a run that could be resumed. */
  onRun?(id: string): void;
  /** Has workers do the rollouts and ask the models. By default, as many are under way as the workers can take. */
  queue?: { url: string; concurrency?: number };
  /** Set by a batch: the pool that its runs share, and this run's name and folder in it. */
  member?: { pool: Pool; startedAt: string; name: string; dir: string };
}

export interface EvalOptions extends CoachOptions {
  /** A folder or a git ref to use as the baseline, in place of no skill. */
  against?: string;
  /** Only the cases with these ids. */
  cases?: string[];
  triggers?: boolean;
  /** For triggers: other skills, or folders of them, to install beside this one. */
  beside?: string[];
  /** From 0 to 1. A lower score, or trigger accuracy, fails the eval. */
  minScore?: number;
  keepWorkspace?: boolean;
  /** Also saves both modes under evals/runs. */
  runGroup?: string;
  /** Where to put copies of junit.xml and summary.md. */
  junitFile?: string;
  summaryFile?: string;
}
