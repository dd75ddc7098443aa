export type { RunArm } from "./compare.js";
export { decide } from "./decide.js";
export { runEvaluation } from "./evaluate.js";
export { type GateSettings, gateRollouts, runGate } from "./gate.js";
export { observe } from "./observe.js";
export { scoreRollout } from "./score.js";
export { signFlipTest } from "./statistics.js";
export { measureTriggers } from "./triggers.js";
