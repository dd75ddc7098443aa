export { type Dispatcher, openDispatcher } from "./dispatcher.js";
export { listWorkers } from "./presence.js";
export { serveJobs } from "./serve.js";
