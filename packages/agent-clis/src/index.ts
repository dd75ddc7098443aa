export { type CliName, cliNames, clis, findCli, isCliName } from "./clis.js";
export { findLogin } from "./logins.js";
export { type CliRequest, type CliResult, runCli } from "./run-cli.js";
