import { existsSync, mkdirSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { FileTree, Skill } from "@skills-coach/core";
import { redact, redactDeep } from "@skills-coach/redactor";
import { hashSkill, writeTree } from "@skills-coach/skill-files";
import { appendLog } from "./append-log.js";
import {
  claimRecord,
  type RunRecord,
  readRecord,
  recordFile,
  type StoredRun,
  writeRecord,
} from "./record.js";
import { checkIdle, clearEnding } from "./resume.js";
import { claimFolder, clearFlatFolder, linkLatest, type RunLayout, timestamp } from "./run-folder.js";

export interface Run {
  readonly record: StoredRun;
  /** These three redact what they write. */
  write(path: string, text: string): void;
  writeJson(path: string, value: unknown): void;
  /** Appends to journal.jsonl at once, so that what was paid for outlives a crash. */
  journal(entry: { type: string } & Record<string, unknown>): void;
  /** Writes files exactly as they are. */
  writeFiles(folder: string, tree: FileTree): void;
  end(status: "finished" | "stopped", result: RunRecord["result"]): void;
}

interface RunInput extends Pick<RunRecord, "resume" | "members"> {
  /** A batch has the folder of its skills here. */
  skill: (Skill & { dir: string }) | RunRecord["skill"];
  kind?: RunRecord["kind"];
  layout: RunLayout;
  /** The folder to use, in place of a new one by the layout. A run that it holds goes on. */
  dir?: string;
  /** Values to keep out of the logs, whatever they look like. */
  secrets?: string[];
}

function findPlace({ skill, kind, layout, dir }: RunInput): Pick<StoredRun, "id" | "dir" | "startedAt"> {
  const started = new Date();
  const startedAt = started.toISOString();
  if (dir && existsSync(join(dir, recordFile))) {
    const earlier = readRecord(dir);
    checkIdle(earlier);
    clearEnding(earlier);
    return { id: earlier.id, dir, startedAt: earlier.startedAt };
  }
  if (dir) {
    mkdirSync(dir, { recursive: true });
    return { id: basename(dir), dir, startedAt };
  }
  const name = `${kind === "eval" ? "eval" : "run"}_${timestamp(started)}`;
  if (layout.flatDir) {
    clearFlatFolder(layout.flatDir, layout.runsDir, `${basename(skill.dir)}-optimized`);
    return { id: name, dir: layout.flatDir, startedAt };
  }
  const id = claimFolder(layout.runsDir, name);
  return { id, dir: join(layout.runsDir, id), startedAt };
}

/** Starts a run folder, or opens one again. */
export function createRun(input: RunInput): Run {
  const { skill, kind = "coach", layout, resume, members, secrets: known = [] } = input;
  const record: StoredRun = {
    tool: "skills-coach",
    version: 1,
    ...findPlace(input),
    kind,
    status: "running",
    pid: process.pid,
    skill: { name: skill.name, dir: skill.dir, hash: "hash" in skill ? skill.hash : hashSkill(skill) },
    appliedAt: null,
    result: null,
    members,
    resume,
  };
  const { id, dir } = record;
  // Diffs and logs quote the skill's files.
  const isPrivate = "files" in skill && [...skill.files.values()].some((file) => file.isPrivate);
  const release = claimRecord(record);
  if (layout.linkLatest && !layout.flatDir && !input.dir) linkLatest(layout.runsDir, id);

  const journalFile = join(dir, "journal.jsonl");
  // A kill or a full disk may have torn the last line.
  if (input.dir && existsSync(journalFile))
    truncateSync(journalFile, readFileSync(journalFile).lastIndexOf("\n") + 1);
  const journal = appendLog(journalFile);
  function save(path: string, text: string): void {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), text, { mode: isPrivate ? 0o600 : 0o666 });
  }
  return {
    record,
    write: (path, text) => save(path, redact(text, { known })),
    writeJson: (path, value) => save(path, `${JSON.stringify(redactDeep(value, known), null, 2)}\n`),
    journal: (entry) => journal.append(`${JSON.stringify({ version: 1, ...redactDeep(entry, known) })}\n`),
    writeFiles: (folder, tree) => writeTree(join(dir, folder), tree),
    end(status, result) {
      journal.close();
      release();
      writeRecord(Object.assign(record, { status, result, endedAt: new Date().toISOString() }));
    },
  };
}
