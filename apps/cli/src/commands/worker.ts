import { once } from "node:events";
import { count, hidePassword } from "@skills-coach/core";
import { startWorker } from "@skills-coach/workflows/remote";
import { configFrom, type Flags } from "../flags.js";
import { say } from "../terminal.js";

const stopRequest = () => Promise.race(["SIGINT", "SIGTERM"].map((name) => once(process, name)));

export async function workerCommand(flags: Flags & { queue: string }): Promise<void> {
  const { queue, trust } = flags;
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
