import { hidePassword, isCoachError, messageOf, type StageContext } from "@skills-coach/core";
import { Worker } from "bullmq";
import { connect } from "./connection.js";
import { createUnpacker } from "./files.js";
import { type JobData, keptSeconds, type Outcome, prefix, queueName, resultsKey } from "./keys.js";
import { announce } from "./presence.js";

/** A job whose worker has been silent for this long goes to another. */
const lockMs = 12_000;

/** Takes jobs, `slots` at once, until it is closed. What `handle` returns or throws is the job's result. */
export async function serveJobs(
  { url, slots }: { url: string; slots: number },
  { handle, onEvent }: { handle(payload: unknown): Promise<unknown> } & Pick<StageContext, "onEvent">,
): Promise<{ close(): Promise<void> }> {
  const client = await connect(url);
  const unpack = createUnpacker(client);
  const notice = (message: string) => onEvent?.({ type: "notice", message });
  const inHand = new Map<string, Promise<void>>();

  async function perform(id: string, data: JobData): Promise<void> {
    const results = resultsKey(data.run);
    if (await client.hexists(results, id)) return;
    const outcome = await handle(await unpack(data)).then(
      (value): Outcome => ({ value }),
      (error): Outcome => ({
        error: { kind: isCoachError(error) ? error.kind : "outage", message: messageOf(error) },
      }),
    );
    // The result is kept apart from the job, so it arrives even if a restart made the server forget the job.
    await Promise.all([
      client.hsetnx(results, id, JSON.stringify(outcome)),
      client.expire(results, keptSeconds),
    ]);
  }

  const worker = new Worker<JobData>(
    queueName,
    async ({ id = "", data }) => {
      // After such a restart the job is added again, and may come back to the worker that is still on it.
      const work = inHand.get(id) ?? perform(id, data).finally(() => inHand.delete(id));
      inHand.set(id, work);
      await work;
    },
    {
      connection: client,
      prefix,
      concurrency: slots,
      lockDuration: lockMs,
      lockRenewTime: lockMs / 4,
      stalledInterval: lockMs / 6,
      runRetryDelay: 1000,
    },
  );
  worker.on("error", (error) => client.status === "ready" && notice(messageOf(error)));
  worker.on("failed", (_, error) => notice(`A job goes back to its run: ${messageOf(error)}`));
  function watchConnection(): void {
    client.once("reconnecting", () => {
      notice(`The queue at ${hidePassword(url)} is gone. Trying again.`);
      client.once("ready", () => {
        notice("The queue is back.");
        watchConnection();
      });
    });
  }
  watchConnection();
  await worker.waitUntilReady();
  const withdraw = await announce(client, slots);

  return {
    /** Finishes the jobs in hand first, if there is a server to give their results to. */
    async close() {
      const withdrawn = withdraw().catch(() => {});
      if (client.status === "ready") await Promise.all([withdrawn, worker.close()]);
      else await worker.close(true);
      client.disconnect();
    },
  };
}
