import type { Harness, SkippedLines } from "@skills-coach/core";
import { claudeCodeReader } from "./claude-code.js";
import { codexReader } from "./codex.js";
import type { Emit, LogEvent, Reader, SessionHead } from "./events.js";
import { type Fields, isFields, parseBytes, text } from "./fields.js";
import type { Log } from "./find-logs.js";
import { chunksOf, eachLine } from "./lines.js";
import { openClawReader } from "./openclaw.js";
import { rowsOf } from "./openclaw-database.js";

const readers = { claude: claudeCodeReader, codex: codexReader, openclaw: openClawReader };

function harnessOf(record: Fields): Harness | undefined {
  const type = text(record.type);
  if ("payload" in record || /^(?:thread|turn|item)\./.test(type)) return "codex";
  if (type === "session" || (type === "message" && "parentId" in record)) return "openclaw";
  if (type && ("sessionId" in record || "session_id" in record || "message" in record)) return "claude";
}

export type LogPlace = Pick<Log, "file" | "session" | "harness" | "parentId">;

export interface LogSummary {
  /** Missing if no agent that we know wrote the file. */
  head?: SessionHead;
  skipped: SkippedLines;
}

/** Streams one session's events. Nothing here is redacted. */
export async function readLog(
  log: LogPlace,
  visitor: {
    onEvent(event: LogEvent, head: SessionHead, key?: string): void;
    /** Asked once, as soon as the session's folder is known. False stops the reading. */
    wants?(head: SessionHead): boolean;
  },
): Promise<LogSummary> {
  const skipped = { torn: 0, unknown: 0, too_long: 0 };
  let head: SessionHead | undefined;
  let reader: Reader | undefined;
  let asked = false;

  function begin(harness: Harness | undefined): void {
    if (!harness) return;
    const own: SessionHead = { harness, parentId: log.parentId, mayInherit: harness !== "codex" };
    const emit: Emit = (event, key) => visitor.onEvent(event, own, key);
    head = own;
    reader = readers[harness](own, emit);
  }

  function parse(line: string): void {
    const record = parseBytes(line);
    if (record === undefined) skipped.torn++;
    else if (!isFields(record)) skipped.unknown++;
    else {
      if (!reader) begin(harnessOf(record));
      if (!reader?.read(record)) skipped.unknown++;
    }
  }

  function line(bytes: string): boolean {
    const whole = bytes.startsWith("{") && bytes.endsWith("}");
    const bare = whole ? bytes : bytes.replace(/^\xef\xbb\xbf/, "").trim();
    if (bare && !(bare.endsWith("}") && reader?.skim?.(bare))) parse(bare);
    if (head) head.startedAt ??= head.at;
    if (asked || !head?.cwd) return true;
    asked = true;
    return visitor.wants?.(head) ?? true;
  }

  begin(log.harness);
  const chunks = log.session === undefined ? chunksOf(log.file) : rowsOf(log.file, log.session);
  await eachLine(chunks, { line, tooLong: () => skipped.too_long++ });
  reader?.end();
  return { head, skipped };
}
