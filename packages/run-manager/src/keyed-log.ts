import { createHash } from "node:crypto";
import { closeSync, openSync, readSync } from "node:fs";
import { crc32 } from "node:zlib";
import { appendLog } from "./append-log.js";

export const digest = (key: unknown) => createHash("sha256").update(JSON.stringify(key)).digest("hex");

const checksum = (text: string) => crc32(text).toString(16).padStart(8, "0");

const keyLength = 64;
const newline = 10;
const markStart = "[WITHHELD:";

type Place = [start: number, end: number];

/** Where each line lies. The file is read in pieces, so its size is no limit. */
function findLines(descriptor: number): Place[] {
  const chunk = Buffer.allocUnsafe(2 ** 20);
  const lines: Place[] = [];
  let start = 0;
  for (let offset = 0; ;) {
    const piece = chunk.subarray(0, readSync(descriptor, chunk, 0, chunk.length, offset));
    if (piece.length === 0) return [...lines, [start, offset]];
    for (let at = piece.indexOf(newline); at !== -1; at = piece.indexOf(newline, at + 1)) {
      lines.push([start, offset + at]);
      start = offset + at + 1;
    }
    offset += piece.length;
  }
}

function openIfThere(path: string): number | undefined {
  try {
    return openSync(path, "r");
  } catch (error) {
    if (Object(error).code !== "ENOENT") throw error;
  }
}

/** Each secret as JSON holds it, with the mark that stands for it on disk. So short a digest gives nothing away. */
function marksOf(secrets: readonly string[]): [secret: string, mark: string][] {
  const forms = secrets
    .filter(({ length }) => length >= 8)
    .flatMap((value) => [value, encodeURIComponent(value)]);
  return [...new Set(forms)]
    .sort((a, b) => b.length - a.length)
    .map((form) => [JSON.stringify(form).slice(1, -1), `${markStart}${digest(form).slice(0, 4)}]`]);
}

export type KeyedLog = ReturnType<typeof keyedLog>;

/**
 * Values by key in an append-only file, so that runs can share it and a crash tears one line at most.
 * Reading sees the file as it was at the first read. No secret is written: a mark
 * stands in, and reading puts the secret back, so that values are exact.
 */
export function keyedLog(path: string, secrets: readonly string[] = []) {
  const log = appendLog(path);
  const marks = marksOf(secrets);
  let descriptor: number | undefined;
  let index: Map<string, Place> | undefined;

  function read([start, end]: Place): string {
    const bytes = Buffer.allocUnsafe(end - start);
    return bytes.toString(
      "utf8",
      0,
      descriptor === undefined ? 0 : readSync(descriptor, bytes, { position: start }),
    );
  }

  function places(): Map<string, Place> {
    if (index) return index;
    descriptor = openIfThere(path);
    const lines = descriptor === undefined ? [] : findLines(descriptor);
    index = new Map(
      lines
        .filter(([start, end]) => end - start > keyLength)
        .map(([start, end]) => [read([start, start + keyLength]), [start + keyLength, end]]),
    );
    return index;
  }

  /** A line that is torn or damaged holds nothing. The first caches have lines with no checksum. */
  function valueAt(place: Place): unknown {
    const text = read(place);
    const [head = "", sum] = /^([\da-f]{8})? /.exec(text) ?? [];
    const json = text.slice(head.length);
    try {
      if (!head || (sum && sum !== checksum(json))) return undefined;
      return JSON.parse(marks.reduce((whole, [secret, mark]) => whole.replaceAll(mark, () => secret), json));
    } catch {
      return undefined;
    }
  }

  return {
    find(key: unknown): unknown {
      const place = places().size > 0 && places().get(digest(key));
      return place ? valueAt(place) : undefined;
    },
    *values(): Generator<unknown> {
      for (const place of places().values()) yield valueAt(place);
    },
    /** Gives the length of what it wrote. */
    keep(key: unknown, value: unknown): number {
      const json = marks.reduce(
        (text, [secret, mark]) => text.replaceAll(secret, mark),
        JSON.stringify(value),
      );
      log.append(`\n${digest(key)}${checksum(json)} ${json}`);
      return json.length;
    },
    close(): void {
      log.close();
      if (descriptor !== undefined) closeSync(descriptor);
      descriptor = undefined;
    },
  };
}
