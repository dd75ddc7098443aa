import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CoachError, innerPathSchema, parseJsonInput } from "@skills-coach/core";
import * as z from "zod";

export const recordFile = "run.json";

const recordSchema = z.object({
  tool: z.literal("skills-coach"),
  version: z.literal(1),
  id: innerPathSchema,
  kind: z.enum(["coach", "eval"]),
  /** A run that was killed stays `running`; its process is then gone. */
  status: z.enum(["running", "finished", "stopped"]),
  pid: z.int(),
  skill: z.object({ name: z.string(), dir: z.string(), hash: z.string() }),
  startedAt: z.string(),
  appliedAt: z.string().nullable(),
  result: z
    .object({
      verdict: z.enum(["better", "worse", "inconclusive", "unchanged"]).nullable(),
      summary: z.string(),
      basis: z.string(),
      baselineScore: z.number(),
      finalScore: z.number(),
      durationSeconds: z.number(),
      iterations: z.int(),
      optimized: z.object({ folder: innerPathSchema, hash: z.string() }).nullable(),
    })
    .nullable(),
});

export type RunRecord = z.infer<typeof recordSchema>;
export type StoredRun = RunRecord & { dir: string };

export function readRecord(dir: string): StoredRun {
  const path = join(dir, recordFile);
  const text = new TextDecoder().decode(readFileSync(path));
  const { version } = parseJsonInput(z.object({ version: z.int() }), text, path);
  if (version > 1)
    throw new CoachError("input", `${path} was written by a newer Skills Coach. Upgrade to read it.`);
  return { ...parseJsonInput(recordSchema, text, path), dir };
}

/** A reader never sees half a record. */
export function writeRecord({ dir, ...record }: StoredRun): void {
  const draft = join(dir, `${recordFile}.${process.pid}.tmp`);
  writeFileSync(draft, `${JSON.stringify(record, null, 2)}\n`);
  renameSync(draft, join(dir, recordFile));
}

export function isActive({ status, pid }: RunRecord): boolean {
  try {
    return status === "running" && process.kill(pid, 0);
  } catch (error) {
    return Object(error).code === "EPERM";
  }
}
