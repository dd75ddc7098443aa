export type { LogEvent, SessionHead, ToolEvent } from "./events.js";
export { findLogs, type Homes, type Log, type LogSearch } from "./find-logs.js";
export { longestLogLine } from "./lines.js";
export { type LogSummary, readLog } from "./read-log.js";
