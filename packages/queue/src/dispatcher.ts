import { setTimeout as delay } from "node:timers/promises";
import { CoachError, hidePassword, messageOf, type StageContext } from "@skills-coach/core";
import { connect } from "./connection.js";
import { openLedger, type Routing } from "./ledger.js";
import { createRoster, quietMs } from "./roster.js";

export interface Dispatcher {
  /**
   * Has a worker handle the payload, in which each `Map` is a file tree. `key` names the job within its run:
   * if the run was killed and is now resumed, a job that was under way is not done again.
   */
  send(key: string, payload: unknown, routing?: Routing): Promise<unknown>;
  /** Takes back the jobs that no worker has begun. */
  close(): Promise<void>;
}

interface Settings {
  url: string;
  run: string;
  /** How long to wait for the first worker, and later for a worker or the server to come back. */
  patienceMs?: { atStart: number; later: number };
}

const collectEveryMs = 25;
const auditEveryMs = 1000;

/** Connects, and waits for a worker. `onSlots` is told how many jobs the living workers take at once. */
export async function openDispatcher(
  { url, run, patienceMs = { atStart: 10_000, later: 120_000 } }: Settings,
  { onSlots, signal, onEvent }: { onSlots(slots: number): void } & StageContext,
): Promise<Dispatcher> {
  const client = await connect(url);
  const roster = createRoster(client);
  const ledger = openLedger(client, run, roster);
  const place = hidePassword(url);
  const advice = `Start one with: skills-coach worker --queue ${place}`;
  const closing = new AbortController();
  let lastWorkerSeen: number | undefined;
  let hasWarned = false;
  const opened = performance.now();

  async function audit(): Promise<void> {
    const slots = await roster.refresh();
    if (slots !== null) {
      [lastWorkerSeen, hasWarned] = [performance.now(), false];
      if (slots > 0) onSlots(slots);
    }
    await ledger.replaceLost();
  }

  async function watch(): Promise<void> {
    for (let audited = Number.NEGATIVE_INFINITY; !closing.signal.aborted; await delay(collectEveryMs)) {
      await ledger.collect();
      if (lastWorkerSeen !== undefined && performance.now() - audited < auditEveryMs) continue;
      await audit();
      audited = performance.now();
    }
  }

  // This runs by a timer of its own, because commands wait while the server is away.
  function checkPatience(): void {
    const waited = performance.now() - (lastWorkerSeen ?? opened);
    const patience = lastWorkerSeen === undefined ? patienceMs.atStart : patienceMs.later;
    const trouble =
      client.status === "ready"
        ? `No worker is alive on ${place}. ${advice}`
        : `The queue at ${place} is gone.`;
    if (waited > patience) ledger.fail(new CoachError("model", trouble));
    else if (waited > (lastWorkerSeen === undefined ? 0 : quietMs) && !hasWarned) {
      hasWarned = true;
      onEvent?.({ type: "note", message: `Waiting up to ${patience / 1000} s. ${trouble}` });
    }
  }

  const timer = setInterval(checkPatience, auditEveryMs);
  const interrupt = () => ledger.fail(signal?.reason);
  signal?.addEventListener("abort", interrupt);
  if (signal?.aborted) interrupt();
  const watching = watch().catch((error) =>
    ledger.fail(new CoachError("model", `The queue at ${place} failed: ${messageOf(error)}`)),
  );

  async function close(): Promise<void> {
    closing.abort();
    clearInterval(timer);
    signal?.removeEventListener("abort", interrupt);
    // What can't be removed now expires by itself.
    const tidied = watching.then(ledger.tidy).catch(() => {});
    if (client.status === "ready") await Promise.race([tidied, delay(5000, null, { ref: false })]);
    client.disconnect();
  }

  while (lastWorkerSeen === undefined && !ledger.failure()) await delay(collectEveryMs / 5);
  if (ledger.failure()) {
    await close();
    throw ledger.failure();
  }
  return { send: ledger.send, close };
}
