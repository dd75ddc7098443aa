export { estimateBatch } from "./estimate.js";
export { type BatchOptions, type BatchPlan, isBatch, planBatch } from "./members.js";
export { runBatch } from "./run-batch.js";
