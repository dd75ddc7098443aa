export { type ScheduledJob, type ScheduleOptions, schedule } from "./schedule.js";
