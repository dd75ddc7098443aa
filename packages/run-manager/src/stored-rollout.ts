import type { Rollout } from "@skills-coach/core";
import { isUtf8Text } from "@skills-coach/skill-files";

/** A rollout as JSON can hold it. Text stays text, so that a secret in it can be found. With no encoding it is base64. */
export type StoredRollout = Omit<Rollout, "outputs"> & {
  outputs: [path: string, content: string, executable: boolean, encoding?: "utf8" | "base64"][];
};

export function storeRollout(rollout: Rollout): StoredRollout {
  return {
    ...rollout,
    outputs: [...rollout.outputs].map(([path, { content, executable }]) => {
      const encoding = isUtf8Text(content) ? "utf8" : "base64";
      return [path, content.toString(encoding), executable, encoding];
    }),
  };
}

export function reviveRollout(stored: StoredRollout): Rollout {
  const files = stored.outputs.map(
    ([path, content, executable, encoding = "base64"]) =>
      [path, { content: Buffer.from(content, encoding), executable }] as const,
  );
  return { ...stored, outputs: new Map(files) };
}
