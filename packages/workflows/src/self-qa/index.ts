export { estimateSelfQa } from "./estimate.js";
export { findOpenRouterKey, needsOpenRouterKey } from "./keys.js";
export type { SelfQaOptions } from "./options.js";
export { planSelfQa, type SelfQaPlan, selfQaHistory } from "./plan.js";
export { type SelfQaOutcome, selfQa } from "./self-qa.js";
