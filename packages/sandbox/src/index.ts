export { withDeadline } from "./deadline.js";
export { fingerprintTools } from "./fingerprint.js";
export { openSandbox, type SandboxOptions } from "./open-sandbox.js";
export { inWorkspace, privateFolder, readOutputs, resolveInside } from "./workspace.js";
