export type { Agent, AgentSession } from "./agent.js";
export { builtinAgent } from "./builtin-agent.js";
export { chatAgent } from "./chat-agent.js";
export { cliAgent } from "./cli-agent.js";
export { execute } from "./execute.js";
export { type Installation, installDependencies } from "./install.js";
export { findUnmetNeeds } from "./needs.js";
export { solutionAgent } from "./solution-agent.js";
