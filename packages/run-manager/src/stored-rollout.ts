import type { Rollout } from "@skills-coach/core";

/** A rollout as JSON can hold it. */
export type StoredRollout = Omit<Rollout, "outputs"> & {
  outputs: [path: string, base64: string, executable: boolean][];
};

export function storeRollout(rollout: Rollout): StoredRollout {
  return {
    ...rollout,
    outputs: [...rollout.outputs].map(([path, file]) => [
      path,
      file.content.toString("base64"),
      file.executable,
    ]),
  };
}

export function reviveRollout(stored: StoredRollout): Rollout {
  const files = stored.outputs.map(
    ([path, base64, executable]) => [path, { content: Buffer.from(base64, "base64"), executable }] as const,
  );
  return { ...stored, outputs: new Map(files) };
}
