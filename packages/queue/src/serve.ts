import { randomUUID } from "node:crypto";
import { hostname } from "node:os";
import { hidePassword, isCoachError, messageOf, type StageContext } from "@skills-coach/core";
import { Worker } from "bullmq";
import { connect } from "./connection.js";
import { createUnpacker, pack } from "./files.js";
import { type JobData, prefix, queueOf, resultsKey } from "./keys.js";
import { announce, openQueue, type WorkerInfo } from "./presence.js";
import { storeResult } from "./results.js";

const lockMs = 12_000;

interface Handler extends Pick<StageContext, "onEvent"> {
  /** What it returns or throws is the job's result. Each `Map` in what it takes or gives is a file tree. */
  handle(payload: unknown, worker: WorkerInfo): Promise<unknown>;
}

/** Waits for the server, and then takes jobs, `slots` at once, until it is closed. */
export async function serveJobs(
  { url, slots, version = "" }: { url: string; slots: number; version?: string },
  { handle, onEvent }: Handler,
): Promise<{ close(): Promise<void> }> {
  const notice = (message: string) => onEvent?.({ type: "notice", message });
  const client = await connect(url, notice);
  const info = { id: randomUUID(), name: `${hostname()}:${process.pid}`, version, slots };
  const unpack = createUnpacker(client);
  const inHand = new Map<string, Promise<void>>();

  async function perform(id: string, data: JobData): Promise<void> {
    if (await client.hexists(resultsKey(data.run), id)) return;
    const result = await handle(await unpack(data), info).then(
      (value) => {
        const { payload, contents } = pack(value ?? null);
        return { outcome: { value: payload }, contents };
      },
      (error) => {
        const kind = isCoachError(error) ? error.kind : "outage";
        return { outcome: { error: { kind, message: messageOf(error) } }, contents: [] };
      },
    );
    await storeResult(client, { run: data.run, id }, result, notice);
  }

  const worker = new Worker<JobData>(
    queueOf(info.id),
    async ({ id = "", data }) => {
      // After a restart of the server the job is added again, and comes back to the worker that is still on it.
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
  // A server that restarted has forgotten the jobs in hand, which is mended as above.
  const isExpected = (error: Error) => /Missing (key|lock) for job|could not renew lock/i.test(error.message);
  worker.on("error", (error) => client.status === "ready" && !isExpected(error) && notice(messageOf(error)));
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
  const presence = await announce(client, info);

  return {
    /** Finishes the jobs in hand first, if there is a server to give their results to. Those that wait go to others. */
    async close() {
      if (client.status === "ready") {
        const queue = openQueue(client, info.id);
        await Promise.all([worker.close(), presence.takeNoMore().then(() => queue.drain())]).catch(() => {});
        await queue.obliterate({ force: true }).catch(() => {});
      } else await worker.close(true);
      await presence.withdraw().catch(() => {});
      client.disconnect();
    },
  };
}
