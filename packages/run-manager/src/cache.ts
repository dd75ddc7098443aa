import { existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { type Model, type ModelReply, noUsage, type Rollout, sum } from "@skills-coach/core";
import { type KeyedLog, keyedLog } from "./keyed-log.js";
import { makeRunsFolder } from "./run-folder.js";
import { reviveRollout, type StoredRollout, storeRollout } from "./stored-rollout.js";

export interface Cache {
  /** `key` is everything that the rollout depends on. Rollouts of one skill version share a `shelf`. */
  findRollout(shelf: string, key: unknown): Rollout | undefined;
  keepRollout(shelf: string, key: unknown, rollout: Rollout): void;
  /** The same model, which answers a question that an earlier run asked from the cache. */
  remembering(model: Model, endpoint: string): Model;
  close(): void;
}

/** A rollout with larger outputs would push out hundreds of others. */
const largestShare = 0.01;

/** One file a shelf. `run` names the run that uses the cache, and stays the same when it is resumed. */
export function openCache(
  runsDir: string,
  { run, secrets, megabytes = 500 }: { run: string; secrets?: readonly string[]; megabytes?: number },
): Cache {
  const shelves = new Map<string, KeyedLog>();
  const mostBytes = megabytes * 2 ** 20;
  let hasFolder = false;
  let written = 0;

  function logOf(shelf: string): KeyedLog {
    const log = shelves.get(shelf) ?? keyedLog(join(runsDir, "cache", `v1-${shelf}.log`), secrets);
    shelves.set(shelf, log);
    return log;
  }

  // What this run adds is for later runs, so that twin tasks still draw their own trials.
  function find<T>(shelf: string, key: unknown): T | undefined {
    const found = logOf(shelf).find(key);
    const { by, ...value } = Object(found);
    return found && by !== run ? value : undefined;
  }

  function keep(shelf: string, key: unknown, value: object): void {
    if (!hasFolder) makeRunsFolder(runsDir, "cache");
    hasFolder = true;
    if (written < mostBytes / 2) written += logOf(shelf).keep(key, { ...value, by: run });
  }

  return {
    close() {
      for (const log of shelves.values()) log.close();
      if (written > 0) trimCache(runsDir, mostBytes);
    },
    findRollout(shelf, key) {
      const stored = find<StoredRollout>(shelf, key);
      // Earlier releases kept a rollout whose reply was empty.
      const isEmpty = stored?.status === "finished" && !stored.skillLoaded && stored.transcript.length === 0;
      const isSilent = stored?.transcript.at(-1)?.type === "message" && stored.answer.trim() === "";
      return stored && !isEmpty && !isSilent ? reviveRollout(stored) : undefined;
    },
    keepRollout(shelf, key, rollout) {
      const size = sum([...rollout.outputs.values()].map(({ content }) => content.length));
      if (rollout.status !== "error" && size <= mostBytes * largestShare)
        keep(shelf, key, storeRollout(rollout));
    },
    remembering: (model, endpoint) => ({
      id: model.id,
      async complete(request) {
        const key = [
          model.id,
          endpoint,
          request.system,
          request.messages,
          request.output,
          request.temperature,
        ];
        const known = find<ModelReply>("judge", key);
        if (known) return { ...known, usage: noUsage };
        const reply = await model.complete(request);
        // A reply that can't be used must be asked for again next time.
        if (request.isUsable?.(reply.message.text))
          keep("judge", key, { ...reply, message: { ...reply.message, native: undefined } });
        return reply;
      },
    }),
  };
}

/** Removes the cache's own files, the oldest first, until it fits. Gives the bytes that were freed. */
function trimCache(runsDir: string, mostBytes: number): number {
  const dir = join(runsDir, "cache");
  const files = (existsSync(dir) ? readdirSync(dir) : [])
    .filter((name) => /^v1-[\w-]+\.log$/.test(name))
    .map((name) => ({
      path: join(dir, name),
      size: 0,
      mtimeMs: 0,
      ...statSync(join(dir, name), { throwIfNoEntry: false }),
    }))
    .sort((a, b) => b.mtimeMs - a.mtimeMs);
  let kept = 0;
  let freed = 0;
  for (const { path, size } of files) {
    if (mostBytes > 0 && kept + size <= mostBytes) kept += size;
    else {
      rmSync(path, { force: true });
      freed += size;
    }
  }
  return freed;
}

export const clearCache = (runsDir: string) => trimCache(runsDir, 0);
