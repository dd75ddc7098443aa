import { createHash } from "node:crypto";
import { appendFileSync, existsSync, readFileSync, statSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { CoachError, lessonSchema, parseJsonInput, type Recollection } from "@skills-coach/core";
import * as z from "zod";
import { makeRunsFolder } from "./run-folder.js";

const testKinds = ["instructions", "description"] as const;
export type TestKind = (typeof testKinds)[number];

const entrySchema = z.object({
  version: z.literal([1, 2]),
  /** A resumed run writes again, and its last entry stands for it. */
  run: z.string().optional(),
  writtenAt: z.string().optional(),
  /** The content that the run started from. */
  skillHash: z.string(),
  lessons: z.array(lessonSchema),
  rejected: z.array(
    z.object({ domain: z.enum(["markdown", "code", "description"]), text: z.string(), reason: z.string() }),
  ),
  /** The text of each task that informed an edit: those that were trained on, and those that judged what is remembered. */
  spent: z.array(z.string()),
  /** What the run put to a test that could have said `better`. */
  tested: z.array(z.enum(testKinds)).optional(),
});

type MemoryEntry = Omit<z.infer<typeof entrySchema>, "version" | "writtenAt">;
export type Memory = Recollection & Pick<MemoryEntry, "spent">;

const fileOf = (runsDir: string, skillDir: string) =>
  join(runsDir, "memory", `${createHash("sha256").update(skillDir).digest("hex").slice(0, 32)}.jsonl`);

/** One entry a run. With `before`, they are those that a run that started then had to go by. */
function readEntries(runsDir: string, skillDir: string, before?: string): MemoryEntry[] {
  const file = fileOf(runsDir, skillDir);
  const lines = existsSync(file)
    ? readFileSync(file, "utf8")
        .split("\n")
        .filter((line) => line.trim() !== "")
    : [];
  const entries = lines.map((line, index) => {
    try {
      return parseJsonInput(entrySchema, line, `${file}, line ${index + 1}`);
    } catch (error) {
      // Going on without it could put a spent task to use as a test.
      throw new CoachError("input", `${Object(error).message}. Remove that line to go on.`);
    }
  });
  const known = entries.filter(({ writtenAt = "" }) => !before || writtenAt < before);
  const lastOfEach = new Map(known.map((entry, index) => [entry.run ?? index, entry]));
  return [...lastOfEach.values()];
}

/** How many earlier runs on this content made such a test. An entry that does not say is judged by its lessons. */
export function countTests(
  runsDir: string,
  skillDir: string,
  query: { kind: TestKind; skillHash: string; before?: string },
): number {
  const testsOf = ({ tested, lessons }: MemoryEntry) =>
    tested ?? (lessons.length > 0 ? ["instructions"] : []);
  return readEntries(runsDir, skillDir, query.before).filter(
    (entry) => entry.skillHash === query.skillHash && testsOf(entry).includes(query.kind),
  ).length;
}

/** What earlier runs left for this skill. `forget` passes over the runs on that content, none of which was applied. */
export function readMemory(runsDir: string, skillDir: string, forget?: string, before?: string): Memory {
  const kept = readEntries(runsDir, skillDir, before).filter(({ skillHash }) => skillHash !== forget);
  return {
    lessons: kept.at(-1)?.lessons ?? [],
    rejected: kept.flatMap(({ rejected }) => rejected),
    spent: kept.flatMap(({ spent }) => spent),
  };
}

export function remember(runsDir: string, skillDir: string, entry: MemoryEntry): void {
  makeRunsFolder(runsDir, "memory");
  const file = fileOf(runsDir, skillDir);
  const size = statSync(file, { throwIfNoEntry: false })?.size ?? 0;
  const line = JSON.stringify({ version: 2, ...entry, writtenAt: new Date().toISOString() });
  try {
    appendFileSync(file, `${line}\n`, { mode: 0o600 });
  } catch (error) {
    // Half a line, as a full disk leaves it, would stop every later run.
    if (existsSync(file)) truncateSync(file, size);
    throw error;
  }
}
