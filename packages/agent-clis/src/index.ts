export { type CliName, cliNames, clis, findCli, isCliName } from "./clis.js";
export { accountOf } from "./own-account.js";
export type { CliRequest, CliResult } from "./request.js";
export { largeRun, runCli } from "./run-cli.js";
