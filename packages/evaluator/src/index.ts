export { decide } from "./decide.js";
export { type GateSettings, gateRollouts, runGate } from "./gate.js";
export { scoreRollout } from "./score.js";
export { signFlipTest } from "./statistics.js";
