import { existsSync, readFileSync, realpathSync } from "node:fs";
import { uptime } from "node:os";
import { join, relative, resolve } from "node:path";
import { CoachError, innerPathSchema, parseInput, parseJsonInput } from "@skills-coach/core";
import { isAlive, replaceFile } from "@skills-coach/skill-files";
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
  /** When its process took it up, which for a resumed run is later than its start. */
  activeSince: z.string().optional(),
  endedAt: z.string().optional(),
  /** The folder that this record was written in. If it is another now, the project was moved or copied. */
  writtenIn: z.string().optional(),
  appliedAt: z.string().nullable(),
  /** For a batch, how many runs its folder is to hold. */
  members: z.int().optional(),
  resume: z.object({ checkpoint: z.uuid(), inputs: z.record(z.string(), z.string()) }).optional(),
  result: z
    .object({
      verdict: z.enum(["better", "worse", "inconclusive", "unchanged"]).nullable(),
      summary: z.string(),
      basis: z.string(),
      baselineScore: z.number(),
      finalScore: z.number(),
      durationSeconds: z.number(),
      iterations: z.int(),
      optimized: z
        .object({
          folder: innerPathSchema,
          hash: z.string(),
          /** The ids of the changes that have no proof of their own. */
          unprovenAlone: z.array(z.string()).optional(),
          /** The folder of a second copy, which holds the unproven changes too. */
          withUnproven: innerPathSchema.optional(),
        })
        .nullable(),
    })
    .nullable(),
});

const versionSchema = z.looseObject({ version: z.int() });

export type RunRecord = z.infer<typeof recordSchema>;
export type StoredRun = RunRecord & { dir: string };

/** A skill that moved along with its run is found in its new place, so that `apply` never writes to the old project. */
function skillDirOf({ skill, writtenIn }: RunRecord, dir: string): string {
  if (!writtenIn || writtenIn === realpathSync(dir)) return skill.dir;
  const moved = resolve(realpathSync(dir), relative(writtenIn, skill.dir));
  return existsSync(moved) ? moved : skill.dir;
}

export function readRecord(dir: string): StoredRun {
  const path = join(dir, recordFile);
  const text = readFileSync(path, "utf8").replace(/^\uFEFF/, "");
  const fields = parseJsonInput(versionSchema, text, path);
  if (fields.version > 1)
    throw new CoachError("input", `${path} was written by a newer Skills Coach. Upgrade to read it.`);
  const record = parseInput(recordSchema, fields, path);
  return { ...record, skill: { ...record.skill, dir: skillDirOf(record, dir) }, dir };
}

/** A reader never sees half a record. */
export function writeRecord({ dir, ...record }: StoredRun): void {
  replaceFile(
    join(dir, recordFile),
    `${JSON.stringify({ ...record, writtenIn: realpathSync(dir) }, null, 2)}\n`,
  );
}

/** The runs of this process. In a container, a dead run's process id is often the next one's too. */
const claimed = new Set<string>();

/** Marks a run as this process's, until the function that it returns is called. */
export function claimRecord(record: StoredRun): () => void {
  writeRecord(Object.assign(record, { activeSince: new Date().toISOString() }));
  const name = record.id + record.startedAt;
  claimed.add(name);
  return () => claimed.delete(name);
}

export function isActive({ id, status, pid, startedAt, activeSince = startedAt }: RunRecord): boolean {
  if (status !== "running" || pid < 1) return false;
  if (pid === process.pid) return claimed.has(id + startedAt);
  // After a restart of the machine, the id is some other program's.
  if (Date.parse(activeSince) < Date.now() - (uptime() + 60) * 1000) return false;
  return isAlive(pid);
}
