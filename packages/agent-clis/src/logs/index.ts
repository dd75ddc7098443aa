export type { LogEvent, SessionHead, ToolEvent } from "./events.js";
export { findLogs, type Homes, homesOf, type Log, type LogSearch } from "./find-logs.js";
export { longestLogLine } from "./lines.js";
export { type LogPlace, type LogSummary, readLog } from "./read-log.js";
