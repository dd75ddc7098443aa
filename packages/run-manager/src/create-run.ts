import { existsSync, lstatSync, mkdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { CoachError, type FileTree, type Skill } from "@skills-coach/core";
import { redact, redactDeep } from "@skills-coach/redactor";
import { hashSkill, writeTree } from "@skills-coach/skill-files";
import { appendLog } from "./append-log.js";
import { isActive, type RunRecord, readRecord, recordFile, type StoredRun, writeRecord } from "./record.js";

export interface RunLayout {
  runsDir: string;
  /** With this set, the run is written straight into that folder. */
  flatDir?: string;
  linkLatest: boolean;
}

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

/** What a run puts in its folder, besides the optimized skill. */
const runEntries = [
  ...[
    "tasks",
    "exec_results",
    "optimization",
    "task_manifest.json",
    "code_capabilities.json",
    "code_capabilities.md",
  ],
  ...["original", "optimized"].flatMap((arm) => [
    `failure_analysis_${arm}.json`,
    `failure_analysis_${arm}.md`,
  ]),
  ...[
    "optimization_log.md",
    "experience_library_markdown.json",
    "results_report.md",
    "report.html",
    "changes.diff",
  ],
  ...[
    "dropped.diff",
    "changes.json",
    "experience_library_code.json",
    "journal.jsonl",
    "run_config.yaml",
    "metadata.json",
    recordFile,
  ],
];

function timestamp(date: Date): string {
  const local = new Date(date.getTime() - date.getTimezoneOffset() * 60_000);
  return local.toISOString().slice(0, 19).replace("T", "_").replaceAll(":", "-");
}

/** Logs and reports are not for committing, but a folder that was there already is the user's to rule. */
export function makeRunsFolder(runsDir: string, below = ""): void {
  if (mkdirSync(runsDir, { recursive: true })) writeFileSync(join(runsDir, ".gitignore"), "*\n");
  mkdirSync(join(runsDir, below), { recursive: true });
}

/** Making the folder is what claims the name, so runs that start in the same second can't collide. */
function claimFolder(runsDir: string, base: string): string {
  makeRunsFolder(runsDir);
  for (let attempt = 1; ; attempt++) {
    const id = attempt === 1 ? base : `${base}_${attempt}`;
    try {
      mkdirSync(join(runsDir, id));
      return id;
    } catch (error) {
      if (Object(error).code !== "EEXIST") throw error;
    }
  }
}

/** A flat folder holds one run. The one before moves in among the versioned runs, and nothing else is touched. */
function clearFlatFolder(dir: string, runsDir: string, optimizedFolder: string): void {
  mkdirSync(dir, { recursive: true });
  if (existsSync(join(dir, recordFile))) {
    const earlier = readRecord(dir);
    if (isActive(earlier)) throw new CoachError("input", `Another run is writing to ${dir}.`);
    const id = claimFolder(runsDir, earlier.id);
    for (const entry of [...runEntries, earlier.result?.optimized?.folder]) {
      if (entry && existsSync(join(dir, entry))) renameSync(join(dir, entry), join(runsDir, id, entry));
    }
    writeRecord({ ...earlier, id, dir: join(runsDir, id) });
  }
  const taken = [...runEntries, optimizedFolder].find((entry) => existsSync(join(dir, entry)));
  if (taken)
    throw new CoachError(
      "input",
      `${join(dir, taken)} exists and is not from a run. Set paths.output_dir to another folder.`,
    );
}

function linkLatest(runsDir: string, id: string): void {
  const latest = join(runsDir, "latest");
  if (lstatSync(latest, { throwIfNoEntry: false })?.isSymbolicLink() === false) return;
  const draft = join(runsDir, `.latest-${id}`);
  rmSync(draft, { force: true });
  symlinkSync(id, draft, "junction");
  renameSync(draft, latest);
}

/** Starts a run folder. `secrets` are values to keep out of its logs, whatever they look like. */
export function createRun(input: {
  skill: Skill & { dir: string };
  kind?: RunRecord["kind"];
  layout: RunLayout;
  secrets?: string[];
}): Run {
  const { skill, kind = "coach", layout, secrets: known = [] } = input;
  const started = new Date();
  let id = `${kind === "eval" ? "eval" : "run"}_${timestamp(started)}`;
  if (layout.flatDir) clearFlatFolder(layout.flatDir, layout.runsDir, `${skill.folder}-optimized`);
  else id = claimFolder(layout.runsDir, id);
  const dir = layout.flatDir ?? join(layout.runsDir, id);
  const record: StoredRun = {
    tool: "skills-coach",
    version: 1,
    id,
    kind,
    dir,
    status: "running",
    pid: process.pid,
    skill: { name: skill.name, dir: skill.dir, hash: hashSkill(skill) },
    startedAt: started.toISOString(),
    appliedAt: null,
    result: null,
  };
  writeRecord(record);
  if (layout.linkLatest && !layout.flatDir) linkLatest(layout.runsDir, id);

  const journal = appendLog(join(dir, "journal.jsonl"));
  function save(path: string, text: string): void {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), text);
  }
  return {
    record,
    write: (path, text) => save(path, redact(text, { known })),
    writeJson: (path, value) => save(path, `${JSON.stringify(redactDeep(value, known), null, 2)}\n`),
    journal: (entry) => journal.append(`${JSON.stringify({ version: 1, ...redactDeep(entry, known) })}\n`),
    writeFiles: (folder, tree) => writeTree(join(dir, folder), tree),
    end(status, result) {
      journal.close();
      writeRecord(Object.assign(record, { status, result }));
    },
  };
}
