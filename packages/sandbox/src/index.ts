export { openSandbox, type SandboxOptions } from "./open-sandbox.js";
export { inWorkspace, readOutputs, resolveInside } from "./workspace.js";
