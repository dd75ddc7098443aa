import { once } from "node:events";
import { count, hidePassword } from "@skills-coach/core";
import { listWorkers, startWorker } from "@skills-coach/workflows/remote";
import { configFrom, type Flags } from "../flags.js";
import { print, printColumns, printJson, say } from "../terminal.js";

const stopRequest = () => Promise.race(["SIGINT", "SIGTERM"].map((name) => once(process, name)));

async function printWorkers(queue: string, asJson = false): Promise<void> {
  const workers = await listWorkers(queue);
  const rows = workers.map(({ name, version, slots, active, waiting }) =>
    [name, version, slots, active, waiting].map(String),
  );
  if (asJson) printJson({ version: 1, workers });
  else if (workers.length === 0) print(`No worker is alive on ${hidePassword(queue)}.`);
  else printColumns([["Worker", "Version", "Slots", "In hand", "Waiting"], ...rows]);
}

export async function workerCommand(flags: Flags & { queue: string; list?: boolean }): Promise<void> {
  const { queue, trust } = flags;
  if (flags.list) return printWorkers(queue, flags.json);
  const config = configFrom(flags);
  const worker = await startWorker({
    ...{ url: queue, config, trust },
    onEvent: (event) => "message" in event && say(`${new Date().toISOString()} ${event.message}`),
  });
  const stopped = stopRequest();
  say(`Waiting for work on ${hidePassword(queue)}, ${count(config.execution.concurrency, "job")} at once.`);
  await stopped;
  say("Finishing the jobs in hand. Ctrl-C again leaves them to another worker.");
  const exitCode = await Promise.race([worker.close().then(() => 0), stopRequest().then(() => 130)]);
  // Jobs that are left have requests open, and exiting ends their commands.
  process.exit(exitCode);
}
