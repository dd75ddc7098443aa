import { parentPort, workerData } from "node:worker_threads";
import { takeJobs } from "./threads.js";

void takeJobs(workerData).then((done) => parentPort?.postMessage(done));
