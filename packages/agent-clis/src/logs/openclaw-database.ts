import { existsSync } from "node:fs";
import { DatabaseSync } from "node:sqlite";
import { pathToFileURL } from "node:url";
import { zstdDecompressSync } from "node:zlib";
import { amount, text } from "./fields.js";

function open(file: string): DatabaseSync {
  // Even a reader makes files beside a database, unless it is told that nothing is writing to it.
  const inUse = existsSync(`${file}-wal`);
  return new DatabaseSync(inUse ? file : `${pathToFileURL(file)}?immutable=1`, { readOnly: true });
}

export function sessionsIn(
  file: string,
): { id: string; parentId?: string; createdAt: number; updatedAt: number }[] {
  using database = open(file);
  const query = `select session_id, created_at, updated_at, spawned_by,
      (select session_id from session_windows where session_key = own.spawned_by order by created_at desc) as parent
      from session_windows as own`;
  return database
    .prepare(query)
    .all()
    .map((row) => ({
      id: text(row.session_id),
      parentId: text(row.parent ?? row.spawned_by) || undefined,
      createdAt: Number(row.created_at),
      updatedAt: Number(row.updated_at),
    }));
}

/** A session's rows as the lines of a log. */
export function* rowsOf(file: string, session: string): Generator<Buffer> {
  using database = open(file);
  const query = "select * from transcript_events where session_id = ? order by seq";
  const rows = database.prepare(query);
  for (const { event_json, event_zstd, event_utf8_bytes } of rows.iterate(session)) {
    yield event_zstd instanceof Uint8Array
      ? unpacked(event_zstd, amount(event_utf8_bytes))
      : Buffer.from(text(event_json));
    yield Buffer.from("\n");
  }
}

function unpacked(row: Uint8Array, size: number): Buffer {
  try {
    return zstdDecompressSync(row, { maxOutputLength: size });
  } catch {
    // It is no JSON, and so it counts as torn.
    return Buffer.from("{");
  }
}
