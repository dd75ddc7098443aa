export { type Dispatcher, openDispatcher } from "./dispatcher.js";
export { serveJobs } from "./serve.js";
