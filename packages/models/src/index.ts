export { ask, type Prompt } from "./ask.js";
export { type Allowance, type Budget, createBudget } from "./budget.js";
export type { Limits } from "./cap.js";
export { accessFor, canRunOn, cliOf, connectCliModel } from "./cli-models.js";
export { type ConnectOptions, connectModel } from "./connect.js";
export { findPrice, mostUsageAt, type PriceOptions } from "./prices.js";
export { keyVariables, locateProvider, parseModelId } from "./providers.js";
export { describeServedModel } from "./served-model.js";
export { createThrottle, type Throttle } from "./throttle.js";
