export { ask, type Prompt } from "./ask.js";
export { type Budget, createBudget, type Limits } from "./budget.js";
export { type ConnectOptions, connectModel } from "./connect.js";
export { findPrice, type Price } from "./prices.js";
export { keyVariables, parseModelId } from "./providers.js";
