import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { type Model, type ModelReply, noUsage, type Rollout } from "@skills-coach/core";
import { type AppendLog, appendLog } from "./append-log.js";
import { makeRunsFolder } from "./create-run.js";

export interface Cache {
  /** `key` is everything that the rollout depends on. Rollouts of one skill version share a `shelf`. */
  findRollout(shelf: string, key: unknown): Rollout | undefined;
  keepRollout(shelf: string, key: unknown, rollout: Rollout): void;
  /** The same model, which answers a question that an earlier run asked from the cache. */
  remembering(model: Model, endpoint: string): Model;
  close(): void;
}

type StoredRollout = Omit<Rollout, "outputs"> & {
  outputs: [path: string, base64: string, executable: boolean][];
};

const digest = (key: unknown) => createHash("sha256").update(JSON.stringify(key)).digest("hex");
const keyLength = 64;

/** One append-only file a shelf, so that runs can share it and a crash tears one line at most. */
export function openCache(runsDir: string): Cache {
  const shelves = new Map<string, Map<string, string>>();
  const fileOf = (shelf: string) => join(runsDir, "cache", `v1-${shelf}.log`);
  const logs = new Map<string, AppendLog>();

  // A shelf is read once. What this run adds is for later runs, so that twin tasks still draw their own trials.
  function find<T>(shelf: string, key: unknown): T | undefined {
    if (!shelves.has(shelf)) {
      const lines = existsSync(fileOf(shelf)) ? readFileSync(fileOf(shelf), "utf8").split("\n") : [];
      shelves.set(shelf, new Map(lines.map((line) => [line.slice(0, keyLength), line.slice(keyLength)])));
    }
    const stored = shelves.get(shelf)?.get(digest(key));
    try {
      return stored ? JSON.parse(stored) : undefined;
    } catch {
      return undefined;
    }
  }

  function keep(shelf: string, key: unknown, value: unknown): void {
    if (logs.size === 0) makeRunsFolder(runsDir, "cache");
    const log = logs.get(shelf) ?? appendLog(fileOf(shelf));
    logs.set(shelf, log);
    log.append(`\n${digest(key)} ${JSON.stringify(value)}`);
  }

  return {
    close() {
      for (const log of logs.values()) log.close();
    },
    findRollout(shelf, key) {
      const stored = find<StoredRollout>(shelf, key);
      const files = stored?.outputs.map(
        ([path, base64, executable]) =>
          [path, { content: Buffer.from(base64, "base64"), executable }] as const,
      );
      return stored && { ...stored, outputs: new Map(files) };
    },
    keepRollout(shelf, key, rollout) {
      if (rollout.status === "error") return;
      const outputs = [...rollout.outputs].map(([path, file]) => [
        path,
        file.content.toString("base64"),
        file.executable,
      ]);
      keep(shelf, key, { ...rollout, outputs });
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
  for (const name of names.filter((file) => /^v1-[\w-]+\.log$/.test(file))) rmSync(join(dir, name));
}
