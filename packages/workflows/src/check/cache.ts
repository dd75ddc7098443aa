import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { type Listings, replaceFile, stampOf } from "@skills-coach/skill-files";
import type { CheckJob, JobOutcome, JobSettings } from "./check-job.js";
import { answerTester } from "./disk-answers.js";

export interface CheckCache {
  /** A folder that only the user can write. Never one that comes with the skills, which could then vouch for themselves. */
  dir: string;
  /** Any text that changes when the rules' code does. */
  build: string;
}

interface Stored {
  version: 1;
  build: string;
  /** By the skill's path. */
  skills: Record<string, { stamp: string; outcome: JobOutcome }>;
}

/** Fewer are checked in about the time that Node takes to start. */
const worthwhileFrom = 20;
const keptForMs = 30 * 24 * 3600 * 1000;

/** A cache that is absent, damaged or another build's is an empty one. */
function read(file: string, build: string): Stored["skills"] {
  try {
    const stored: Stored = JSON.parse(readFileSync(file, "utf8"));
    return stored.version === 1 && stored.build === build ? stored.skills : {};
  } catch {
    return {};
  }
}

function write(dir: string, file: string, stored: Stored): void {
  try {
    mkdirSync(dir, { recursive: true, mode: 0o700 });
    replaceFile(file, JSON.stringify(stored), { mode: 0o600 });
    for (const name of readdirSync(dir).filter((name) => /^check-[\da-f]{40}\.json/.test(name))) {
      if (statSync(join(dir, name)).mtimeMs < Date.now() - keptForMs) rmSync(join(dir, name));
    }
  } catch {
    // A read-only home folder costs time, and nothing else.
  }
}

/** The jobs' outcomes. Only those whose files, or whose surroundings as far as a rule asked, have changed are `run`. */
export async function throughCache(
  input: { jobs: readonly CheckJob[]; paths: readonly string[]; settings: JobSettings; listings: Listings },
  { dir, build }: CheckCache,
  run: (jobs: readonly CheckJob[]) => Promise<JobOutcome[]>,
): Promise<JobOutcome[]> {
  const { jobs, paths, settings, listings } = input;
  if (jobs.length < worthwhileFrom) return run(jobs);
  const key = createHash("sha1").update(JSON.stringify([resolve("."), paths, settings]));
  const file = join(dir, `check-${key.digest("hex")}.json`);
  const stored = read(file, build);
  const stillHolds = answerTester();
  const entries = jobs.map((job) => {
    const files = stampOf(job.dir, listings);
    const stamp = files && [files, job.isCompared, ...job.nested].join(" ");
    const known = stamp && stored[job.path]?.stamp === stamp ? stored[job.path]?.outcome : undefined;
    return { job, stamp, outcome: known && stillHolds(known.answers) ? known : undefined };
  });
  const stale = entries.filter(({ outcome }) => !outcome);
  const fresh = await run(stale.map(({ job }) => job));
  for (const [index, entry] of stale.entries()) entry.outcome = fresh[index];

  if (stale.some(({ stamp }) => stamp)) {
    const kept = entries.flatMap(({ job, stamp, outcome }) =>
      stamp && outcome?.entry ? [[job.path, { stamp, outcome }] as const] : [],
    );
    write(dir, file, { version: 1, build, skills: Object.fromEntries(kept) });
  }
  return entries.flatMap(({ outcome }) => outcome ?? []);
}
