export { listWorkers } from "@skills-coach/queue";
export { startWorker, type WorkerOptions } from "./worker.js";
