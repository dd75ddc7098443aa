import type { StageContext } from "@skills-coach/core";
import type { Config } from "./config/schema.js";

export interface CoachOptions extends StageContext {
  /** The skill's folder. */
  path: string;
  config: Config;
  /** A folder of tasks to use in place of sampling. */
  tasksDir?: string;
  /** Where no sandbox works, run the skill's commands unconfined. */
  trust?: boolean;
  /** Sends a hosted model's requests, and so its key, to this address. */
  providerUrl?: string;
  /** Where keys, the PATH and granted variables come from. */
  env?: NodeJS.ProcessEnv;
}
