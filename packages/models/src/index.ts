export { ask, type Prompt } from "./ask.js";
export { type Budget, createBudget, type Limits } from "./budget.js";
export { accessFor, canRunOn, cliOf, connectCliModel } from "./cli-models.js";
export { type ConnectOptions, connectModel } from "./connect.js";
export { findPrice } from "./prices.js";
export { keyVariables, locateProvider, parseModelId } from "./providers.js";
