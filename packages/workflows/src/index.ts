export { coach } from "./coach.js";
export { loadConfig } from "./config/load.js";
export type { Config } from "./config/schema.js";
export { detect } from "./detect.js";
export { runsDirectory } from "./locations.js";
export type { CoachOptions } from "./options.js";
export { type Plan, planCoaching } from "./plan.js";
export { sampleTasks } from "./sample-tasks.js";
