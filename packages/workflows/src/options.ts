import type { StageContext } from "@skills-coach/core";
import type { Budget } from "@skills-coach/models";
import type { Config } from "./config/schema.js";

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
