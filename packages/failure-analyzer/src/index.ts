export { analyzeFailures } from "./analyze.js";
export { damageFinder } from "./damage.js";
export type { Inspection } from "./examine.js";
export { type RepairOutcome, type RepairSettings, repairSkill } from "./repair.js";
