export { type Application, planApplication } from "./apply.js";
export { type Cache, openCache } from "./cache.js";
export { cleanupRuns } from "./cleanup.js";
export { compareRuns, type Metric, metrics } from "./compare.js";
export { createRun, type Run, type RunLayout } from "./create-run.js";
export { findRun, listRuns } from "./list-runs.js";
export { type Memory, readMemory, remember } from "./memory.js";
export type { RunRecord, StoredRun } from "./record.js";
