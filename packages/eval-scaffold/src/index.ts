export { evalsFileSchema } from "./formats/evals-json.js";
export { triggersFileSchema } from "./formats/triggers.js";
export { type PreflightCheck, preflight, preflightChecks } from "./preflight.js";
export { type EvalSource, evalsOf, readEvals } from "./read-evals.js";
export { checkGroupName, compareModes, type Mode, modes, writeMode } from "./run-groups.js";
export { draftTriggers, evalCaseOf, scaffoldFiles, writeScaffold } from "./scaffold.js";
export type { EvalCase, Suite } from "./suite.js";
