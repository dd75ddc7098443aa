import type { CoachOptions } from "../options.js";

export interface AutoOptions extends Omit<CoachOptions, "path" | "tasksDir" | "evalsPath" | "budget"> {
  /** Any folder in the maintainer's checkout. */
  repo: string;
  /** Calls no model and writes nothing that lasts. */
  dryRun?: boolean;
}
