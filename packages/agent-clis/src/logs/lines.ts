import { closeSync, createReadStream, openSync, readSync } from "node:fs";
import { createZstdDecompress } from "node:zlib";

/** A line may hold a screenshot or a PDF. One that is longer than this is counted and never held in memory. */
export const longestLogLine = 64 * 2 ** 20;

// A larger string would not be allocated among the short-lived ones.
const chunkSize = 120 * 1024;

/** Each chunk is valid until the next is asked for. */
export async function* chunksOf(file: string): AsyncGenerator<Buffer> {
  if (file.endsWith(".zst")) {
    const unpack = createZstdDecompress();
    yield* createReadStream(file)
      .on("error", (error) => unpack.destroy(error))
      .pipe(unpack);
    return;
  }
  const descriptor = openSync(file, "r");
  try {
    const buffer = Buffer.allocUnsafe(chunkSize);
    for (let size = readSync(descriptor, buffer); size > 0; size = readSync(descriptor, buffer)) {
      yield buffer.subarray(0, size);
    }
  } finally {
    closeSync(descriptor);
  }
}

export interface LineTaker {
  /** The line holds one byte a character: decoding UTF-8 would take longer than all else. False stops the reading. */
  line(line: string): boolean;
  tooLong(): void;
}

export async function eachLine(
  chunks: AsyncIterable<Buffer> | Iterable<Buffer>,
  take: LineTaker,
): Promise<void> {
  let begun = "";
  let length = 0;
  const add = (piece: string) => {
    length += piece.length;
    begun = length > longestLogLine ? "" : begun + piece;
  };
  const finish = () => {
    const [line, tooLong] = [begun, length > longestLogLine];
    begun = "";
    length = 0;
    if (tooLong) take.tooLong();
    return tooLong || take.line(line);
  };
  for await (const chunk of chunks) {
    const text = chunk.toString("latin1");
    let start = 0;
    for (let end = text.indexOf("\n"); end >= 0; end = text.indexOf("\n", start)) {
      add(text.slice(start, end));
      if (!finish()) return;
      start = end + 1;
    }
    add(text.slice(start));
  }
  finish();
}
