import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { type Model, type ModelReply, noUsage, type Rollout } from "@skills-coach/core";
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

/** One file a shelf. `run` names the run that uses the cache, and stays the same when it is resumed. */
export function openCache(
  runsDir: string,
  { run, secrets }: { run: string; secrets?: readonly string[] },
): Cache {
  const shelves = new Map<string, KeyedLog>();
  let hasFolder = false;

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
    logOf(shelf).keep(key, { ...value, by: run });
  }

  return {
    close() {
      for (const log of shelves.values()) log.close();
    },
    findRollout(shelf, key) {
      const stored = find<StoredRollout>(shelf, key);
      return stored && reviveRollout(stored);
    },
    keepRollout(shelf, key, rollout) {
      if (rollout.status !== "error") keep(shelf, key, storeRollout(rollout));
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

/** Removes the cache's own files, and nothing else that a folder of that name may hold. */
export function clearCache(runsDir: string): void {
  const dir = join(runsDir, "cache");
  const names = existsSync(dir) ? readdirSync(dir) : [];
  for (const name of names.filter((file) => /^v1-[\w-]+\.log$/.test(file)))
    rmSync(join(dir, name), { force: true });
}
